//! A plan of reinforcements, and the gain from one more.

use serde::{Serialize, Serializer};

use super::odds::OddsJson;
use super::parts::{Aim, OrderJson, SquareJson, orders};
use crate::present::command_line::CommandLine;
use crate::present::objective::reading;
use crate::present::report::Report;
use crate::{Difference, Differences, Estimate, Plan, Prospects, Reading};

#[derive(Serialize)]
pub struct PlanJson<'a> {
    #[serde(flatten)]
    with: OddsJson<'a>,
    given_orders: usize,
    win_without: Estimate,
    gain: Difference,
    #[serde(flatten)]
    aim: Aim<'a>,
    objective_without: Reading,
    differences: &'a Differences,
    ties: Vec<TieJson<'a>>,
    plans_tried: u64,
    search_games: u64,
    rescue_run: Option<u64>,
    command: String,
}

#[derive(Serialize)]
struct TieJson<'a> {
    orders: Vec<OrderJson<'a>>,
    difference: Difference,
}

impl<'a> PlanJson<'a> {
    pub fn new(plan: &'a Plan, command: &CommandLine) -> Self {
        let mut with = OddsJson::from(&plan.with);
        with.partial = plan.partial;
        let ties = plan.ties.iter().map(|tie| TieJson {
            orders: orders(&tie.orders),
            difference: tie.difference,
        });
        Self {
            with,
            given_orders: plan.given,
            win_without: plan.without.win,
            gain: plan.gain,
            aim: (&plan.objective).into(),
            objective_without: reading(&plan.without, plan.objective.name()),
            differences: &plan.differences,
            ties: ties.collect(),
            plans_tried: plan.plans_tried,
            search_games: plan.games,
            rescue_run: plan.rescue_run,
            command: command.to_string(),
        }
    }
}

/// As `plan --json` prints it.
impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let command = Report::from(self).command_to_watch_plan(self);
        PlanJson::new(self, &command).serialize(serializer)
    }
}

#[derive(Serialize)]
struct ProspectsJson<'a> {
    base: Vec<OrderJson<'a>>,
    plan_is_full: bool,
    best: OrderJson<'a>,
    runs: u64,
    by_square: Vec<SquareGain>,
    by_turn: Vec<TurnGain>,
}

#[derive(Serialize)]
struct SquareGain {
    #[serde(flatten)]
    square: SquareJson,
    gain: Difference,
}

#[derive(Serialize)]
struct TurnGain {
    turn: u32,
    gain: Difference,
}

/// As the `prospects` of `plan --report --json`.
impl Serialize for Prospects {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_square = self.by_square.iter().map(|&(square, gain)| SquareGain {
            square: square.into(),
            gain,
        });
        let by_turn = self
            .by_turn
            .iter()
            .map(|&(turn, gain)| TurnGain { turn, gain });
        let json = ProspectsJson {
            base: orders(&self.base),
            plan_is_full: self.is_plan_full,
            best: (&self.best).into(),
            runs: self.runs,
            by_square: by_square.collect(),
            by_turn: by_turn.collect(),
        };
        json.serialize(serializer)
    }
}
