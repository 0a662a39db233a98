//! What can be seen of a game: all of it, or as much as one side knows.

mod creatures;
mod offers;
mod perspectives;
mod viewpoint;
mod whole;

pub use creatures::{Creature, Stat};
pub use perspectives::Perspectives;
pub use viewpoint::{View, Visibility};
