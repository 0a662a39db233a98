//! What is written to standard output, outside the full screen. Nothing here changes a game.

pub mod heat;
pub mod line;
pub mod menu;
pub mod phrases;
pub mod report;
