//! All that the runs of one seed have in common.

use std::num::NonZero;

use super::Progress;
use super::job_pool::default_threads;
use crate::game::{Game, Scenario, Status};
use crate::player::Player;

/// What decides the game of each run number, and how those games are played.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub scenario: Scenario,
    pub seed: u64,
    pub player: Player,
    /// The game that each run goes on from, if they do not start afresh.
    pub start: Option<Box<Game>>,
    pub threads: NonZero<usize>,
    pub progress: Progress,
}

impl Series {
    /// With the quest's default player, on every core.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            player: Player::default_for(scenario.quest()),
            start: None,
            threads: default_threads(),
            progress: Progress::default(),
        }
    }

    /// The same runs of another scenario.
    pub fn of(&self, scenario: Scenario) -> Self {
        Self {
            scenario,
            ..self.clone()
        }
    }

    /// The same runs, but left out of the games that its progress counts.
    pub fn uncounted(&self) -> Self {
        Self {
            progress: self.progress.with_own_counts(),
            ..self.clone()
        }
    }

    /// Whether it goes on from a game that a fault has stopped, and so will reach no ending.
    pub(super) fn is_stuck(&self) -> bool {
        (self.start.as_ref())
            .is_some_and(|game| game.status() == Status::Over && game.ending().is_none())
    }
}
