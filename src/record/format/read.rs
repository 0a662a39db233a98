//! From text that anyone may have written to a checked record.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{FORMAT, Header, OrderEntry, QuestLine, StateLine, StepLine};
use crate::game::{Order, Snapshot};
use crate::grid::Square;
use crate::quest::{QuestFile, Setting};
use crate::record::error::excerpt;
use crate::record::{Input, Record, RecordError, Setup, Step};

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// What the first line has in every version.
#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

/// Tells a step from a state.
#[derive(Deserialize)]
struct Sort {
    turn: Option<IgnoredAny>,
}

/// One line of the text.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub bytes: &'a [u8],
}

impl Line<'_> {
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, RecordError> {
        serde_json::from_slice(self.bytes.trim_ascii_end()).map_err(|error| {
            let reason = error.to_string();
            self.damaged(&reason.replace(" at line 1 column ", ", at column "))
        })
    }

    /// Whether it is a step, and not a state.
    pub fn is_step(self) -> Result<bool, RecordError> {
        Ok(self.parse::<Sort>()?.turn.is_some())
    }

    /// Whether the writing stopped in the middle of it.
    pub fn is_torn(self) -> bool {
        let parse = || serde_json::from_slice::<IgnoredAny>(self.bytes);
        !self.bytes.ends_with(b"\n") && parse().is_err_and(|error| error.is_eof())
    }

    fn damaged(self, reason: &str) -> RecordError {
        RecordError::damaged(self.number, reason)
    }
}

impl Record {
    /// Reads a record, but no further than it takes to see that it is too large.
    pub fn read(source: impl Read) -> Result<Self, RecordError> {
        let mut bytes = Vec::new();
        source.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Checks a record's text, loads its quest, and makes sure that its states are possible.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let lines = (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n'));
        let lines = lines.map(|(number, bytes)| Line { number, bytes });
        let mut lines = lines.filter(|line| !line.bytes.trim_ascii().is_empty());
        let header = header(lines.next().ok_or(RecordError::NotARecord)?)?;
        let no_quest = || RecordError::damaged(2, "it stops before its quest");
        let quest = lines.next().ok_or_else(no_quest)?;
        let version = header.version;
        let setup = setup(header, &quest.parse()?);
        let mut record = Self {
            scenario: setup.scenario()?,
            setup,
            steps: Vec::new(),
            state: None,
        };
        if version < record.version() {
            let reason = format!("version {version} of the format cannot hold this game");
            return Err(RecordError::damaged(1, &reason));
        }
        record.read_body(quest, lines)?;
        Ok(record)
    }

    /// Reads up to the last state. What follows that is a save that was cut short.
    fn read_body<'a>(
        &mut self,
        mut last: Line<'a>,
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<(), RecordError> {
        let mut latest = None;
        for line in lines.take_while(|line| !line.is_torn()) {
            if line.is_step()? {
                let step = self.step(line.parse()?);
                self.steps.push(step.map_err(|why| line.damaged(&why))?);
            } else {
                latest = Some((line, line.parse::<StateLine<'_>>()?, self.steps.len()));
            }
            last = line;
        }
        let no_state = || RecordError::damaged(last.number + 1, "it stops before its state");
        let (line, StateLine { state }, steps) = latest.ok_or_else(no_state)?;
        self.steps.truncate(steps);
        self.state = self.checked(state).map_err(|why| line.damaged(&why))?;
        Ok(())
    }

    /// The step that follows those read so far.
    fn step(&self, line: StepLine<'_>) -> Result<Step, String> {
        let (turn, before) = (line.turn, self.turn());
        let most_gained = u32::from(!self.steps.is_empty());
        if !(before..=before + most_gained).contains(&turn) {
            return Err(format!("turn {turn} cannot come next"));
        }
        let input = match (line.action, line.cheat) {
            (Some(_), Some(_)) => return Err("a step has both an action and a cheat".into()),
            (Some(name), None) => Some(Input::Action(name.into())),
            (None, Some(name)) => Some(Input::Cheat(name.into())),
            (None, None) => None,
        };
        let resumed = match line.resumed {
            None => None,
            state => self.checked(state)?,
        };
        Ok(Step {
            resumed,
            input,
            turn,
            check: line.check,
        })
    }

    /// A state, if it is one that the steps read so far could have led to.
    fn checked(&self, state: Option<Cow<'_, Snapshot>>) -> Result<Option<Arc<Snapshot>>, String> {
        if state.as_ref().map(|state| state.turn) != self.steps.last().map(|step| step.turn) {
            return Err("the state is not of the turn that the steps have reached".into());
        }
        let Some(state) = state else {
            return Ok(None);
        };
        match self.restore(Some(&state)).and(state.check_numbers()) {
            Ok(()) => Ok(Some(Arc::new(state.into_owned()))),
            Err(reason) => Err(format!("the state is impossible: {reason}")),
        }
    }
}

pub(super) fn header(line: Line<'_>) -> Result<Header, RecordError> {
    let names_the_format = (line.bytes.windows(FORMAT.len())).any(|word| word == FORMAT.as_bytes());
    if !names_the_format {
        return Err(RecordError::NotARecord);
    }
    let Signature { format, version } = line.parse()?;
    match version {
        _ if format != FORMAT => Err(RecordError::NotARecord),
        0 => Err(line.damaged("there is no version 0")),
        1..=Record::VERSION => line.parse(),
        _ => Err(RecordError::Newer { version }),
    }
}

fn setup(header: Header, quest: &QuestLine<'_>) -> Setup {
    let setting = |(name, value): &(String, String)| Setting::new(name, value);
    let order = |entry: &OrderEntry| {
        Order::new(entry.turn, Square::new(entry.row, entry.col)).of_kind(&entry.kind)
    };
    Setup {
        quest: QuestFile::new(&quest.quest, &quest.text),
        settings: header.settings.iter().map(setting).collect(),
        orders: header.orders.iter().map(order).collect(),
        max_turns: header.max_turns,
        seed: header.seed.0,
        run: header.run.0,
        player: excerpt(&header.player),
        opponent: header.opponent.as_deref().map(excerpt),
        discount: header.discount.map_or(1.0, |discount| discount.0),
    }
}
