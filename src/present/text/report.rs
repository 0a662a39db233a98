//! Chooses the text for a report's result.

use std::fmt;

use super::{odds, plan, solution, sweep, tune};
use crate::present::report::{Report, Subject};

/// As the command prints it.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Odds(odds) => odds::write(f, odds, |run| self.command_to_watch(odds, run)),
            Subject::Plan(plan) => plan::write(f, plan, &self.command_to_watch_plan(plan)),
            Subject::Sweep(swept) => sweep::write(f, swept),
            Subject::Tuned(tuned) => tune::write(f, tuned),
            Subject::Solution(solver, solution) => solution::write(f, solver, solution),
        }
    }
}
