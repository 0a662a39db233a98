//! Chooses the text for a report's result.

use std::fmt;

use super::{comparison, odds, plan, sensitivity, solution, sweep, tune};
use crate::present::report::{Report, Subject};

/// As the command prints it.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Odds(odds) => odds::write(f, odds, self),
            Subject::Plan(plan) => plan::write(f, plan, &self.command_to_watch_plan(plan)),
            Subject::Sweep(swept) => sweep::write(f, swept),
            Subject::Tuned(tuned) => tune::write(f, tuned),
            Subject::Comparison(compared) => comparison::write(f, compared),
            Subject::Sensitivity(found) => sensitivity::write(f, found),
            Subject::Solution(solver, solution) => {
                solution::write(f, solver, solution, self.answer)
            }
        }
    }
}
