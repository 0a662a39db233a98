//! Why a record cannot be made or read.

use std::io;

use super::Record;
use crate::game::{DiscountError, OrderError};
use crate::quest::{LoadError, printable};

/// Why a record cannot be made or read. It displays with nothing that a terminal would obey.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// Reading it failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not begin as a record does.
    #[error("it is not a gridquest record")]
    NotARecord,
    /// It is larger than [`Record::MAX_BYTES`].
    #[error("it is larger than the limit of {} MiB", Record::MAX_BYTES >> 20)]
    TooLarge,
    /// A later version of gridquest wrote it.
    #[error(
        "it is in a newer format, version {version}, and this gridquest reads up to version {}",
        Record::VERSION
    )]
    #[non_exhaustive]
    Newer {
        /// The version of its format.
        version: u64,
    },
    /// Part of it is missing, malformed or impossible.
    #[error("it is damaged at line {line}: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// Its quest does not load.
    #[error("its quest does not load:\n{0}")]
    Quest(LoadError),
    /// Its quest does not allow its orders.
    #[error("its orders cannot be followed: {0}")]
    Orders(OrderError),
    /// Its discount is out of range.
    #[error("its discount cannot be used: {0}")]
    Discount(DiscountError),
}

impl RecordError {
    pub(super) fn damaged(line: usize, reason: &str) -> Self {
        let reason = excerpt(reason);
        Self::Damaged { line, reason }
    }
}

/// Words that may quote a record, made into one line of a sensible length that is safe to show.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 300;
    let mut characters = text.chars();
    let start = String::from_iter(characters.by_ref().take(LONGEST));
    let rest = characters.next().map_or("", |_| "...");
    printable(&start).replace(['\n', '\t'], " ") + rest
}
