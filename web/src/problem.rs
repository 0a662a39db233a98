//! Why a call has no reply.

use std::error::Error;

use gridquest::{Fault, ShardError};
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Serialize)]
pub struct Problem {
    message: String,
    /// The run that shows it, if it is a fault in a game of the draft.
    run: Option<u64>,
}

impl Problem {
    pub fn new(message: impl ToString) -> Self {
        let (message, run) = (message.to_string(), None);
        Self { message, run }
    }

    /// For work whose games are those of the draft, and so can be shown.
    pub fn in_a_run(error: ShardError) -> Self {
        let run = match &error {
            ShardError::Fault(fault) => Some(Fault::run(fault)),
            _ => None,
        };
        Self {
            run,
            ..error.into()
        }
    }
}

impl<E: Error> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
