//! Results as one HTML page that needs no network and no script.
//!
//! Rust works out what a page holds, and the templates, which escape all text, write its markup.

mod axis;
mod charts;
mod comparison;
mod distribution;
mod drawing;
mod figure;
mod maps;
mod page;
mod palette;
mod plan;
mod prospects;
mod ranking;
mod report;
mod sensitivity;
mod simulation;
mod solution;
mod survey;
mod sweep;
mod sweep_curves;
mod sweep_grid;
