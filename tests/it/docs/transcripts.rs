//! Follows a page as its reader would: edits the quest, types the commands, and compares.
//!
//! In a `console` block `$ ` starts a command, `> ` is typed at a prompt, and `...` stands for any
//! lines. A `toml` block is added to the end of the quest, and a `diff` block is applied to it.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

use super::page::{Block, Page};

const QUEST: &str = "cave.toml";
const RUNS: &str = "20000";
/// In percentage points: over four standard errors of a share of `RUNS`.
const TOLERANCE: f64 = 1.5;

#[test]
fn the_tutorial_can_be_followed() {
    let folder = follow(&Page::read("docs/tutorial.md"));
    let checked = run(&["check", QUEST], "", folder.path());
    assert!(checked.contains("no faults, 0 warnings"), "{checked}");
}

#[test]
fn the_commands_print_what_their_page_shows() {
    follow(&Page::read("docs/commands.md"));
}

#[test]
fn the_heat_maps_are_as_their_page_shows() {
    follow(&Page::read("docs/reports.md"));
}

#[test]
fn the_solver_prints_what_its_page_shows() {
    follow(&Page::read("docs/solving.md"));
}

fn follow(page: &Page) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let quest = folder.path().join(QUEST);
    let edit = |change: &dyn Fn(String) -> String| {
        fs::write(&quest, change(fs::read_to_string(&quest).unwrap())).unwrap();
    };
    for block in page.blocks() {
        match block.language.as_str() {
            "console" => replay(&block, folder.path()),
            "toml" => edit(&|text| format!("{text}\n{}", block.text)),
            "diff" => edit(&|text| patched(&text, &block)),
            _ => {}
        }
    }
    folder
}

fn patched(text: &str, diff: &Block) -> String {
    let without = |mark| -> String {
        let kept = diff.text.lines().filter(|line| !line.starts_with(mark));
        kept.flat_map(|line| [&line[1..], "\n"]).collect()
    };
    let (old, new) = (without('+'), without('-'));
    assert_eq!(text.matches(&old).count(), 1, "{}: {old}", diff.place);
    text.replace(&old, &new)
}

fn replay(block: &Block, folder: &Path) {
    let (command, shown) = block.text.split_once('\n').unwrap();
    let command = command.strip_prefix("$ gridquest ").unwrap();
    let mut arguments = Vec::from_iter(command.split(' '));
    let is_sampled = arguments[0] == "simulate";
    if matches!(arguments[0], "play" | "simulate") && !arguments.contains(&"--seed") {
        arguments.extend(["--seed", "1"]);
    }
    if is_sampled && !arguments.contains(&"--runs") && !arguments.contains(&"--precision") {
        arguments.extend(["--runs", RUNS]);
    }
    let typed = shown.lines().filter_map(|line| line.strip_prefix("> "));
    let typed: String = typed.flat_map(|line| [line, "\n"]).collect();
    let output = run(&arguments, &typed, folder);
    let [shown, printed] = [shown, &output].map(|text| Vec::from_iter(text.trim_end().lines()));
    let same = if is_sampled { is_close } else { str::eq };
    let agrees = fits(&shown, &printed, same);
    assert!(agrees, "{} does not show:\n{output}", block.place);
}

/// All that the command writes.
pub fn run(arguments: &[&str], input: &str, folder: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridquest"));
    command.args(arguments).current_dir(folder);
    let output = command.write_stdin(input).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn fits(shown: &[&str], printed: &[&str], same: fn(&str, &str) -> bool) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|gap| fits(rest, &printed[gap..], same)),
        ([a, shown @ ..], [b, printed @ ..]) => same(a, b) && fits(shown, printed, same),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// Whether two lines of odds agree, but for luck. Whole numbers, such as seeds, are all luck.
fn is_close(shown: &str, printed: &str) -> bool {
    let figure = |word: &str| word.replace([',', '%'], "").parse::<f64>().ok();
    let agree = |(a, b): (&str, &str)| match (figure(a), figure(b)) {
        (Some(x), Some(y)) if a.ends_with('%') => (x - y).abs() < TOLERANCE,
        (Some(x), Some(y)) if a.contains('.') => (x - y).abs() < 0.05 * x.abs(),
        (Some(_), Some(_)) => true,
        _ => a == b,
    };
    let (shown, printed) = (shown.split_whitespace(), printed.split_whitespace());
    shown.clone().count() == printed.clone().count() && shown.zip(printed).all(agree)
}
