//! A game in progress. Knows no files, clock or terminal.
//!
//! Each of `state`, `space`, `rules` and `fast` uses only those before it. The files beside them
//! are below all four (`chance`, `ending`, `fault`, `interval`, `order`), just above `state`
//! (`event`, `sight`), or above all four.

mod actions;
mod branches;
pub(crate) mod chance;
mod cheats;
mod ending;
mod event;
mod explorer;
mod fast;
mod fault;
mod interval;
mod lookahead;
mod order;
mod pace;
mod play;
mod rules;
mod runner;
mod scenario;
pub(crate) mod sight;
mod space;
mod state;
mod stepper;
mod storage;
mod tiles;
mod view;
mod walking;

pub(crate) use event::Listener;
pub(crate) use explorer::{Explorer, Reply, Successor, Transition};
pub(crate) use fault::RawFault;
pub(crate) use interval::{Interval, sum_below};
pub(crate) use lookahead::{Chooser, Lookahead, Memory, Playout, Position};
pub(crate) use order::Arrival;
pub(crate) use rules::{Choice, Reader};
pub(crate) use runner::Runner;
pub(crate) use state::{Hex, Packer, Pause, Real, Snapshot, World};
pub(crate) use stepper::{SharedWalks, Stepper};

pub use actions::{Action, ActionError, Cheat, MenuItem};
pub use branches::Branch;
pub use ending::Ending;
pub use event::{Event, Identity, Observer, Roll};
pub use fault::Fault;
pub use order::{Order, OrderError};
pub use play::{Game, Status};
pub use rules::capitalised;
pub use scenario::{DiscountError, Scenario};
pub use storage::State;
pub use view::*;
