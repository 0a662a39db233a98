//! The solver's bounds, and what it was asked.

use serde::{Serialize, Serializer};

use super::parts::{OrderJson, Settings, orders, settings};
use crate::present::figures::rounded_outward;
use crate::{Order, Solution, Solver, Stop};

#[derive(Serialize)]
pub struct SolvedJson<'a> {
    title: &'a str,
    settings: Settings,
    orders: Vec<OrderJson<'a>>,
    within: Option<u32>,
    #[serde(flatten)]
    solution: &'a Solution,
}

impl<'a> SolvedJson<'a> {
    /// `sent` are the orders of the solver's scenario.
    pub fn new(solver: &'a Solver, sent: &'a [Order], solution: &'a Solution) -> Self {
        let quest = solver.scenario.quest();
        Self {
            title: quest.title(),
            settings: settings(quest.given.iter().map(|s| (s.name(), s.value_in(quest)))),
            orders: orders(sent),
            within: solver.within,
            solution,
        }
    }
}

#[derive(Serialize)]
struct SolutionJson {
    lower: Option<f64>,
    upper: Option<f64>,
    states: u64,
    unexplored: u64,
    stop: Option<&'static str>,
}

/// The figures of `solve --json`. [`Report::solution`](crate::present::Report::solution) adds what
/// was asked.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bounds = rounded_outward(self.lower, self.upper, 15);
        let [lower, upper] = bounds.map(|digits| digits.parse().ok());
        let json = SolutionJson {
            lower,
            upper,
            states: self.states,
            unexplored: self.unexplored,
            stop: self.stop.map(stop_word),
        };
        json.serialize(serializer)
    }
}

fn stop_word(stop: Stop) -> &'static str {
    match stop {
        Stop::Gap => "gap",
        Stop::Time => "time",
        Stop::Memory => "memory",
        Stop::States => "states",
        Stop::Interrupted => "interrupted",
        Stop::TooWide => "branches",
        Stop::Rounding => "rounding",
    }
}
