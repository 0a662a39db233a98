//! How a game is shown at first.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Options {
    pub debug: bool,
    /// The pause after each turn that is watched.
    pub pace: Duration,
    /// Whether a game that has no file gets one in the user's data folder.
    pub autosaves: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            debug: false,
            pace: Duration::from_millis(600),
            autosaves: true,
        }
    }
}
