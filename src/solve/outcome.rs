//! What the solver found, or why it could not go on.

use crate::quest::ObjectiveError;

/// Bounds on the best chance of a win, or on the best expected value of another objective.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// It is at least this. Minus infinity tells that no lower bound is known.
    pub lower: f64,
    /// It is at most this. Infinity tells that no upper bound is known.
    pub upper: f64,
    /// How many states were explored.
    pub states: u64,
    /// How many more were found, and count as the worst for one bound and the best for the other.
    pub unexplored: u64,
    /// How many of those have too many branches ever to be explored.
    pub too_wide: u64,
    /// Why the work ended, or `None` while it goes on.
    pub stop: Option<Stop>,
}

impl Solution {
    /// How far apart the bounds are.
    pub fn gap(&self) -> f64 {
        // Bounds that agree on an infinite value have no gap.
        (self.upper - self.lower).max(0.0)
    }
}

/// Why the solver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The bounds are as close as was asked.
    Gap,
    /// The time limit was reached.
    Time,
    /// The memory limit was reached.
    Memory,
    /// The limit on states was reached.
    States,
    /// It was asked to.
    Interrupted,
    /// The only states left have too many branches to explore.
    TooWide,
    /// Every state was explored, and no closer bounds can be proved.
    Rounding,
    /// The value is proved to have no bound: both are infinity, or both minus infinity.
    Unbounded,
}

/// Some way of playing, with some luck, makes a rule of the quest fail. Or the quest has no such
/// objective, or an [`Advisor`](crate::Advisor) was asked about a game of another quest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SolveError(String);

impl SolveError {
    pub(super) fn new(fault: impl std::fmt::Display) -> Self {
        Self(format!("{fault}, in a game that the solver explored"))
    }

    pub(super) fn other_quest() -> Self {
        Self("this advisor was made for another quest, or for other settings".into())
    }
}

impl From<ObjectiveError> for SolveError {
    fn from(error: ObjectiveError) -> Self {
        Self(error.to_string())
    }
}
