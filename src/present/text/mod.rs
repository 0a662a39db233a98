//! Results and games as plain text. The pages in `html` are made of the same tables and phrases.

pub(super) mod answer;
pub mod bars;
pub mod board;
pub mod comparison;
pub mod distribution;
pub mod ending;
pub mod heading;
pub mod heat;
mod hint;
mod missed_moves;
pub mod narrator;
pub mod odds;
pub mod plan;
pub mod position;
mod report;
pub mod scale;
pub mod scaled_map;
pub mod sensitivity;
pub(super) mod solution;
pub mod step_log;
pub mod survey;
pub mod sweep;
pub mod table;
mod tune;
