//! Measures a quest's odds by playing it many times, and holds what all long work shares.

#[cfg(test)]
pub(crate) mod audit;
pub(crate) mod baseline;
pub(crate) mod basis;
pub(crate) mod batch;
pub(crate) mod counting;
mod distribution;
pub(crate) mod estimate;
mod histogram;
pub(crate) mod job_pool;
pub(crate) mod paired;
mod progress;
mod repeats;
mod run_result;
pub(crate) mod series;
pub(crate) mod shard;
mod simulation;
mod summary;
pub(crate) mod sums;
pub(crate) mod tally;
pub(crate) mod task;

pub(crate) use basis::Basis;
pub use distribution::{Bin, Distribution, Doubt};
pub use estimate::{Estimate, Mean, Reading};
pub use paired::{Difference, Differences};
pub use progress::Progress;
pub use run_result::RunResult;
pub use shard::{Shard, ShardError};
pub use simulation::Simulation;
pub use summary::{Measure, Odds, Outcome};
pub use task::Task;
