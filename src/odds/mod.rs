//! Measures a quest's odds by playing it many times, and holds what all long work shares.

#[cfg(test)]
pub(crate) mod audit;
mod basis;
pub(crate) mod batch;
mod estimate;
pub(crate) mod job_pool;
pub(crate) mod measured;
pub(crate) mod paired;
mod progress;
pub(crate) mod series;
pub(crate) mod shard;
mod simulation;
mod summary;
pub(crate) mod tally;
pub(crate) mod task;

pub(crate) use basis::Basis;
pub use estimate::{Estimate, Mean};
pub use paired::Difference;
pub use progress::Progress;
pub use shard::{Shard, ShardError};
pub use simulation::Simulation;
pub use summary::{Measure, Odds, Outcome};
pub use task::Task;
