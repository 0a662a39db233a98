//! What a side with limited sight sees, and what it remembers. No rule reads any of it.

mod eyes;
mod memory;
mod stored;
mod witness;

pub(crate) use eyes::Eyes;
pub(super) use memory::{Memories, Memory, Sighting};
pub(super) use witness::Witness;
pub(crate) use witness::is_kept_from;
