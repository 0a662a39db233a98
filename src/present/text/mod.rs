//! Results and games as plain text. The pages in `html` are made of the same tables and phrases.

pub mod board;
pub mod ending;
pub mod heading;
pub mod heat;
mod hint;
pub mod narrator;
pub mod odds;
pub mod plan;
mod report;
pub mod scale;
pub mod scaled_map;
mod solution;
pub mod survey;
pub mod sweep;
pub mod table;
mod tune;
