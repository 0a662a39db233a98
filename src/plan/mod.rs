//! Finds where and when to send reinforcements.

mod options;
mod outcome;
mod planner;
mod prospects;
mod sample;
mod scores;
mod search;
mod trials;

pub use outcome::{Plan, PlanError, Tie};
pub use planner::Planner;
pub use prospects::Prospects;
