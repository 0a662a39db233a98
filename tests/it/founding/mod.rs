//! The founding quests, and the commands that play and measure them.

#[cfg(feature = "cli")]
mod cli;
mod conformance;
mod hollow;
mod known_answers;
mod look;
mod middle_earth;
mod shared_luck;
mod worlds;
