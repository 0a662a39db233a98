//! What can go wrong in a sweep or a tuning.

use crate::game::Fault;
use crate::odds::ShardError;
use crate::quest::{LoadError, Setting, printable};
use crate::solve::SolveError;

/// Why a sweep or a tuning was refused, or could not be finished.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BalanceError {
    /// What was asked cannot be done, for this reason.
    #[error("{0}")]
    Refused(String),
    /// The quest does not load at some point.
    #[error("{error}")]
    #[non_exhaustive]
    Load {
        /// The varied settings of that point. There are none for the quest as written.
        settings: Vec<Setting>,
        /// The faults.
        error: LoadError,
    },
    /// A game had a fault at some point.
    #[error("{}: {fault}", place(settings))]
    #[non_exhaustive]
    Fault {
        /// The varied settings of that point. There are none for the quest as written.
        settings: Vec<Setting>,
        /// The fault, with the seed and the run that show it.
        fault: Box<Fault>,
    },
    /// Solving for the best player met a fault at some point.
    #[error("{}: {error}", place(settings))]
    #[non_exhaustive]
    Solve {
        /// The varied settings of that point. There are none for the quest as written.
        settings: Vec<Setting>,
        /// The fault.
        error: SolveError,
    },
    /// The shards of a sweep could not be merged.
    #[error(transparent)]
    Shard(#[from] ShardError),
}

/// Refuses a request, for a reason that may quote the user's text.
pub(super) fn refuse<T>(reason: impl AsRef<str>) -> Result<T, BalanceError> {
    Err(BalanceError::Refused(printable(reason.as_ref())))
}

/// Names a point, as in `with a=1 and b=2`.
pub(super) fn place(settings: &[Setting]) -> String {
    let settings = Vec::from_iter(settings.iter().map(Setting::to_string));
    match settings.is_empty() {
        true => "in the quest as written".into(),
        false => format!("with {}", settings.join(" and ")),
    }
}
