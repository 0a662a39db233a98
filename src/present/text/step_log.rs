//! The lines that one step adds to a game's log.

use std::mem;

use serde::Serialize;

use super::missed_moves::MissedMoves;
use super::narrator::Narrator;
use crate::{Event, Observer};

/// What sort of news a line of a log is. It serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tone {
    /// None of the others.
    Plain,
    /// The quest's own words.
    Speech,
    /// A creature was struck.
    Blow,
    /// A creature died.
    Death,
    /// What only debug mode tells.
    Debug,
    /// Something outside the rules, such as a cheat.
    Warning,
}

/// An observer that gives a [`Narrator`]'s lines their tones, and also tells of a move that did not
/// go as it was aimed.
///
/// ```
/// use gridquest::present::{Narrator, StepLog, Tone};
/// use gridquest::{Game, Player, QuestFile, Scenario};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let mut log = StepLog::new(Narrator::default());
/// Player::Script.finish(&mut Game::new(&Scenario::new(&quest), 1, 0), &mut log)?;
/// assert_eq!(log.finish().pop(), Some((Tone::Death, "Harold dies at (2, 24).".into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StepLog {
    /// It decides what is told. Its own lines stay empty.
    pub narrator: Narrator,
    lines: Vec<(Tone, String)>,
    missed_moves: MissedMoves,
}

impl StepLog {
    /// One that has heard nothing.
    pub fn new(narrator: Narrator) -> Self {
        Self {
            narrator,
            lines: Vec::new(),
            missed_moves: MissedMoves::default(),
        }
    }

    /// Ends a [step](crate::Record), and gives its lines.
    pub fn finish(&mut self) -> Vec<(Tone, String)> {
        let missed = self.missed_moves.finish();
        self.lines.extend(missed.map(|text| (Tone::Plain, text)));
        mem::take(&mut self.lines)
    }

    /// The line for a step that began with the cheat of this label.
    pub fn cheat(label: &str) -> (Tone, String) {
        (Tone::Warning, format!("The player cheated: {label}."))
    }
}

impl Observer for StepLog {
    fn observe(&mut self, event: Event<'_>) {
        self.narrator.observe(event);
        for line in self.narrator.lines.drain(..) {
            let tone = match event {
                Event::Said { .. } => Tone::Speech,
                _ if line.starts_with(Narrator::DEBUG) => Tone::Debug,
                Event::Struck { .. } => Tone::Blow,
                Event::Died { .. } => Tone::Death,
                _ => Tone::Plain,
            };
            self.lines.push((tone, line));
        }
        let missed = self.missed_moves.observe(event);
        self.lines.extend(missed.map(|text| (Tone::Plain, text)));
    }
}
