//! Distributions, `sweep`, `tune`, `compare` and `sensitivity`, on quests whose odds are known in closed form.

mod compare;
mod distributions;
mod interruptions;
mod objectives;
mod refusals;
mod sensitivity;
mod sheet;
mod sweep;
mod tags;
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

/// A quest of one square, with these lines.
fn small(lines: &str) -> QuestFile {
    let text = format!("format = 1\ntitle = 'Small'\nmap.rows = '.'\n{lines}");
    QuestFile::new("small.toml", &text)
}

/// Runs a command in a folder that also holds each of `files`.
fn run_with(files: &[QuestFile], line: &str) -> Ran {
    let (command, folder) = command(line);
    for file in files {
        std::fs::write(folder.path().join(file.name()), file.text()).unwrap();
    }
    feed(command, "")
}

/// Lines may have been broken anywhere.
#[track_caller]
fn assert_says(text: &str, phrase: &str) {
    let is_there = text.replace('\n', " ").contains(phrase);
    assert!(is_there, "no `{phrase}` in:\n{text}");
}
