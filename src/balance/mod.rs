//! Balances a quest: its odds over ranges of settings, and the setting that gives wanted odds.

mod error;
mod ladder;
mod number;
mod sweep;
mod variation;
mod workbench;

pub use error::BalanceError;
pub use sweep::{Axis, Point, Survey, Sweep};
pub use variation::Variation;
pub use workbench::Workbench;
