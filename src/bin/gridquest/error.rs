//! The one error of the command's own.

/// Arguments that are each well formed, but cannot be followed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);
