//! The value of each action in a position.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

use crate::errors::{explored_fault, refused};
use crate::game::Game;
use crate::request::{Asked, Job};
use crate::searches::fixed_opponent;

/// An action's name, and its lower and upper bound.
type Value = (String, f64, f64);

/// It keeps what it has explored from one question to the next.
#[pyclass(frozen, module = "gridquest._native")]
pub struct Advisor {
    inner: Mutex<gridquest::Advisor>,
    job: Job,
}

#[pymethods]
impl Advisor {
    #[new]
    fn new(asked: Asked) -> PyResult<Self> {
        let job = Job::new(asked.request()?)?;
        let advisor = gridquest::Advisor::new(&job.scenario).objective(job.request.aim());
        let advisor = (fixed_opponent(&job)?.iter()).fold(advisor, gridquest::Advisor::opponent);
        let inner = Mutex::new(advisor);
        Ok(Self { inner, job })
    }

    /// Does a slice of work. It gives the values, the best first, and whether they are final.
    fn advise(&self, py: Python<'_>, game: &Game) -> PyResult<(Vec<Value>, bool)> {
        let (text, game) = (
            game.recording.record().setup().quest.text(),
            game.recording.game(),
        );
        let (played, solved) = (game.scenario(), &self.job.scenario);
        if text != self.job.request.quest.text()
            || played.quest().settings() != solved.quest().settings()
            || played.orders() != solved.orders()
        {
            return Err(refused(
                "this solution is for another quest, or for other settings or orders",
            ));
        }
        py.detach(|| {
            let mut advisor = self.inner.lock().unwrap_or_else(PoisonError::into_inner);
            let hint = advisor.advise(game).map_err(explored_fault)?;
            let values = hint.options.into_iter();
            let values = values.map(|advice| (advice.action, advice.lower, advice.upper));
            Ok((values.collect(), hint.is_final))
        })
    }
}
