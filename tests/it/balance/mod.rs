//! `sweep` and `tune`, on a quest whose odds are known in closed form.

mod interruptions;
mod refusals;
mod sheet;
mod sweep;
mod tune;

use std::process::Command;

use gridquest::{QuestFile, Workbench};
use tempfile::TempDir;

use crate::support::{Ran, feed, gridquest};

/// Two shots, each a hit with chance `aim`, and then a d20 that must not beat `skill + bonus`.
///
/// A win needs both hits, so its chance is `aim² (skill + bonus) / 20`. That of `one-hit` is
/// `2 aim (1 - aim)`. `spare` changes nothing, and a `divisor` of 0 is a fault.
const ARCHERY: &str = r#"
format = 1
title = "Archery"
map.rows = "@"
params = { aim = 0.5, skill = 20, bonus = 0, spare = 1, runs = 1 }
counters = { hits = 0, roll = 0, divisor = 1, shots = 0 }
measures = { misses = "hits - 2", any_hit = "hits > 0" }
endings = [
  { name = "prize", result = "win", if = "hits == 2 and roll <= skill" },
  { name = "one-hit", result = "loss", if = "hits == 1" },
  { name = "nothing", result = "loss", if = "shots > 0" },
]

[creatures.archer]
glyph = "@"
turn = [
  { chance = "aim", do = "hits += 1" },
  { chance = "aim", do = "hits += 1" },
  "roll = 1d20 - bonus",
  "shots = 2 / divisor",
]
"#;

fn bench(seed: u64) -> Workbench {
    Workbench::new(&QuestFile::new("archery.toml", ARCHERY), seed)
}

/// A command line, to be run in a folder that holds `archery.toml`.
fn command(line: &str) -> (Command, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("archery.toml"), ARCHERY).unwrap();
    let mut command = gridquest(&Vec::from_iter(line.split_whitespace()));
    command.current_dir(&folder);
    (command, folder)
}

fn run(line: &str) -> Ran {
    let (command, _folder) = command(line);
    feed(command, "")
}

#[track_caller]
fn assert_says(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
}
