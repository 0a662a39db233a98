//! What the solver found, or why it could not go on.

/// Bounds on the best chance of a win.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Some way of playing wins at least this often.
    pub lower: f64,
    /// No way of playing wins more often than this.
    pub upper: f64,
    /// How many states were explored.
    pub states: u64,
    /// How many more were found, and count as lost for one bound and as won for the other.
    pub unexplored: u64,
    /// How many of those have too many branches ever to be explored.
    pub too_wide: u64,
    /// Why the work ended, or `None` while it goes on.
    pub stop: Option<Stop>,
}

impl Solution {
    /// How far apart the bounds are.
    pub fn gap(&self) -> f64 {
        self.upper - self.lower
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
    /// Every state was explored, and rounding lets the bounds come no closer.
    Rounding,
}

/// Some way of playing, with some luck, makes a rule of the quest fail. Or an
/// [`Advisor`](crate::Advisor) was asked about a game of another quest.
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
