//! Measures a quest's odds by playing it many times.

mod estimate;
mod progress;
mod simulation;
mod summary;
mod tally;

pub use estimate::{Estimate, Mean};
pub use progress::Progress;
pub use simulation::Simulation;
pub use summary::{Measure, Odds, Outcome};
