//! Results as one HTML page that needs no network and no script.
//!
//! Rust works out what a page holds, and the templates, which escape all text, write its markup.

mod axis;
mod charts;
mod drawing;
mod figure;
mod maps;
mod page;
mod plan;
mod report;
mod simulation;
mod survey;
mod sweep;
