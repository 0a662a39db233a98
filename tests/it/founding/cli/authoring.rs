//! `list`, `new`, `check`, `schema`, `completions` and `man`.

use std::fs;

use gridquest::QuestFile;
use tempfile::{TempDir, tempdir};

use super::{assert_mentions, run};
use crate::support::{Ran, edited, feed, gridquest};

const COMMANDS: [&str; 8] = [
    "list",
    "play",
    "simulate",
    "new",
    "check",
    "schema",
    "completions",
    "man",
];

fn run_in(folder: &TempDir, line: &str) -> Ran {
    let mut command = gridquest(&Vec::from_iter(line.split_whitespace()));
    command.current_dir(folder);
    feed(command, "")
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[test]
fn list_names_and_describes_every_bundled_quest() {
    let listed = run("list").success();
    let names = listed.lines().map(|line| line.split_once("  ").unwrap().0);
    assert_eq!(
        Vec::from_iter(names),
        Vec::from_iter(QuestFile::bundled_names())
    );
}

#[test]
fn new_writes_a_quest_on_which_each_suggested_command_works() {
    let folder = tempdir().unwrap();
    let advice = run_in(&folder, "new mine.toml").success();
    let suggested = advice
        .lines()
        .filter_map(|line| line.strip_prefix("  gridquest "));
    let expected = ["check mine.toml", "play mine.toml", "simulate mine.toml"];
    assert_eq!(Vec::from_iter(suggested), expected);
    for line in [
        "check mine.toml",
        "play mine.toml",
        "simulate mine.toml --runs 20",
    ] {
        assert!(!run_in(&folder, line).success().is_empty());
    }
}

#[test]
fn new_copies_a_bundled_quest_or_a_file() {
    let folder = tempdir().unwrap();
    run_in(&folder, "new first.toml --from middle-earth").success();
    run_in(&folder, "new second.toml --from first.toml").success();
    let original = QuestFile::bundled("middle-earth").unwrap();
    assert_eq!(read(&folder, "second.toml"), original.text());
}

#[test]
fn new_never_overwrites_and_leaves_nothing_when_it_fails() {
    let folder = folder_with("mine.toml", "a week's work");
    let refusal = run_in(&folder, "new mine.toml").refusal();
    assert_mentions(&refusal, &["mine.toml already exists"]);
    assert_eq!(read(&folder, "mine.toml"), "a week's work");

    let refusal = run_in(&folder, "new other.toml --from mordor").refusal();
    assert_mentions(&refusal, &["`mordor`", "middle-earth"]);
    assert_mentions(
        &run_in(&folder, "new no/such.toml").refusal(),
        &["cannot create"],
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_bundled_name_wins_over_a_file_unless_it_is_written_as_a_path() {
    let folder = tempdir().unwrap();
    let advice = run_in(&folder, "new middle-earth --from dragons-hollow").success();
    assert_mentions(&advice, &["gridquest play ./middle-earth"]);
    assert_mentions(
        &run_in(&folder, "check middle-earth").success(),
        &["Middle Earth:"],
    );
    assert_mentions(
        &run_in(&folder, "check ./middle-earth").success(),
        &["Dragon's Hollow:"],
    );
}

#[test]
fn check_passes_the_founding_quests_and_lists_their_settings() {
    for (quest, setting) in [
        ("dragons-hollow", "spawn_chance"),
        ("middle-earth", "frodo.health"),
    ] {
        let checked = run(&format!("check {quest}")).success();
        assert_mentions(&checked, &["no faults, 0 warnings", setting]);
    }
}

#[test]
fn check_points_to_the_line_of_a_fault() {
    let file = edited("dragons-hollow", &[("chase = \"foe\"", "chase = \"foes\"")]);
    let line = file
        .text()
        .lines()
        .position(|line| line.contains("foes"))
        .unwrap()
        + 1;
    let refusal = run_in(&folder_with("slip.toml", file.text()), "check slip.toml").refusal();
    assert_mentions(
        &refusal,
        &[&format!("slip.toml:{line}:"), "did you mean `foe`?"],
    );
}

#[test]
fn schema_is_a_json_schema_of_quest_files() {
    let schema = run("schema").json();
    assert_mentions(schema["$schema"].as_str().unwrap(), &["json-schema.org"]);
    assert!(schema["properties"]["creatures"].is_object());
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "zsh", "fish"] {
        assert_mentions(&run(&format!("completions {shell}")).success(), &COMMANDS);
    }
    assert_mentions(&run("completions cmd").refusal(), &["'cmd'", "bash"]);
}

#[test]
fn the_manual_has_a_section_for_every_command() {
    let page = run("man").success();
    assert_mentions(&page, &[".TH gridquest 1", r"\-\-precision", "EXIT STATUS"]);
    for command in COMMANDS {
        let heading = format!(".SH \"GRIDQUEST {}\"", command.to_uppercase());
        assert_mentions(&page, &[&heading, &format!("Usage: gridquest {command}")]);
    }
}
