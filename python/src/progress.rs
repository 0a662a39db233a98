//! What Python's main thread knows of work that another is doing.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use gridquest::{Player, Scenario, Solver, Surveyor};
use pyo3::prelude::*;

/// How far some work has come, a way to stop it, and the threads that it may use.
#[pyclass(frozen, module = "gridquest._native")]
pub struct Progress {
    stop: Arc<AtomicBool>,
    /// What is being counted now, and its counts.
    stage: Mutex<(&'static str, gridquest::Progress)>,
    pub threads: Option<NonZero<usize>>,
}

#[pymethods]
impl Progress {
    #[new]
    fn new(threads: Option<NonZero<usize>>) -> Self {
        let (stop, stage) = Default::default();
        Self {
            stop,
            stage,
            threads,
        }
    }

    /// What is counted, how many are done, and how many are expected in all.
    fn counts(&self) -> (&'static str, u64, u64) {
        let (unit, counts) = &*self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        (unit, counts.done(), counts.expected())
    }

    fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Progress {
    /// Begins to show counts of `unit`, from 0.
    pub fn count(&self, unit: &'static str) -> gridquest::Progress {
        let counts = gridquest::Progress::stopped_by(Arc::clone(&self.stop));
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (unit, counts.clone());
        counts
    }

    pub fn solver(&self, solver: Solver) -> Solver {
        (self.threads.into_iter()).fold(solver.progress(&self.count("states")), Solver::threads)
    }

    pub fn surveyor(&self, scenario: &Scenario, seed: u64, players: &Player) -> Surveyor {
        let surveyor = Surveyor::new(scenario, seed).player(players.clone());
        let surveyor = surveyor.progress(&self.count("games"));
        self.threads.into_iter().fold(surveyor, Surveyor::threads)
    }
}
