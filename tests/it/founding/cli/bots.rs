//! `play --json`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{run, typing};
use crate::support::gridquest;

fn creature<'a>(line: &'a Value, id: &str) -> &'a Value {
    let mut creatures = line["creatures"].as_array().unwrap().iter();
    creatures.find(|creature| creature["id"] == id).unwrap()
}

#[test]
fn a_line_is_written_for_each_choice() {
    let lines = typing("play middle-earth --json", "south-east\nwait\n").json_lines();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["turn"])),
        [1, 2, 3]
    );
    assert_eq!(
        lines[0]["actions"],
        json!(["east", "south-east", "south", "wait"])
    );
    let frodo = json!({
        "id": "frodo", "kind": "frodo", "row": 2, "col": 2, "stats": { "health": 20, "hidden": 0 },
    });
    assert_eq!(creature(&lines[1], "frodo"), &frodo);
    let chose = json!({ "type": "chose", "who": "frodo", "action": "south-east" });
    assert_eq!(lines[1]["events"][0], chose);
    assert!(
        lines
            .iter()
            .all(|line| line.get("outcome") == Some(&Value::Null))
    );
}

#[test]
fn a_name_that_is_not_offered_gets_the_same_line_with_an_error() {
    let line = "play middle-earth --json --seed 4";
    let clean = typing(line, "wait\n").json_lines();
    let mut lines = typing(line, "north\ndance\n\nwait\n").json_lines();
    assert_eq!(lines.pop().as_ref(), clean.last());
    assert_eq!(lines.len(), 4);
    for refused in &mut lines[1..] {
        let error = refused.as_object_mut().unwrap().remove("error");
        assert!(error.is_some_and(|error| error.is_string()));
        assert_eq!(refused, &clean[0]);
    }
}

#[test]
fn a_quest_without_a_player_gets_a_line_for_each_turn() {
    let lines = run("play dragons-hollow --json --seed 4").json_lines();
    let (last, rest) = lines.split_last().unwrap();
    for (line, turn) in lines.iter().zip(1..) {
        assert_eq!(
            (&line["turn"], &line["actions"]),
            (&json!(turn), &json!([]))
        );
    }
    assert!(rest.iter().all(|line| line["outcome"].is_null()));
    let result = format!(
        "{} turns: {}.\n",
        lines.len(),
        last["outcome"].as_str().unwrap()
    );
    assert!(
        run("play dragons-hollow --seed 4")
            .success()
            .ends_with(&result)
    );
}

#[test]
fn a_bot_that_repeats_the_scripts_choices_gets_the_scripts_game() {
    let line = "play middle-earth --json --seed 4 --run 7";
    let scripted = run(&format!("{line} --player script")).json_lines();
    let choices = scripted[1..]
        .iter()
        .map(|line| line["events"][0]["action"].as_str().unwrap());
    let input = Vec::from_iter(choices).join("\n");
    assert_eq!(typing(line, &input).json_lines(), scripted);
}

#[test]
fn each_line_arrives_before_its_answer_is_awaited() {
    let mut command = gridquest(&["play", "middle-earth", "--json", "--max-turns", "5"]);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = piped.spawn().unwrap();
    let mut answers = game.stdin.take().unwrap();
    let mut last = Value::Null;
    for line in BufReader::new(game.stdout.take().unwrap()).lines() {
        last = serde_json::from_str(&line.unwrap()).unwrap();
        if last["outcome"].is_null() {
            writeln!(answers, "wait").unwrap();
        }
    }
    assert!(game.wait().unwrap().success());
    assert_eq!(last["outcome"], "out-of-turns");
    assert_eq!((&last["turn"], &last["actions"]), (&json!(5), &json!([])));
}

#[test]
fn rolls_are_reported_only_in_debug_mode() {
    let has_rolls = |line| run(line).success().contains(r#""type":"rolled""#);
    assert!(has_rolls("play dragons-hollow --json --debug"));
    assert!(!has_rolls("play dragons-hollow --json"));
}
