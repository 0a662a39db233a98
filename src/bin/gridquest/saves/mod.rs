//! Keeps games in files, for every way of playing them.

mod file;
mod saver;
mod sitting;
pub mod store;

pub use file::draft_beside;
pub use sitting::Sitting;
