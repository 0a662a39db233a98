//! Many games, stepped by action number, for reinforcement learning.
//!
//! An [`Environment`] says what to play and what to observe, and starts a [`Batch`]. An *episode*
//! is one run of a seed: with the same choices it is the game that [`Game`](crate::Game),
//! [`Simulation`](crate::Simulation) and the command play.
//!
//! ```
//! use gridquest::env::{Environment, Observation, Step};
//! use gridquest::{QuestFile, Scenario};
//!
//! let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
//! let environment = Environment::new(&scenario, 1).observation(Observation::Number);
//! let mut batch = environment.games(8).start()?;
//! let (mut squares, mut steps, mut episodes) = ([0; 8], [Step::default(); 8], 0);
//! while episodes < 100 {
//!     batch.observe(&mut squares)?;
//!     let actions = squares.map(|square| if square % 4 == 3 { 2 } else { 1 });
//!     batch.step(&actions, &mut steps)?;
//!     for (game, step) in steps.iter().enumerate() {
//!         if step.terminated || step.truncated {
//!             batch.reset(game)?;
//!             episodes += 1;
//!         }
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod batch;
mod environment;
mod episode;
mod error;
mod features;
mod frame;
mod inspection;
mod integer;
mod lookout;
mod members;
mod observation;
mod planes;
mod vector;

pub use batch::Batch;
pub use environment::Environment;
pub use episode::Step;
pub use error::EnvError;
pub use features::Feature;
pub use integer::Integer;
pub use observation::Observation;
