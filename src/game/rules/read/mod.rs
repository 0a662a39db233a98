//! Runs code. That may roll dice, but never changes the board.

mod groups;
mod interpreter;
mod messages;
mod offers;
mod places;
mod reader;
mod rolls;
mod sight;
mod tables;
mod tactics;
mod ties;
mod walks;

pub use messages::capitalised;
pub(crate) use reader::Reader;
