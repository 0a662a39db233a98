//! What a list of saved games shows, read from the two ends of a record.

use std::io::{self, Read, Seek, SeekFrom};

use serde::Deserialize;
use toml::de::DeTable;

use super::QuestLine;
use super::read::{BYTE_ORDER_MARK, Line, header};
use crate::game::Pause;
use crate::quest::printable;
use crate::record::error::excerpt;
use crate::record::{Record, RecordError};

/// The bytes that are read at each end. A state that is longer is then read back to its start.
const END_BYTES: u64 = 16 << 10;

/// What a list of saved games shows of one [`Record`].
///
/// ```
/// use gridquest::{QuestFile, RecordSummary, Recording, Setup};
///
/// let recording = Recording::new(Setup::new(QuestFile::bundled("middle-earth")?, 42))?;
/// let text = recording.record().to_string();
/// let summary = RecordSummary::read(std::io::Cursor::new(text))?;
/// assert_eq!((summary.title.as_str(), summary.seed), ("Middle Earth", 42));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordSummary {
    /// The quest's title.
    pub title: String,
    /// The seed.
    pub seed: u64,
    /// Who chooses, as in [`Setup::player`](crate::Setup::player).
    pub player: String,
    /// The turn that it has reached.
    pub turn: u32,
    /// Whether the game has reached an ending.
    pub is_finished: bool,
}

/// The part of a state's line that a summary needs.
#[derive(Deserialize)]
struct BriefStateLine {
    #[serde(deserialize_with = "Option::deserialize")]
    state: Option<BriefState>,
}

#[derive(Deserialize)]
struct BriefState {
    turn: u32,
    pause: Pause,
}

impl RecordSummary {
    /// Reads only the header, the start of the quest and the last state, so [`Record::read`] may
    /// still refuse a record that has a summary. Where those do not tell, it reads the whole.
    pub fn read(mut source: impl Read + Seek) -> Result<Self, RecordError> {
        let length = source.seek(SeekFrom::End(0))?;
        if length > Record::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        if let Some(summary) = Self::from_ends(&mut source, length) {
            return Ok(summary);
        }
        source.rewind()?;
        let record = Record::read(source)?;
        Ok(Self {
            title: record.scenario.quest().title().into(),
            turn: record.turn(),
            is_finished: record.is_finished(),
            seed: record.setup.seed,
            player: record.setup.player,
        })
    }

    fn from_ends(source: &mut (impl Read + Seek), length: u64) -> Option<Self> {
        let head = read_part(source, 0, END_BYTES).ok()?;
        let mut lines = lines(head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&head));
        let header = header(lines.next()?).ok()?;
        let title = title(lines.next()?)?;
        let BriefStateLine { state } = last_state(source, length)?;
        Some(Self {
            title,
            seed: header.seed.0,
            player: excerpt(&header.player),
            turn: state.as_ref().map_or(0, |state| state.turn),
            is_finished: state.is_some_and(|state| matches!(state.pause, Pause::Ending { .. })),
        })
    }
}

fn read_part(source: &mut (impl Read + Seek), start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.seek(SeekFrom::Start(start))?;
    source.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// They have no numbers, since only a reading of the whole reports damage.
fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = Line<'_>> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let filled = lines.filter(|bytes| !bytes.trim_ascii().is_empty());
    filled.map(|bytes| Line { number: 0, bytes })
}

/// The title in a quest's line that may be cut short, if it is there and needs no tidying.
fn title(line: Line<'_>) -> Option<String> {
    let quest: QuestLine<'_> = line.parse().ok().or_else(|| {
        let last_break = line.bytes.windows(2).rposition(|pair| pair == br"\n")?;
        serde_json::from_slice(&[&line.bytes[..last_break], br#"\n"}"#].concat()).ok()
    })?;
    let (table, _) = DeTable::parse_recoverable(&quest.text);
    let title = table.get_ref().get("title")?.get_ref().as_str()?;
    let is_tidy = !title.is_empty() && title == title.trim() && !title.contains('\n');
    is_tidy.then(|| printable(title))
}

/// The last whole state. What follows it is a save that was cut short.
fn last_state(source: &mut (impl Read + Seek), length: u64) -> Option<BriefStateLine> {
    let (mut start, mut tail) = (length, Vec::new());
    while start > 0 {
        let more = (length - start).max(END_BYTES).min(start);
        start -= more;
        tail = [read_part(source, start, more).ok()?, tail].concat();
        // The first line may have begun earlier.
        let Some(first_break) = tail.iter().position(|&byte| byte == b'\n') else {
            continue;
        };
        for line in lines(&tail[first_break..]).rev() {
            if !line.is_torn() && !line.is_step().ok()? {
                return line.parse().ok();
            }
        }
    }
    None
}
