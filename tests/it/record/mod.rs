//! Saved games and replays.

mod commands;
mod damage;
mod format;
#[cfg(unix)]
mod mishaps;
mod replaying;
mod resuming;
mod summaries;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;
use gridquest::{Event, Game, Player, QuestFile, Record, Recording, Setup, Side, Status};
use serde_json::Value;

use crate::support::{Ran, feed, gridquest};

/// A game that goes on for as long as a test likes.
const STROLL: &str = r#"
    format = 1
    title = "Stroll"
    map = { rows = "@......\n.bb...." }
    counters = { pips = 0 }
    creatures.hero = { glyph = "@", turn = "pips += 1d6" }
    creatures.bat = { glyph = "b", turn = { wander = "any" } }
    player = { who = "hero" }
    actions = [{ name = "wait" }, { directions = "any", do = { step = "ahead" } }]
    endings = [{ name = "weary", result = "loss", if = "pips < 0" }]
"#;

fn stroll() -> Setup {
    let mut setup = Setup::new(QuestFile::new("stroll.toml", STROLL), 1);
    setup.max_turns = None;
    setup
}

/// A bundled quest, kept short.
fn setup(quest: &str, seed: u64) -> Setup {
    let mut setup = Setup::new(QuestFile::bundled(quest).unwrap(), seed);
    setup.max_turns = Some(25);
    setup
}

/// Plays to the next pause at random, with a cheat now and then, and tells what happened.
fn step(recording: &mut Recording) -> Vec<String> {
    let mut events = Vec::new();
    let mut log = |event: Event<'_>| events.push(format!("{event:?}"));
    let (steps, quest) = (
        recording.record().steps(),
        recording.record().scenario().quest().clone(),
    );
    let (cheats, mut rng) = (
        quest.cheats(),
        Rng::with_seed(recording.game().seed() ^ steps as u64),
    );
    let status = match recording.game().status() {
        Status::Choosing if rng.u8(..8) == 0 && !cheats.is_empty() => {
            let cheat = cheats[rng.usize(..cheats.len())].name;
            recording.cheat(cheat, &mut log).unwrap()
        }
        Status::Choosing => recording.let_choose(&Player::Random, &mut log).unwrap(),
        _ => recording.advance(&mut log).unwrap(),
    };
    if status == Status::Acting {
        recording.advance(&mut log).unwrap();
    }
    events
}

/// The record as a later run of the program would find it.
#[track_caller]
fn reread(record: &Record) -> Record {
    Record::from_bytes(record.to_string().as_bytes()).unwrap()
}

/// All that can be seen of a game, by means that do not go through a record.
fn sight(game: &Game) -> String {
    format!(
        "turn {} {:?} {:?} {:?} {}\n{}{:?}\n{:?}\n{:?}\n{}\n{}",
        game.turn(),
        game.status(),
        game.chooser(),
        game.ending(),
        game.epilogue(),
        game.board(),
        game.creatures(),
        game.counters(),
        game.actions(),
        game.reward(),
        game.view(Some(Side::Player)).board(),
    )
}

/// A record's text, with its lines changed.
fn edit(record: &Record, change: impl FnOnce(&mut Vec<Value>)) -> String {
    let text = record.to_string();
    let mut lines = Vec::from_iter(text.lines().map(|line| line.parse().unwrap()));
    change(&mut lines);
    lines.iter().map(|line| line.to_string() + "\n").collect()
}

/// A folder for each version of the format.
const KEPT: [&str; 2] = [
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/record/format-1"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/record/format-2"),
];

fn kept_path(name: &str) -> String {
    let [first, second] = KEPT.map(|folder| format!("{folder}/{name}.jsonl"));
    if fs::exists(&first).unwrap() {
        first
    } else {
        second
    }
}

/// One of the records that are kept for good.
#[track_caller]
fn kept(name: &str) -> Record {
    let file = fs::File::open(kept_path(name));
    Record::read(file.unwrap_or_else(|_| panic!("no record of {name} is kept"))).unwrap()
}

/// Every one of them, by name.
fn all_kept() -> impl Iterator<Item = (String, Record)> {
    let names = KEPT.into_iter().flat_map(|folder| names_in(folder.into()));
    names.filter_map(|name| {
        name.strip_suffix(".jsonl")
            .map(|name| (name.into(), kept(name)))
    })
}

fn names_in(folder: PathBuf) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    names.sort();
    names
}

/// A folder of a test's own, in which commands run.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn names(&self) -> Vec<String> {
        names_in(self.path("."))
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn record(&self, name: &str) -> Record {
        Record::read(fs::File::open(self.path(name)).unwrap()).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = gridquest(&Vec::from_iter(words.split(' ')));
        command
            .current_dir(self.path("."))
            .env("GRIDQUEST_DATA", self.path("data"));
        command
    }

    fn run(&self, words: &str, input: &str) -> Ran {
        feed(self.command(words), input)
    }
}
