//! Results as one HTML page that needs no network and no script.
//!
//! Rust works out what a page holds, and the templates, which escape all text, write its markup.

mod axis;
mod charts;
mod figure;
mod file;
mod maps;
mod page;
pub mod plan;
pub mod simulation;
mod survey;
pub mod sweep;

pub use file::{ReportArgs, write_and_print};
