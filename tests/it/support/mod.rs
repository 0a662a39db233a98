//! What several tests share.

mod binary;
mod conformance;
mod exact;
mod quests;

pub use binary::{Ran, feed, gridquest};
pub use conformance::{conform, conform_with};
pub use exact::{Exact, chance_of, ratio};
pub use quests::{bundled, edited, load, quest};
