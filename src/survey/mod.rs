//! Watches many games, and counts where and when things happen in them.

mod findings;
mod ledger;
mod surveyor;
mod witness;

pub use findings::{CauseOfDeath, Findings, GameLengths, KindFindings};
pub use surveyor::Surveyor;
