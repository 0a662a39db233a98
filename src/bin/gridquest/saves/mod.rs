//! Keeps games in files, for every way of playing them.

mod file;
mod saver;
mod sitting;
pub mod store;

pub use sitting::Sitting;
