//! What each command does.

pub mod author;
mod bot;
pub mod compare;
mod job;
pub mod manual;
mod menu;
pub mod plan;
pub mod play;
pub mod replay;
mod report_file;
mod resume;
pub mod sensitivity;
pub mod simulate;
pub mod solve;
mod survey;
pub mod sweep;
pub mod tune;
mod workbench;
