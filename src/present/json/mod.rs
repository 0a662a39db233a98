//! Results and games as JSON. Programs depend on these fields: add to them, and change none.

pub mod game;
mod odds;
mod parts;
mod plan;
mod report;
mod solution;
mod survey;
mod sweep;
mod tune;
