//! The `gridquest` command, run as a user or a script would run it.

mod authoring;
mod bad_input;
mod bots;
mod interruptions;
mod menus;
mod simulate;
mod watching;

use crate::support::{Ran, feed, gridquest};

/// Runs a command line whose arguments hold no spaces, with `input` on its standard input.
fn typing(line: &str, input: &str) -> Ran {
    feed(gridquest(&Vec::from_iter(line.split_whitespace())), input)
}

fn run(line: &str) -> Ran {
    typing(line, "")
}

#[track_caller]
fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is missing from:\n{text}");
    }
}
