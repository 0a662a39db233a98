//! Measures a quest's odds by playing it many times.

#[cfg(test)]
pub(crate) mod audit;
mod basis;
pub(crate) mod crew;
mod estimate;
pub(crate) mod paired;
mod progress;
mod simulation;
mod summary;
mod tally;

pub(crate) use basis::Basis;
pub use estimate::{Estimate, Mean};
pub use paired::Difference;
pub use progress::Progress;
pub use simulation::Simulation;
pub use summary::{Measure, Odds, Outcome};
