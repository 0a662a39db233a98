//! Full-screen play through a real pseudo-terminal, and the library calls behind it.

mod colours;
#[cfg(unix)]
mod exits;
#[cfg(unix)]
mod games;
mod live_odds;
#[cfg(unix)]
mod pty;
mod sides;
mod sight;
mod turns;

use std::fs;

use crate::support::{Ran, feed, gridquest};

const CELLAR: &str = include_str!("quests/cellar.toml");
const DUEL: &str = include_str!("quests/duel.toml");

/// The duel, in which neither sees farther than one step.
fn duel_in_the_dark() -> String {
    let text = DUEL.replace("{ who = \"ann\" }", "{ who = 'ann', sight = 1 }");
    text.replace("{ who = \"bob\",", "{ who = 'bob', sight = 1,")
}

/// A folder that has a quest as `quest.toml`.
struct Table(tempfile::TempDir);

impl Table {
    fn with(quest: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("quest.toml"), quest).unwrap();
        Self(folder)
    }

    fn run(&self, words: &str, input: &str) -> Ran {
        let mut command = gridquest(&Vec::from_iter(words.split_whitespace()));
        command.current_dir(self.0.path());
        feed(command, input)
    }

    fn play(&self, flags: &str, input: &str) -> Ran {
        self.run(&format!("play quest.toml --seed 1 {flags}"), input)
    }
}

#[track_caller]
fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}
