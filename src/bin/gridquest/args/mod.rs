//! The arguments that several commands share. Each command's own are in its file, in `commands`.

mod best;
mod game;
mod objective;
pub mod values;

pub use best::BestArgs;
pub use game::{GameArgs, QuestArgs, ThreadArgs, draw_seed, find_quest};
