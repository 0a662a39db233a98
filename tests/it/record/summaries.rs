//! A summary agrees with its record, and reads little of it.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use gridquest::{QuestFile, Record, RecordSummary, Recording, Setup};

use super::{STROLL, all_kept, step, stroll};

/// A text, and how many bytes of it have been read.
struct Counted<'a>(Cursor<&'a [u8]>, usize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1 += count)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Demands the facts or the error of a whole reading, and returns the bytes that it took.
#[track_caller]
fn assert_agrees(text: &[u8]) -> usize {
    let mut source = Counted(Cursor::new(text), 0);
    let brief = RecordSummary::read(&mut source);
    let brief = brief.map(|s| (s.title, s.seed, s.player, s.turn, s.is_finished));
    let whole = Record::from_bytes(text).map(|record| {
        let Setup { seed, player, .. } = record.setup().clone();
        let title = record.scenario().quest().title().to_owned();
        (title, seed, player, record.turn(), record.is_finished())
    });
    let [brief, whole] = [brief, whole].map(|read| read.map_err(|error| error.to_string()));
    assert_eq!(brief, whole);
    source.1
}

fn played(quest: &str, steps: usize) -> String {
    let mut setup = stroll();
    setup.quest = QuestFile::new("stroll.toml", quest);
    let mut recording = Recording::new(setup).unwrap();
    (0..steps).for_each(|_| drop(step(&mut recording)));
    recording.record().to_string()
}

#[test]
fn it_agrees_with_every_kept_record() {
    for (_, record) in all_kept() {
        assert_agrees(record.to_string().as_bytes());
    }
}

#[test]
fn it_agrees_wherever_the_writing_stopped() {
    let mut recording = Recording::new(stroll()).unwrap();
    let mut text = recording.record().to_string();
    for steps in 0..3 {
        step(&mut recording);
        text += &recording.record().text_after(steps);
    }
    for length in 0..=text.len() {
        assert_agrees(&text.as_bytes()[..length]);
    }
}

#[test]
fn it_agrees_however_the_title_is_written() {
    let padding = "# filler\n".repeat(3_000);
    for title in [
        "title = '  Spaced  out '".into(),
        "title = '''\nTwo\nlines'''".into(),
        format!("title = '''Long\n{}'''", "line\n".repeat(3_000)),
        format!("{padding}title = 'Late'"),
        format!("title = 'Early'\n{padding}"),
    ] {
        assert_agrees(played(&STROLL.replace("title = \"Stroll\"", &title), 2).as_bytes());
    }
}

#[test]
fn it_reads_neither_a_large_map_nor_the_steps() {
    let floor = format!("{}\n", ".".repeat(500)).repeat(500);
    let map = format!("'''\n@bb{}'''", &floor[3..]);
    let text = played(&STROLL.replace(r#""@......\n.bb....""#, &map), 2_000);
    assert!(text.len() > 300_000);
    assert!(assert_agrees(text.as_bytes()) <= 32 << 10);
}

#[test]
fn it_finds_the_start_of_a_long_state() {
    let crowd = format!("'@{}'", "b".repeat(1_000));
    let text = played(&STROLL.replace(r#""@......\n.bb....""#, &crowd), 3);
    assert!(text.lines().last().unwrap().len() > 64 << 10);
    assert!(assert_agrees(text.as_bytes()) <= text.len() + (16 << 10));
}
