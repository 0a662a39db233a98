//! Optional short cuts, for games that nobody watches. Without them every game is the same, down to
//! its count of work.

mod batched_moves;
mod move_table;
mod probe;
mod short_cuts;
mod spawns;

pub(super) use short_cuts::{Fast, ShortCuts};
