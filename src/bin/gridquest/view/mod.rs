//! Games and odds as text and as JSON. Nothing here changes a game.

pub mod board;
mod heat;
pub mod hint;
pub mod json;
pub mod line;
pub mod menu;
pub mod narrator;
pub mod odds;
pub mod plan;
pub mod scale;
pub mod setup;
pub mod sketch;
pub mod solution;
pub mod survey;
pub mod sweep;
pub mod sweep_csv;
pub mod table;
pub mod tune;

use gridquest::Player;
use indicatif::HumanCount;

/// The end of a heading, such as `, script player`. It is empty if nobody but a person chooses.
fn player_note(player: Option<&Player>) -> String {
    player.map_or_else(String::new, |player| format!(", {player} player"))
}

/// Such as `1 run` or `2,000 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", HumanCount(count))
}
