//! The page of commands names everything that the program takes and writes.

use std::collections::BTreeSet;
use std::path::Path;

use gridquest::QuestFile;
use serde_json::Value;

use super::page::Page;
use super::transcripts;

fn run(command: &str, input: &str) -> String {
    transcripts::run(&Vec::from_iter(command.split(' ')), input, Path::new("."))
}

fn assert_documented(phrases: impl IntoIterator<Item = String>) {
    let page = Page::read("docs/commands.md");
    let mut phrases = BTreeSet::from_iter(phrases);
    assert!(!phrases.is_empty());
    phrases.retain(|phrase| !page.text().contains(phrase));
    assert!(phrases.is_empty(), "the page lacks {phrases:?}");
}

#[test]
fn every_command_and_flag_is_documented() {
    let help = run("--help", "");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    let mut phrases = Vec::new();
    for command in commands.filter(|&command| command != "help") {
        phrases.push(format!("`gridquest {command}"));
        let help = run(&format!("{command} --help"), "");
        let words = help.lines().filter_map(|l| l.split_whitespace().next());
        let flags = words.filter(|word| word.starts_with("--"));
        phrases.extend(flags.map(|flag| format!("`{flag}")));
    }
    assert_documented(phrases);
}

#[test]
fn every_json_field_and_event_is_documented() {
    let mut lines = run(
        "simulate dragons-hollow --json --seed 1 --runs 50 --send 2,0,8",
        "",
    );
    lines += &run("play starter --json --seed 1", "no such action\n");
    for quest in QuestFile::bundled_names() {
        let mut command = format!("play {quest} --json --debug --seed 1 --max-turns 40");
        if QuestFile::bundled(quest)
            .unwrap()
            .load()
            .unwrap()
            .has_player()
        {
            command += " --player random";
        }
        lines += &run(&command, "");
    }
    let mut names = Vec::new();
    for line in lines.lines() {
        add_fields(&serde_json::from_str(line).unwrap(), &mut names);
    }
    assert_documented(names.iter().map(|name| format!("`{name}`")));
}

/// Adds the names of fields and the types of events, but no name that a quest chooses.
fn add_fields(value: &Value, names: &mut Vec<String>) {
    for item in value.as_array().into_iter().flatten() {
        add_fields(item, names);
    }
    for (field, inner) in value.as_object().into_iter().flatten() {
        names.push(field.clone());
        match (field.as_str(), inner) {
            ("type", Value::String(event)) => names.push(event.clone()),
            ("stats" | "counters" | "outcomes" | "measures", Value::Object(named)) => {
                named.values().for_each(|value| add_fields(value, names));
            }
            _ => add_fields(inner, names),
        }
    }
}
