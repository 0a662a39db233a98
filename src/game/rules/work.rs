//! The count of a game's work, which sizes default efforts and enforces the limit on a turn.
//!
//! It is counted in steps of the rules, so it is the same on any machine and by any path.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::quest::limits;

/// So many steps take well under a millisecond.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;

/// What things cost, in steps. Each operation, die, repeat and creature looked at is one.
pub(crate) struct Cost;

impl Cost {
    /// Setting up a game and taking stock of it, besides what its rules do.
    pub const GAME: u64 = 40;
    pub const TURN: u64 = 6;
    /// Starting a creature's turn, a rule or an action.
    pub const SCRIPT: u64 = 1;
    /// An effect, on top of its operation.
    pub const EFFECT: u64 = 2;
    /// Asking about a walk, on top of its search.
    pub const WALK: u64 = 8;
    /// The squares of one tile of 8 by 8 that a search reaches in one step.
    pub const PATCH: u64 = 12;
    /// A square that is listed.
    pub const SQUARE: u64 = 4;
}

/// Why work cannot go on.
pub(super) enum Overrun {
    Limit,
    Stop,
}

/// The steps of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub done: u64,
    /// What was done before this turn.
    before_turn: u64,
    /// Up to here, it is within the limit and need not look for a stop.
    unchecked_until: u64,
    pub stop: Option<Arc<AtomicBool>>,
}

impl Work {
    #[inline]
    pub fn begin_game(&mut self) {
        (self.done, self.before_turn) = (Cost::GAME, 0);
        self.unchecked_until = STEPS_BETWEEN_CHECKS;
    }

    #[inline(always)]
    pub fn begin_turn(&mut self) {
        self.before_turn = self.done;
        self.done += Cost::TURN;
    }

    /// Counts what a player has spent on thinking, which brings the turn no nearer to its limit.
    pub fn count_thought(&mut self, steps: u64) {
        self.done += steps;
        self.before_turn += steps;
    }

    #[inline(always)]
    pub fn needs_check(&self) -> bool {
        self.done > self.unchecked_until
    }

    pub(super) fn check(&mut self) -> Result<(), Overrun> {
        let limit = self.before_turn + limits::WORK_PER_TURN;
        if self.done > limit {
            return Err(Overrun::Limit);
        }
        if self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed)) {
            return Err(Overrun::Stop);
        }
        self.unchecked_until = limit.min(self.done + STEPS_BETWEEN_CHECKS);
        Ok(())
    }

    /// Halts the work soon after `stop` is set.
    #[inline]
    pub fn heed(&mut self, stop: &Arc<AtomicBool>) {
        if !self
            .stop
            .as_ref()
            .is_some_and(|known| Arc::ptr_eq(known, stop))
        {
            self.stop = Some(Arc::clone(stop));
        }
    }
}
