//! The work that one machine does: tuning, planning and solving.

use std::time::Duration;

use gridquest::present::Report;
use gridquest::{PlanError, Planner, Player, PlayerName, Solver, Tuning};
use pyo3::prelude::*;

use crate::errors::{bad_request, explored_fault, refused};
use crate::progress::Progress;
use crate::request::{Asked, Job, explain};
use crate::work::{Rendered, render, variation};

#[pyfunction]
pub fn tune(
    py: Python<'_>,
    asked: Asked,
    seed: u64,
    runs: Option<u64>,
    vary: &str,
    target: f64,
    progress: &Progress,
) -> PyResult<Rendered> {
    py.detach(|| {
        let job = Job::new(asked.measuring_request()?)?;
        let tuning = Tuning::new(&job.bench(seed, progress)?, &variation(vary)?, target);
        let tuned = tuning.and_then(|tuning| runs.into_iter().fold(tuning, Tuning::runs).run());
        render(&Report::from(&tuned.map_err(|it| explain(&[job], &it))?))
    })
}

#[pyfunction]
pub fn plan(
    py: Python<'_>,
    asked: Asked,
    seed: u64,
    count: usize,
    effort: Option<u64>,
    survey: bool,
    progress: &Progress,
) -> PyResult<Rendered> {
    py.detach(|| {
        let job = Job::new(asked.measuring_request()?)?;
        let Job { request, scenario } = &job;
        if request.wants(PlayerName::Best) {
            return Err(refused(
                "a plan cannot use the best player, which is solved for one plan: use script, \
                 random or search",
            ));
        }
        let players = request.players(scenario).map_err(bad_request)?;
        let mut planner = Planner::new(scenario, seed)
            .count(count)
            .objective(request.aim())
            .player(players.clone())
            .progress(&progress.count("games"));
        planner = effort.into_iter().fold(planner, Planner::effort);
        planner = progress.threads.into_iter().fold(planner, Planner::threads);
        let explain = |error| match error {
            PlanError::Fault { fault, orders, .. } => job.fault(&orders, &fault),
            other => refused(other),
        };
        let plan = planner.run().map_err(explain)?;
        let (quest, orders) = (scenario.quest(), plan.scenario.orders());
        let report = Report::from(&plan).play_command(request.play_command(quest, &orders));
        if !survey || plan.partial {
            return render(&report);
        }
        let prospects = planner.prospects(&plan).map_err(explain)?;
        let surveyor = progress.surveyor(&plan.scenario, seed, &players);
        let findings = surveyor.at_most(plan.with.runs).run();
        let findings = findings.map_err(|fault| job.fault(&orders, &fault))?;
        render(
            &report
                .prospects(prospects.as_ref())
                .survey(quest, &findings),
        )
    })
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    asked: Asked,
    gap: f64,
    seconds: f64,
    bytes: Option<u64>,
    progress: &Progress,
) -> PyResult<Rendered> {
    py.detach(|| {
        let job = Job::new(asked.request()?)?;
        let mut solver = Solver::new(&job.scenario)
            .objective(job.request.aim())
            .gap(gap)
            .time_limit(Duration::try_from_secs_f64(seconds).map_err(refused)?);
        solver = fixed_opponent(&job)?.iter().fold(solver, Solver::opponent);
        solver = (job.request.effort.within.into_iter()).fold(solver, Solver::within);
        solver = progress.solver(bytes.into_iter().fold(solver, Solver::memory_limit));
        let (solution, answer) = solver.run_with_answer(|_| {}).map_err(explored_fault)?;
        render(&Report::solution(&solver, &solution).answer(&answer))
    })
}

/// The opponent that the player is to reply to, unless that plays its best.
pub fn fixed_opponent(job: &Job) -> PyResult<Option<Player>> {
    let quest = job.scenario.quest();
    match job.request.opponent.unwrap_or(PlayerName::Best) {
        name @ PlayerName::Search if quest.has_opponent() => Err(refused(format!(
            "cannot solve against `{name}`; the choices are: random, script, best"
        ))),
        name => name.fixed_opponent(quest).map_err(bad_request),
    }
}
