//! Balances a quest: its odds over ranges of settings, and the setting that gives wanted odds.

mod error;
mod number;
mod search;
mod shards;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;
mod tuning;
mod value_range;
mod variation;
mod workbench;

pub use error::BalanceError;
pub use sweep::{Sweep, SweepAxis, SweepOdds, SweepPoint};
pub use trial::{Reach, Trend, Trial};
pub use tuning::{Tuned, Tuning};
pub use variation::Variation;
pub use workbench::Workbench;
