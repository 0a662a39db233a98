//! Balances a quest: its odds over ranges of settings, and the setting that gives wanted odds.

mod error;
mod judgement;
mod ladder;
mod number;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;
mod variation;
mod workbench;

pub use error::BalanceError;
pub use judgement::{Reach, Trend};
pub use sweep::{Sweep, SweepAxis, SweepOdds, SweepPoint};
pub use tuning::{Trial, Tuned, Tuning};
pub use variation::Variation;
pub use workbench::Workbench;
