//! Results and games as JSON. Programs depend on these fields: add to them, and change none.

mod comparison;
mod distribution;
pub mod game;
mod odds;
mod parts;
mod plan;
mod report;
mod sensitivity;
mod solution;
mod survey;
mod sweep;
mod tune;
