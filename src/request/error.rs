//! Why a request cannot be followed.

use crate::game::OrderError;
use crate::quest::{LoadError, Side, printable};
use crate::solve::SolveError;

/// Why a [`Request`](crate::Request) cannot be followed. It displays in the command's words.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The quest does not load.
    #[error(transparent)]
    Quest(#[from] LoadError),
    /// A reinforcement cannot be sent.
    #[error(transparent)]
    Orders(#[from] OrderError),
    /// Solving for the best player met a fault.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The script was asked for, on a side that has none.
    #[error(
        "{} has no script: use --{side} random, or add a `script` under [{side}]",
        if *.0 == Side::Player { "this quest" } else { "the opponent" },
        side = .0.name()
    )]
    NoScript(Side),
    /// `within` or `states` is given, but the best player steers neither side.
    #[error("--within and --states go with --player best")]
    NeedsBest,
    /// `search` is given an effort, but steers neither side.
    #[error("--search-effort goes with --player search")]
    NeedsSearch,
    /// A name or a number is not one of those allowed.
    #[error("{0}")]
    Refused(String),
}

impl RequestError {
    /// For a reason that may quote the user's text.
    pub(super) fn refused(reason: impl ToString) -> Self {
        Self::Refused(printable(&reason.to_string()))
    }
}

pub(super) const MOST_TURNS: u32 = 1_000_000_000;

pub(super) fn check_range(what: &str, number: Option<u64>, most: u64) -> Result<(), RequestError> {
    match number {
        Some(number) if !(1..=most).contains(&number) => Err(RequestError::refused(format!(
            "{what} must be from 1 to {most}, but this is {number}"
        ))),
        _ => Ok(()),
    }
}
