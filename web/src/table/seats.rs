//! Who chooses for each side.

use gridquest::{Player, PlayerName, Record, Replay, Setup, Side};
use serde::Deserialize;

use crate::draft::request;
use crate::problem::Result;

/// A step of a recorded game, as one worker names it to another.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Position {
    record: String,
    step: usize,
    /// The built-in player that plays on for each side.
    players: Vec<String>,
}

impl Position {
    pub fn replay(&self) -> Result<Replay> {
        let mut replay = Replay::new(Record::from_bytes(self.record.as_bytes())?);
        // One that has gone astray has the recorded state all the same.
        _ = replay.go_to(self.step, &mut ());
        Ok(replay)
    }

    pub fn stand_ins(&self, record: &Record) -> Result<Player> {
        let request = request(record.setup().quest.clone(), &self.players)?;
        Ok(request.players(record.scenario())?)
    }
}

/// A name for each side that the record's quest has, without any flags that follow it.
pub fn names(record: &Record) -> Vec<String> {
    let (setup, quest) = (record.setup(), record.scenario().quest());
    let usual = PlayerName::usual(quest, Side::Opponent).name();
    let first = quest.has_player().then_some(&*setup.player);
    let second = (quest.has_opponent()).then(|| setup.opponent.as_deref().unwrap_or(usual));
    let kind = |name: &str| match name {
        Setup::BOT => Setup::PERSON.into(),
        _ => name.split(' ').take(1).collect(),
    };
    first.into_iter().chain(second).map(kind).collect()
}
