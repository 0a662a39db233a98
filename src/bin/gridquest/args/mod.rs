//! The arguments that several commands share. Each command's own are in its file, in `commands`.

mod best;
mod game;
mod objective;
mod players;
pub mod values;

pub use game::{GameArgs, QuestArgs, ThreadArgs, draw_seed, refusal};
pub use objective::ObjectiveArgs;
