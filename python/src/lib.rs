//! `gridquest._native`: the library, for the package in `python/gridquest`, which gives it a Python
//! face. `_native.pyi` describes it.

mod advisor;
mod batch;
mod errors;
mod game;
mod picture;
mod progress;
mod quest;
mod request;
mod searches;
mod stepping;
mod work;

#[pyo3::pymodule]
mod _native {
    use gridquest::{Effort, Planner, Request, Sensitivity, Simulation, Solver, Workbench};

    #[pymodule_export]
    use crate::{
        advisor::Advisor,
        batch::Batch,
        game::Game,
        progress::Progress,
        quest::{bundled, describe, find},
        request::cautions,
        searches::{plan, solve, tune},
        work::{Work, comparison, sensitivity, simulation, sweep},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_TURNS: u32 = Request::MOST_TURNS;
    #[pymodule_export]
    const MOST_STATES: u64 = Effort::MOST_STATES;
    #[pymodule_export]
    const MOST_SEARCH_EFFORT: u64 = Effort::MOST_SEARCH;
    #[pymodule_export]
    const MOST_RUNS: u64 = Simulation::MOST_RUNS;
    #[pymodule_export]
    const MOST_VARIANT_RUNS: u64 = Workbench::MOST_RUNS;
    #[pymodule_export]
    const TIGHTEST_MARGIN: f64 = Simulation::TIGHTEST_MARGIN;
    #[pymodule_export]
    const MOST_ORDERS: usize = Planner::MOST_ORDERS;
    #[pymodule_export]
    const PLAN_EFFORTS: (u64, u64) = (Planner::LEAST_EFFORT, Planner::MOST_EFFORT);
    #[pymodule_export]
    const DEFAULT_STEP: f64 = Sensitivity::DEFAULT_STEP;
    #[pymodule_export]
    const LEAST_GAP: f64 = Solver::LEAST_GAP;
}
