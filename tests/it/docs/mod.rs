//! Runs the examples in the documentation.

mod commands;
mod page;
mod reference;
mod transcripts;
mod words;
mod yard;
