//! Two sides, in line mode and for bots.

use serde_json::{Value, json};

use super::{DUEL, Table, assert_has, duel_in_the_dark};

fn column(lines: &[Value], field: &str) -> Value {
    lines.iter().map(|line| line[field].clone()).collect()
}

#[test]
fn a_person_plays_the_opponents_script_and_is_told_who_won() {
    let text = Table::with(DUEL).play("", "south\nclub\nnorth\n").success();
    assert_has(
        &text,
        &[
            "(seed 1, person against script)",
            "Turn 2: Ann to act, for the player",
            "Bob chooses: club ann.",
            "`club` is not on the menu.",
            "A win for the opponent (Bob) after 2 turns: clubbed.",
        ],
    );
    assert!(
        !text.contains("Bob to act") && !text.contains("(A) Club"),
        "{text}"
    );
}

#[test]
fn two_people_each_have_their_own_action_on_one_key() {
    let text = Table::with(DUEL)
        .play("--opponent person", "a\na\na\n")
        .success();
    let menus = text
        .lines()
        .filter(|line| line.contains(" to act") || line.to_lowercase().contains("(a)"));
    assert_eq!(
        Vec::from_iter(menus)[..4],
        [
            "Turn 1: Ann to act, for the player",
            "St(a)b",
            "Turn 1: Bob to act, for the opponent",
            "(A) Club",
        ]
    );
    assert_has(
        &text,
        &["A win for the player (Ann) after 2 turns: stabbed."],
    );
}

#[test]
fn a_bot_is_told_its_side_and_hears_only_of_its_own_choices() {
    let table = Table::with(DUEL);
    let sides = |flags: &str, input| {
        let lines = table.play(&format!("--json {flags}"), input).json_lines();
        (
            column(&lines, "side"),
            lines.last().unwrap()["winner"].clone(),
        )
    };
    let (first, second) = ("player", "opponent");
    assert_eq!(
        sides("", "stab bob\nstab bob\n"),
        (json!([first, first, null]), json!(first))
    );
    assert_eq!(
        sides("--opponent person", "south\nclub ann\nnorth\nclub ann\n"),
        (json!([first, second, first, second, null]), json!(second))
    );
    assert_eq!(
        sides("--player random --opponent person", "").0,
        json!([second])
    );
}

#[test]
fn a_record_keeps_who_steers_the_second_side() {
    let table = Table::with(DUEL);
    table
        .play("--opponent person --save game", "south\n")
        .success();
    let refusal = table
        .run("play --resume game --opponent random", "")
        .refusal();
    assert_has(&refusal, &["`person` as its opponent"]);
    let text = table.run("play --resume game", "a\nnorth\na\n").success();
    assert_has(
        &text,
        &[
            "Turn 1: Bob to act, for the opponent",
            "A win for the opponent",
        ],
    );
    let replayed = table.run("replay game", "").success();
    assert_has(
        &replayed,
        &["Ann chooses: south.", "A win for the opponent"],
    );
}

#[test]
fn each_side_in_the_dark_has_its_own_board_and_events() {
    let table = Table::with(&duel_in_the_dark());
    let lines = table
        .play("--json --opponent person", "south\nnorth\n")
        .json_lines();
    assert_eq!(
        column(&lines, "board"),
        json!([
            ["A.   ", ".    ", "     "],
            ["     ", "    .", "   .<"],
            ["..   ", "A.   ", ".    "],
        ])
    );
    let told = |line: usize| lines[line]["events"].to_string();
    assert!(!told(1).contains("ann") && !told(2).contains("bob"));
    assert_has(&told(2), &[r#""action":"south""#]);
}

#[test]
fn thin_walls_and_a_facing_are_drawn() {
    let table = Table::with(DUEL);
    let text = table.play("", "").success();
    assert_has(
        &text,
        &["^>v< Bob", "A .|. . .\n. . . . .\n    -\n. . . . <\n"],
    );
    let line = &table.play("--json", "").json_lines()[0];
    assert_eq!(
        line["walls"],
        json!([{"row": 0, "col": 1, "side": "east"}, {"row": 1, "col": 2, "side": "south"}])
    );
    assert_eq!(line["creatures"][1]["facing"], "west");
}
