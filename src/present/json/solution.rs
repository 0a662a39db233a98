//! The solver's bounds, and what it was asked.

use serde::{Serialize, Serializer};

use super::parts::{OrderJson, Settings, orders, settings};
use crate::present::bounds::outward;
use crate::{Answer, Order, Solution, Solver, SquareValue, Stop};

#[derive(Serialize)]
pub struct SolvedJson<'a> {
    title: &'a str,
    settings: Settings,
    orders: Vec<OrderJson<'a>>,
    within: Option<u32>,
    objective: &'a str,
    minimise: bool,
    discount: f64,
    opponent: Option<&'static str>,
    sees_secrets: bool,
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(flatten)]
    answer: AnswerJson<'a>,
}

#[derive(Default, Serialize)]
struct AnswerJson<'a> {
    moves: Option<&'a [String]>,
    fewest_moves: Option<bool>,
    squares: Option<Vec<SquareJson<'a>>>,
}

#[derive(Serialize)]
struct SquareJson<'a> {
    row: usize,
    col: usize,
    action: Option<&'a str>,
    lower: Option<f64>,
    upper: Option<f64>,
}

impl<'a> AnswerJson<'a> {
    fn new(answer: &'a Answer) -> Self {
        let square = |value: &'a SquareValue| {
            let [lower, upper] = bounds(value.lower, value.upper);
            SquareJson {
                row: value.square.row,
                col: value.square.col,
                action: value.action.as_deref(),
                lower,
                upper,
            }
        };
        Self {
            moves: answer.moves.as_ref().map(|moves| &moves.actions[..]),
            fewest_moves: answer.moves.as_ref().map(|moves| moves.are_fewest),
            squares: (answer.map.as_ref()).map(|map| map.squares.iter().map(square).collect()),
        }
    }
}

impl<'a> SolvedJson<'a> {
    /// `sent` are the orders of the solver's scenario.
    pub fn new(
        solver: &'a Solver,
        sent: &'a [Order],
        solution: &'a Solution,
        answer: Option<&'a Answer>,
    ) -> Self {
        let quest = solver.scenario.quest();
        Self {
            title: quest.title(),
            settings: settings(quest.given.iter().map(|s| (s.name(), s.value_in(quest)))),
            orders: orders(sent),
            within: solver.within,
            objective: solver.objective.name(),
            minimise: solver.objective.is_minimised(),
            discount: solver.scenario.discount(),
            opponent: quest.has_opponent().then(|| solver.reply.name()),
            sees_secrets: quest.has_secrets(),
            solution,
            answer: answer.map(AnswerJson::new).unwrap_or_default(),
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
    unbounded: Option<&'static str>,
}

/// The figures of `solve --json`. [`Report::solution`](crate::present::Report::solution) adds what
/// was asked.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [lower, upper] = bounds(self.lower, self.upper);
        let json = SolutionJson {
            lower,
            upper,
            states: self.states,
            unexplored: self.unexplored,
            stop: self.stop.map(stop_word),
            unbounded: match (self.lower, self.upper) {
                (f64::INFINITY, _) => Some("above"),
                (_, f64::NEG_INFINITY) => Some("below"),
                _ => None,
            },
        };
        json.serialize(serializer)
    }
}

/// In 15 digits, rounded outward. An infinite one is left out.
fn bounds(lower: f64, upper: f64) -> [Option<f64>; 2] {
    let digits = outward(lower, upper, 15);
    digits.map(|digits| digits?.parse().ok())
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
        Stop::Unbounded => "unbounded",
    }
}
