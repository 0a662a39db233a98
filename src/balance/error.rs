//! What can go wrong on a workbench.

use crate::game::Fault;
use crate::odds::ShardError;
use crate::quest::{LoadError, Setting, printable};
use crate::solve::SolveError;

/// Why work on a [`Workbench`](crate::Workbench) was refused, or could not be finished.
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
    /// Shards could not be merged.
    #[error(transparent)]
    Shard(#[from] ShardError),
    /// Something went wrong with a variant of a comparison, other than the first.
    #[error("in variant {}: {}", place + 1, error.without_place())]
    #[non_exhaustive]
    Variant {
        /// Its place among them, from 0.
        place: usize,
        /// What went wrong.
        error: Box<BalanceError>,
    },
}

impl BalanceError {
    pub(super) fn fault(varied: &[Setting], fault: Fault) -> Self {
        let (settings, fault) = (varied.into(), fault.into());
        Self::Fault { settings, fault }
    }

    pub(super) fn in_variant(self, place: usize) -> Self {
        let error = self.into();
        Self::Variant { place, error }
    }

    pub(super) fn game_fault(&self) -> Option<&Fault> {
        match self {
            Self::Fault { fault, .. } => Some(fault),
            Self::Variant { error, .. } => error.game_fault(),
            _ => None,
        }
    }

    /// On one line, and without naming the `setting` that caused it.
    pub(super) fn in_short(&self, setting: &Setting) -> String {
        let message = match self {
            Self::Load { error, .. } => error.diagnostics()[0].message().into(),
            other => other.to_string(),
        };
        message.replace(&format!("in the setting `{setting}`: "), "")
    }

    fn without_place(&self) -> String {
        (self.game_fault()).map_or_else(|| self.to_string(), Fault::to_string)
    }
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
