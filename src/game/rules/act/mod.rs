//! Carries out acts: the only code that changes a game's board.

mod births;
mod blows;
mod creatures;
mod decks;
mod effects;
mod endings;
mod engine;
mod fork;
mod moves;
mod opening;
mod order;
mod pace;
mod triggers;
mod turn;
mod walker;

pub(crate) use engine::Engine;
pub(crate) use opening::is_vacant;
pub(crate) use pace::Pace;
