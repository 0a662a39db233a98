//! Reads `gridquest._request.Request`, and explains what goes wrong in its games.

use gridquest::{
    BalanceError, Fault, Objective, Order, PlayerName, QuestFile, Request, Scenario, Setting,
    ShardError, Side, Square, Workbench,
};
use pyo3::prelude::*;

use crate::errors::{bad_quest_with, bad_request, explored_fault, fault_shown_by, refused};
use crate::progress::Progress;

/// The names and the values of settings.
pub type Pairs = Vec<(String, String)>;

/// The fields of the Python class.
#[derive(FromPyObject)]
pub struct Asked {
    name: String,
    text: String,
    settings: Pairs,
    orders: Vec<(u32, usize, usize, Option<String>)>,
    max_turns: Option<u32>,
    discount: Option<f64>,
    objective: Option<String>,
    minimise: bool,
    player: Option<String>,
    opponent: Option<String>,
    within: Option<u32>,
    states: Option<u64>,
    search_effort: Option<u64>,
}

/// A request, and its quest loaded.
pub struct Job {
    pub request: Request,
    pub scenario: Scenario,
}

pub fn settings(pairs: &[(String, String)]) -> Vec<Setting> {
    Vec::from_iter(pairs.iter().map(|(name, value)| Setting::new(name, value)))
}

impl Asked {
    pub fn request(&self) -> PyResult<Request> {
        let order = |(turn, row, col, kind): &(u32, usize, usize, Option<String>)| {
            let order = Order::new(*turn, Square::new(*row, *col));
            kind.iter().fold(order, |order, kind| order.of_kind(kind))
        };
        let named = |name: &Option<String>, side| {
            let known = name.as_ref().map(|name| PlayerName::for_side(name, side));
            known.transpose().map_err(bad_request)
        };
        let objective = self.objective.as_deref().map(Objective::new);
        let mut request = Request::new(QuestFile::new(&self.name, &self.text));
        request.settings = settings(&self.settings);
        request.orders = self.orders.iter().map(order).collect();
        (request.max_turns, request.discount) = (self.max_turns, self.discount);
        request.objective = (objective.is_some() || self.minimise)
            .then(|| objective.unwrap_or_default().minimised(self.minimise));
        request.player = named(&self.player, Side::Player)?;
        request.opponent = named(&self.opponent, Side::Opponent)?;
        (request.effort.within, request.effort.states) = (self.within, self.states);
        request.effort.search = self.search_effort;
        Ok(request)
    }

    /// The same, for work in which the objective is what a designer measures.
    pub fn measuring_request(&self) -> PyResult<Request> {
        let mut request = self.request()?;
        request.is_measuring = true;
        Ok(request)
    }
}

impl Job {
    pub fn new(request: Request) -> PyResult<Self> {
        let scenario = request.scenario().map_err(bad_request)?;
        Ok(Self { request, scenario })
    }

    pub fn bench(&self, seed: u64, progress: &Progress) -> PyResult<Workbench> {
        let bench = (self.request.workbench(&self.scenario, seed)).map_err(bad_request)?;
        let bench = bench.progress(&progress.count("games"));
        Ok(progress.threads.into_iter().fold(bench, Workbench::threads))
    }

    /// A fault in a game with these orders, and how to see it.
    pub fn fault(&self, orders: &[Order], fault: &Fault) -> PyErr {
        let command = (self.request).command_to_see(self.scenario.quest(), orders, fault);
        fault_shown_by(fault, fault, Some(command))
    }

    pub fn explain_shards(&self, error: ShardError) -> PyErr {
        match error {
            ShardError::Fault(fault) => self.fault(&self.request.orders, &fault),
            other => refused(other),
        }
    }
}

/// What the user should know before any game is played: the quest's warnings, and notes on the
/// players.
#[pyfunction]
pub fn cautions(py: Python<'_>, asked: Asked) -> PyResult<Vec<String>> {
    let Job { request, scenario } = py.detach(|| Job::new(asked.request()?))?;
    let warnings = scenario.quest().warnings().iter().map(ToString::to_string);
    let notes = request.notes(scenario.quest()).into_iter();
    let as_keyword = |note: &str| note.trim_start_matches("--").into();
    Ok(warnings.chain(notes.map(as_keyword)).collect())
}

/// An error of work on the benches of `jobs`. Only a comparison has more than one.
pub fn explain(jobs: &[Job], error: &BalanceError) -> PyErr {
    let (Job { request, scenario }, cause) = match error {
        BalanceError::Variant { place, error, .. } => (&jobs[*place], &**error),
        _ => (&jobs[0], error),
    };
    match cause {
        BalanceError::Load {
            settings, error, ..
        } => {
            let settings = Vec::from_iter(settings.iter().map(ToString::to_string));
            bad_quest_with(&format!("with {}:\n", settings.join(" and ")), error)
        }
        BalanceError::Fault {
            settings, fault, ..
        } => {
            let command = request.command_to_see(scenario.quest(), &request.orders, fault);
            fault_shown_by(error, fault, Some(command.flag("--set", settings)))
        }
        BalanceError::Solve { .. } => explored_fault(error),
        _ => refused(error),
    }
}
