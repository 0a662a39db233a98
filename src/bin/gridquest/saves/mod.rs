//! Keeps games in files, for every way of playing them.

mod file;
mod open_game;
mod players;
mod saver;
pub mod store;

pub use file::draft_beside;
pub use open_game::OpenGame;
