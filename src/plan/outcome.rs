//! What a search for a plan found, or why there was none.

use crate::game::{Fault, Order, Scenario};
use crate::odds::{Difference, Differences, Odds};
use crate::quest::Objective;

/// The best reinforcements that were found, and what they are worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The scenario with them. Its [orders](Scenario::orders) are the plan.
    pub scenario: Scenario,
    /// How many of those orders, from the first, the scenario had before the search.
    pub given: usize,
    /// The odds with the plan, from runs 0, 1, 2, ... of the seed, which the search never plays.
    pub with: Odds,
    /// The odds on the same runs, with only the given orders.
    pub without: Odds,
    /// The difference between their chances of a win.
    pub gain: Difference,
    /// What the plan was chosen for.
    pub objective: Objective,
    /// The difference in that, and in every other objective.
    pub differences: Differences,
    /// The first of those runs in which the plan betters the objective, if there is one.
    pub rescue_run: Option<u64>,
    /// Other plans that the search could not tell from this one, the best first.
    pub ties: Vec<Tie>,
    /// How many plans were tried.
    pub plans_tried: u64,
    /// How many games the search played.
    pub games: u64,
    /// Whether the work was stopped, so that this is only the best so far. Its odds are then from a
    /// few runs, or from none if a game takes long.
    pub partial: bool,
}

/// A plan that may be as good as the best.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tie {
    /// All its orders.
    pub orders: Vec<Order>,
    /// Its difference from the best in the objective, on the runs of the search.
    pub difference: Difference,
}

/// Why no plan was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The quest does not allow such a plan, for this reason. No game was played.
    #[error("{0}")]
    Refused(String),
    /// A rule of the quest failed.
    #[error("{fault}")]
    #[non_exhaustive]
    Fault {
        /// What went wrong, and in which run.
        fault: Fault,
        /// The plan that was being played.
        orders: Vec<Order>,
    },
}
