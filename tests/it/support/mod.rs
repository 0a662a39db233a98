//! What several tests share.

mod binary;
mod conformance;
mod exact;
mod generator;
mod properties;
mod quests;
mod streams;
mod tables;
mod vocabulary;

pub use binary::{Ran, feed, gridquest};
pub use conformance::{compare_watched_and_unwatched, conform, conform_with};
pub use exact::{Exact, chance_of, ratio};
pub use generator::{RandomQuest, Size};
pub use properties::seeded;
pub use quests::{bundled, edited, load, quest};
pub use streams::StreamCheck;
pub use tables::{lay_over, parse_toml, write_toml};
pub use vocabulary::{functions, unused_words};
