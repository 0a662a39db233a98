//! Balances a quest: its odds over ranges of settings, the setting that gives wanted odds, which of
//! several variants is better, and which settings matter most.

mod comparison;
mod error;
mod nudge;
mod number;
mod search;
mod sensitivity;
mod shards;
mod sizing;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;
mod tuning;
mod value_range;
mod variants;
mod variation;
mod workbench;

pub use comparison::{Comparison, ComparisonOdds, VariantOdds};
pub use error::BalanceError;
pub use sensitivity::{Sensitivity, SettingEffect, SettingEffects, Skipped};
pub use sweep::{Sweep, SweepAxis, SweepOdds, SweepPoint};
pub use trial::{Reach, Trend, Trial};
pub use tuning::{Tuned, Tuning};
pub use variation::Variation;
pub use workbench::Workbench;
