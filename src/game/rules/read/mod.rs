//! Runs code. That may roll dice, but never changes the board.

mod groups;
mod interpreter;
mod meeting;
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

pub(super) use meeting::Site;
pub use messages::capitalised;
pub(crate) use reader::Reader;
