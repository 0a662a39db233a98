//! Who is where, and the walks between squares. These are indexes: none ever changes an answer.

mod board;
mod cell;
mod crowd;
mod detours;
mod locator;
mod masks;
mod members;
mod question;
mod route_cache;
mod search;
mod walks;

pub(super) use board::Board;
pub(super) use cell::Cell;
pub(super) use masks::{ByKind, Masks};
pub(super) use question::Question;
pub(super) use walks::{Goal, Walks};
