//! The work that can be done at once or in shards: a simulation, a sweep, a comparison or a
//! sensitivity. Nothing here holds the GIL while it works.

use gridquest::present::Report;
use gridquest::{
    BalanceError, Comparison, Findings, Odds, QuestFile, Sensitivity, Shard, Simulation, Surveyor,
    Sweep, Variation,
};
use pyo3::prelude::*;

use crate::errors::{bad_request, explored_fault, refused};
use crate::progress::Progress;
use crate::request::{Asked, Job, Pairs, explain, settings};

/// A result as JSON, as text and as a page.
pub type Rendered = (String, String, String);

pub fn render(report: &Report<'_>) -> PyResult<Rendered> {
    let json = serde_json::to_string(report).map_err(refused)?;
    Ok((json, report.to_string(), report.html()))
}

/// Work that is loaded and checked, and ready to be played.
#[pyclass(frozen, module = "gridquest._native")]
pub struct Work {
    kind: Kind,
    /// One for each variant of a comparison, or else just one.
    jobs: Vec<Job>,
}

enum Kind {
    Simulation(Simulation, Option<Surveyor>),
    Sweep(Sweep),
    Comparison(Comparison),
    Sensitivity(Sensitivity),
}

#[pymethods]
impl Work {
    fn run(&self, py: Python<'_>) -> PyResult<Rendered> {
        let job = &self.jobs[0];
        py.detach(|| match &self.kind {
            Kind::Simulation(simulation, surveyor) => match simulation.run() {
                Ok(odds) => render_odds(job, &odds, surveyor.as_ref()),
                Err(fault) => Err(job.fault(&job.request.orders, &fault)),
            },
            Kind::Sweep(sweep) => self.render(sweep.run()),
            Kind::Comparison(comparison) => self.render(comparison.run()),
            Kind::Sensitivity(sensitivity) => self.render(sensitivity.run()),
        })
    }

    /// The counts of these runs, as JSON.
    fn shard(&self, py: Python<'_>, start: u64, end: u64) -> PyResult<String> {
        let shard = py.detach(|| match &self.kind {
            Kind::Simulation(simulation, _) => simulation.shard(start..end),
            Kind::Sweep(sweep) => sweep.shard(start..end),
            Kind::Comparison(comparison) => comparison.shard(start..end),
            Kind::Sensitivity(sensitivity) => sensitivity.shard(start..end),
        });
        serde_json::to_string(&shard.map_err(refused)?).map_err(refused)
    }

    fn merge(&self, py: Python<'_>, shards: Vec<String>) -> PyResult<Rendered> {
        let job = &self.jobs[0];
        py.detach(|| {
            let read = shards.iter().map(|text| serde_json::from_str(text));
            let shards: Vec<Shard> = read.collect::<Result<_, _>>().map_err(refused)?;
            match &self.kind {
                Kind::Simulation(simulation, surveyor) => match simulation.merge(&shards) {
                    Ok(odds) => render_odds(job, &odds, surveyor.as_ref()),
                    Err(error) => Err(job.explain_shards(error)),
                },
                Kind::Sweep(sweep) => self.render(sweep.merge(&shards)),
                Kind::Comparison(comparison) => self.render(comparison.merge(&shards)),
                Kind::Sensitivity(sensitivity) => self.render(sensitivity.merge(&shards)),
            }
        })
    }
}

impl Work {
    fn render<T>(&self, result: Result<T, BalanceError>) -> PyResult<Rendered>
    where
        for<'a> Report<'a>: From<&'a T>,
    {
        let result = result.map_err(|error| explain(&self.jobs, &error))?;
        render(&Report::from(&result))
    }

    fn new(jobs: Vec<Job>, kind: Result<Kind, BalanceError>) -> PyResult<Self> {
        let kind = kind.map_err(|error| explain(&jobs, &error))?;
        Ok(Self { kind, jobs })
    }
}

fn render_odds(job: &Job, odds: &Odds, surveyor: Option<&Surveyor>) -> PyResult<Rendered> {
    let (quest, orders) = (job.scenario.quest(), &job.request.orders);
    let survey = (surveyor.filter(|_| !odds.partial)).map(|it| it.clone().at_most(odds.runs).run());
    let survey: Option<Findings> = (survey.transpose()).map_err(|it| job.fault(orders, &it))?;
    let report = Report::from(odds).play_command(job.request.play_command(quest, orders));
    render(&survey.iter().fold(report, |all, it| all.survey(quest, it)))
}

#[pyfunction]
pub fn simulation(
    py: Python<'_>,
    asked: Asked,
    seed: u64,
    runs: Option<u64>,
    precision: Option<f64>,
    survey: bool,
    progress: &Progress,
) -> PyResult<Work> {
    py.detach(|| {
        let job = Job::new(asked.request()?)?;
        let unsolved = job.request.players(&job.scenario).map_err(bad_request)?;
        let solver = progress.solver(job.request.effort.solver(&job.scenario));
        let players = solver.solve_for(&unsolved).map_err(explored_fault)?;
        let surveyor = survey.then(|| progress.surveyor(&job.scenario, seed, &players));
        let mut simulation = Simulation::new(&job.scenario, seed).player(players);
        simulation = runs.into_iter().fold(simulation, Simulation::runs);
        simulation = precision
            .into_iter()
            .fold(simulation, Simulation::precision);
        simulation = (progress.threads.into_iter()).fold(simulation, Simulation::threads);
        let kind = Kind::Simulation(simulation.progress(&progress.count("games")), surveyor);
        Work::new(vec![job], Ok(kind))
    })
}

#[pyfunction]
pub fn sweep(
    py: Python<'_>,
    asked: Asked,
    seed: u64,
    runs: Option<u64>,
    vary: Vec<String>,
    progress: &Progress,
) -> PyResult<Work> {
    py.detach(|| {
        let variations = vary.iter().map(|text| variation(text));
        let variations: Vec<_> = variations.collect::<PyResult<_>>()?;
        let job = Job::new(asked.measuring_request()?)?;
        let sweep = Sweep::new(&job.bench(seed, progress)?, &variations);
        let sized = |sweep| Kind::Sweep(runs.into_iter().fold(sweep, Sweep::runs));
        Work::new(vec![job], sweep.map(sized))
    })
}

#[pyfunction]
pub fn comparison(
    py: Python<'_>,
    asked: Asked,
    seed: u64,
    runs: Option<u64>,
    others: Vec<(String, String, Pairs)>,
    versus: Vec<Pairs>,
    progress: &Progress,
) -> PyResult<Work> {
    py.detach(|| {
        let file = |(name, text, _): &(String, String, _)| QuestFile::new(name, text);
        let files = Vec::from_iter(others.iter().map(file));
        let versus = Vec::from_iter(versus.iter().map(|changes| settings(changes)));
        let variants = asked.measuring_request()?.variants(&files, &versus);
        let mut variants = variants.map_err(bad_request)?;
        for (variant, (.., own)) in variants[1..].iter_mut().zip(&others) {
            variant.settings = settings(own);
        }
        let jobs: Vec<_> = variants
            .into_iter()
            .map(Job::new)
            .collect::<PyResult<_>>()?;
        let benches = jobs.iter().map(|job| job.bench(seed, progress));
        let mut benches: Vec<_> = benches.collect::<PyResult<_>>()?;
        // A comparison counts all of its games on its first bench.
        benches[0] = benches[0].clone().progress(&progress.count("games"));
        let comparison = Comparison::new(&benches);
        let sized = |it| Kind::Comparison(runs.into_iter().fold(it, Comparison::runs));
        Work::new(jobs, comparison.map(sized))
    })
}

#[pyfunction]
pub fn sensitivity(
    py: Python<'_>,
    asked: Asked,
    seed: u64,
    runs: Option<u64>,
    names: Vec<String>,
    step: f64,
    progress: &Progress,
) -> PyResult<Work> {
    py.detach(|| {
        let job = Job::new(asked.measuring_request()?)?;
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let sensitivity = Sensitivity::new(&job.bench(seed, progress)?, &names, step);
        let sized = |it| Kind::Sensitivity(runs.into_iter().fold(it, Sensitivity::runs));
        Work::new(vec![job], sensitivity.map(sized))
    })
}

pub fn variation(text: &str) -> PyResult<Variation> {
    let name = text.split('=').next().unwrap_or(text);
    (text.parse()).map_err(|error| refused(format!("cannot vary `{name}`: {error}")))
}
