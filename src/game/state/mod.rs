//! What a game is at one moment: plain data, and the ways to store it. Knows nothing of how rules run.

mod ground;
mod identity;
mod packing;
mod restore;
mod roster;
mod snapshot;
mod stats;
mod world;

pub(super) use restore::restore;
pub(super) use roster::{CROWD, Creature, Roster};
pub(super) use snapshot::{StoredMemory, StoredSighting};
pub(super) use stats::{StatRow, Stats};
pub(super) use world::{Phase, TurnLimit};

pub(crate) use packing::Packer;
pub(crate) use snapshot::{Hex, Pause, Real, Snapshot};
pub(crate) use world::World;

pub use identity::Identity;
