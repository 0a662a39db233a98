//! What can go wrong while a game runs.

use std::fmt;

use crate::quest::limits;
use crate::quest::model::{ArithmeticError, Source};

/// Why a rule could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Arithmetic(#[from] ArithmeticError),
    #[error(
        "{0} dice of {1} sides cannot be rolled: the limit is {dice} dice, of 1 to {sides} sides",
        dice = limits::DICE,
        sides = limits::SIDES
    )]
    Dice(i32, i32),
    #[error("there is no number from {0} up to {1}")]
    EmptyRange(i32, i32),
    #[error("a chance must be over a number above 0, but this is {0} / {1}")]
    Chance(i32, i32),
    #[error("a list has the entries 0 to {last}, and none at {place}")]
    NoEntry { place: i32, last: usize },
    #[error("there is no open square left to start on")]
    NoRoom,
    #[error("there are more creatures than the limit of {}", limits::CREATURES)]
    TooManyCreatures,
    #[error(
        "a creature goes on choosing past the limit of {} actions in one turn",
        limits::ACTIONS
    )]
    TooManyActions,
    #[error("rules set off rules past the limit of {} deep", limits::RULE_DEPTH)]
    TooDeep,
    #[error(
        "one turn took more than the limit of {} steps of work",
        limits::WORK_PER_TURN
    )]
    TooMuchWork,
}

/// A cause, and the innermost rule that was running, once that is known.
#[derive(Clone, Debug)]
pub(crate) struct RawFault {
    pub cause: Cause,
    pub source: Option<Source>,
}

impl fmt::Display for RawFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Source { label, line } = self.source.clone().unwrap_or_default();
        write!(f, "{}, in {label}", self.cause)?;
        if line > 0 {
            write!(f, " (line {line})")?;
        }
        Ok(())
    }
}

/// A rule of the quest could not go on: it divided by zero, say, or passed a limit.
/// Or a [`Policy`](crate::Policy) was asked to play a quest that is not its own.
///
/// It displays with the rule, the turn, and the seed and run that reproduce it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    raw: String,
    turn: u32,
    seed: u64,
    run: u64,
}

impl Fault {
    pub(crate) fn new(raw: impl fmt::Display, turn: u32, seed: u64, run: u64) -> Self {
        Self {
            raw: raw.to_string(),
            turn,
            seed,
            run,
        }
    }

    /// The turn in which it happened, or 0 if the game was being set up.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The seed of the game.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game's run number.
    pub fn run(&self) -> u64 {
        self.run
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            raw,
            turn,
            seed,
            run,
        } = self;
        write!(f, "{raw}, in turn {turn} of run {run} with seed {seed}")
    }
}

impl std::error::Error for Fault {}
