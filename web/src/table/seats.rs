//! Who chooses for each side.

use gridquest::{Game, Player, Record, Replay, Scenario, Searcher, Setup, Side, Solver};
use serde::Deserialize;

use crate::problem::{Problem, Result};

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

    pub fn game(&self) -> Result<Game> {
        Ok(self.replay()?.game().clone())
    }

    pub fn stand_ins(&self, game: &Game) -> Result<Player> {
        players(&self.players, game.scenario())
    }
}

/// A name for each side that the record's quest has.
pub fn names(record: &Record) -> Vec<String> {
    let (setup, quest) = (record.setup(), record.scenario().quest());
    let usual = || {
        if quest.has_script_for(Side::Opponent) {
            "script"
        } else {
            "random"
        }
        .into()
    };
    let first = quest.has_player().then(|| setup.player.clone());
    let second = quest
        .has_opponent()
        .then(|| setup.opponent.clone().unwrap_or_else(usual));
    first.into_iter().chain(second).collect()
}

pub fn players(names: &[String], scenario: &Scenario) -> Result<Player> {
    let player = |name: &String| {
        Ok(match name.as_str() {
            "random" => Player::Random,
            "search" => Player::Search(Searcher::default()),
            "best" => Player::Best(Solver::new(scenario).policy()?.0),
            "script" | Setup::PERSON | Setup::BOT => Player::Script,
            _ => return Err(Problem::new(format!("no player {name}"))),
        })
    };
    Ok(match names {
        [] => Player::default_for(scenario.quest()),
        [one] => player(one)?,
        [one, two, ..] => player(one)?.against(&player(two)?),
    })
}
