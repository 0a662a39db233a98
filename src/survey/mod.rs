//! Watches many games, and counts where and when things happen in them.

mod counts;
mod findings;
mod observer;
mod surveyor;

#[cfg(feature = "text")]
pub(crate) use findings::walls;
pub use findings::{CauseOfDeath, Findings, GameLengths, KindFindings};
pub use surveyor::Surveyor;
