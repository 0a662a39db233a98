//! Results and games as JSON, text, CSV and HTML, exactly as the `gridquest` command writes them.
//!
//! | Feature | Gives |
//! |---|---|
//! | `json` | `Serialize` for a [`Report`], for each result, and for a game's `Position` and events |
//! | `text` | `Display` for a [`Report`] and a [`Hint`](crate::Hint); `HeatMaps`, the board and the `Narrator` |
//! | `csv` | `RunCsv` and `SweepCsv` |
//! | `html` | `Report::html` |
//!
//! ```
//! use gridquest::present::Report;
//! use gridquest::{QuestFile, Scenario, Simulation};
//!
//! let quest = QuestFile::bundled("starter")?.load()?;
//! let odds = Simulation::new(&Scenario::new(&quest), 7).runs(1000).run()?;
//! assert_eq!(serde_json::to_value(&odds)?["seed"], 7);
//!
//! let report = Report::from(&odds);
//! assert!(report.to_string().starts_with("The Troll's Gold: 1,000 runs, seed 7"));
//! assert!(report.html().starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The formats share their parts, so a build that lacks one leaves some of those unused.
#![cfg_attr(not(all(feature = "json", feature = "html")), allow(dead_code))]

mod bounds;
mod command_line;
#[cfg(feature = "csv")]
mod csv;
mod figures;
#[cfg(feature = "html")]
mod html;
#[cfg(feature = "json")]
mod json;
mod objective;
mod report;
#[cfg(feature = "text")]
mod text;

pub use bounds::bounds_in_words;
pub use command_line::CommandLine;
#[cfg(feature = "csv")]
pub use csv::{RunCsv, SweepCsv};
pub use figures::{change_figures, counted, reading_figures, rounded_outward, verdict_word};
#[cfg(feature = "json")]
pub use json::game::Position;
pub use report::Report;
#[cfg(feature = "text")]
pub use text::{
    board::{board, last_seen, legend, legend_groups, marked_board, roster, shown_stats, status},
    ending::{ending_in_words, result_in_words, reward_in_words, side_in_words},
    heat::HeatMaps,
    narrator::Narrator,
    position::{choice_in_words, square_in_words},
    step_log::{StepLog, Tone},
};
