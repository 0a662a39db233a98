//! Middle Earth in line mode: what is shown, and what can be typed.

use std::fs;

use super::{assert_mentions, typing};
use crate::founding::look::Place;
use crate::founding::middle_earth::{TETHERED, staged_file};
use crate::support::{feed, gridquest};

const BARE_MENU: &str = "\nGame options:\n(M)ove\n(Q)uit game\nAn empty line waits a turn.\n> ";
const CHEAT_MENU: &str = "
Cheat menu:
(D)eath of Frodo, game lost
(L)ose game, Gollum dies
(T)oggle debug mode
(W)in game
(Q)uit cheat menu
> ";

/// Frodo has room to step any way.
const IN_THE_OPEN: [(&str, Place); 1] = [("frodo", (8, 3))];
/// Frodo has Gollum on one side and the Nazgul on another.
const BETWEEN_BOTH: [(&str, Place); 2] = [("frodo", (10, 15)), ("gollum", (9, 15))];

/// All that is shown of a game with `cast` in place, in which these lines are typed.
fn staged(cast: &[(&str, Place)], settings: &[&str], lines: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("staged.toml");
    fs::write(&path, staged_file(cast).text()).unwrap();
    let mut command = gridquest(&["play", path.to_str().unwrap(), "--seed", "1"]);
    command.args(settings.iter().flat_map(|setting| ["--set", setting]));
    feed(
        command,
        String::from_iter(lines.iter().map(|line| format!("{line}\n"))),
    )
    .success()
}

fn played(lines: &[&str]) -> String {
    staged(&[], &[], lines)
}

/// What is shown from the heading of turn 2 on.
#[track_caller]
fn from_turn_2(shown: &str) -> &str {
    shown.split_once("\nTurn 2\n").expect("turn 1 was used").1
}

#[test]
fn m4_the_opening_board_is_shown_once_with_its_numbers() {
    let shown = played(&["", ""]);
    let opening = "
The opening board
              11111111112
    012345678901234567890
 0  ^^^^^^^^^^^^^^^^^^^^^
 1  ^H......^^..........^
";
    let ground = "11  ^.............^.N:::^\n12  ^...^^^^^^^.....:D::^\n";
    let status = "Gollum: health 20, free   The Nazgul: health 113   Frodo: health 20\n\nTurn 1\n";
    assert_mentions(&shown, &[opening, ground, status]);
    assert_eq!(shown.matches("The opening board").count(), 1);
}

#[test]
fn m8_a_refused_answer_names_the_choices_and_costs_nothing() {
    let waited = played(&[""]);
    for (lines, answer) in [
        (&["z"][..], "`z` is not on the menu. Type one of: M, Q."),
        (
            &["m", "8"],
            "a mountain is in the way.\nYou can go: east (6), south-east (3), south (2).",
        ),
        (
            &["m", "up-ish"],
            "`up-ish` is not a direction.\nYou can go: east (6)",
        ),
        (&["m", ""], "Nothing was chosen."),
        (&["c"], "to be captured.\nYou can: move, wait."),
        (&["h"], "nobody beside you"),
        (&["a"], "only a creature that is beside you"),
        (&["attack nazgul"], "only a creature that is beside you"),
        (&["Attack Nazgul"], "only a creature that is beside you"),
        (&["x", "", "q"], "Nothing was chosen. Type one of: D, L, T"),
        (&["?"], "An empty line waits"),
    ] {
        let shown = played(&[lines, &[""]].concat());
        assert_mentions(&shown, &[answer]);
        assert_eq!(from_turn_2(&shown), from_turn_2(&waited), "{lines:?}");
    }
}

#[test]
fn m10_quitting_ends_the_game_with_neither_result() {
    for quit in ["q", "Q", "quit"] {
        let shown = played(&[quit, ""]);
        assert!(shown.ends_with("You quit the game.\n"), "{shown}");
        assert!(!shown.contains("Turn 2") && !shown.contains(" after "));
    }
}

#[test]
fn m12_only_what_is_offered_is_listed() {
    assert_mentions(&played(&[]), &[BARE_MENU]);

    // Walled in by Frodo and the Nazgul, Gollum is still there when the player chooses.
    let by_free_gollum = staged(&[("frodo", (6, 7)), ("nazgul", (6, 9))], &[], &["C"]);
    let whole = "\nGame options:\n(A)ttack\n(C)apture\n(H)ide\n(M)ove\n(Q)uit game\nAn empty line waits a turn.\n> ";
    assert_mentions(&by_free_gollum, &[whole, "rope round Gollum"]);

    let by_captive = staged(&[("frodo", (6, 7))], &TETHERED, &[]);
    let no_capture =
        "\nGame options:\n(A)ttack\n(H)ide\n(M)ove\n(Q)uit game\nAn empty line waits a turn.\n> ";
    assert_mentions(&by_captive, &[no_capture, "Gollum: health 20, in custody"]);
}

/// Where Frodo is drawn in turn 2, having begun in the open.
fn frodo_after(lines: &[&str]) -> Place {
    let shown = staged(&IN_THE_OPEN, &[], lines);
    let rows = from_turn_2(&shown).lines().skip(2).enumerate();
    let mut found = rows.filter_map(|(row, line)| Some((row, line.find('H')? - " 0  ".len())));
    found.next().unwrap()
}

#[test]
fn m12_a_direction_is_a_keypad_digit_or_a_name() {
    let keypad = [["7", "8", "9"], ["4", "5", "6"], ["1", "2", "3"]];
    for (digits, row) in keypad.into_iter().zip(7..) {
        for (digit, col) in digits.into_iter().zip(2..) {
            assert_eq!(frodo_after(&["m", digit]), (row, col), "{digit}");
        }
    }
    for name in ["ne", "NE", "north-east", "North East"] {
        assert_eq!(frodo_after(&["M", name]), (7, 4), "{name}");
    }
    for line in ["sw", "m 1", "Move south-west"] {
        assert_eq!(frodo_after(&[line]), (9, 2), "{line}");
    }
}

#[test]
fn m12_an_empty_line_waits() {
    assert_eq!(frodo_after(&[""]), (8, 3));
}

#[test]
fn m12_attack_asks_for_the_target_only_when_there_are_two() {
    let question = "(1) Gollum\n(2) The Nazgul\nTarget: ";
    for (answer, told) in [
        ("1", "Frodo strikes Gollum"),
        ("g", "Frodo strikes Gollum"),
        ("2", "Frodo strikes the Nazgul"),
        ("Nazgul", "Frodo strikes the Nazgul"),
        ("3", "`3` is not a target."),
        ("0", "`0` is not a target."),
    ] {
        assert_mentions(
            &staged(&BETWEEN_BOTH, &TETHERED, &["a", answer]),
            &[question, told],
        );
    }
    let one_target = staged(&BETWEEN_BOTH[..1], &[], &["a"]);
    assert_mentions(&one_target, &["> a\nFrodo strikes the Nazgul"]);
}

#[test]
fn a_target_may_be_typed_after_its_action() {
    for (typed, told) in [
        ("a 2", "Frodo strikes the Nazgul"),
        ("attack gol", "Frodo strikes Gollum"),
    ] {
        assert_mentions(&staged(&BETWEEN_BOTH, &TETHERED, &[typed]), &[told]);
    }
}

#[test]
fn m13_x_opens_the_cheat_menu_and_leaving_it_costs_no_turn() {
    for [open, leave] in [["x", "q"], ["X", "Q"]] {
        let shown = played(&[open, "z", leave, ""]);
        let refused = "`z` is not on the menu. Type one of: D, L, T, W, Q.";
        assert_mentions(
            &shown,
            &[refused, &format!("{CHEAT_MENU}{leave}\n{BARE_MENU}")],
        );
        assert_eq!(from_turn_2(&shown), from_turn_2(&played(&[""])));
    }
}

#[test]
fn m14_each_cheat_shows_the_board_and_ends_the_game() {
    for (key, told, result) in [
        (
            "d",
            "You got Frodo killed.",
            "A loss after 1 turn: frodo-dies.\n",
        ),
        (
            "L",
            "You should not have killed Gollum.",
            "A loss after 1 turn: gollum-dies.\n",
        ),
        (
            "w",
            "Mount Doom erupts",
            "A win after 1 turn: ring-destroyed.\n",
        ),
    ] {
        let shown = played(&["x", key]);
        let (_, after) = shown.split_once(CHEAT_MENU).unwrap();
        assert_mentions(after, &["15  ^^^^^^^^^^^^^^^^^^^^^\n", told]);
        assert!(after.ends_with(result), "{after}");
    }
}

#[test]
fn m15_debug_mode_shows_rolls_squares_and_stats_until_it_is_toggled_off() {
    let settings = [
        TETHERED[0],
        TETHERED[1],
        "frodo.health=99",
        "hide_chance=0.001",
    ];
    let lines = ["x", "t", "q", "h", "x", "t", "q", "", ""];
    let shown = staged(&BETWEEN_BOTH, &settings, &lines);
    let (before, rest) = shown.split_once("Debug mode is on.").unwrap();
    let (during, after) = rest.split_once("Debug mode is off.").unwrap();
    assert!(!before.contains("[debug]") && !after.contains("[debug]"));
    assert_mentions(during, &["[debug] frodo: a chance of 1/1000 fails"]);
    assert_mentions(
        from_turn_2(during),
        &[
            "1d10 rolls ",
            "[debug] gollum at (9, 15) health=",
            "[debug] nazgul at (11, 16) health=113",
            "[debug] frodo at (10, 15) health=",
        ],
    );
}

#[test]
fn the_end_of_input_quits_at_any_prompt() {
    for lines in [&[][..], &["m"], &["a"], &["x"]] {
        let shown = staged(&BETWEEN_BOTH, &TETHERED, lines);
        assert!(shown.ends_with("You quit the game.\n"), "{shown}");
    }
}

#[test]
fn a_person_has_no_turn_limit() {
    let shown = staged(&[], &TETHERED, &[""; 1001]);
    assert!(shown.contains("\nTurn 1002\n"));
}

#[test]
fn odd_bytes_are_refused_like_any_other_slip() {
    let input = [&b"\xFF\x00\x1B[A\n"[..], &[b'z'; 100_000], b"\nm\r\n6\r\n"].concat();
    let shown = feed(gridquest(&["play", "middle-earth"]), input).success();
    assert_eq!(shown.matches("is not on the menu").count(), 2);
    assert!(!shown.contains(['\0', '\x1B']));
    assert_mentions(from_turn_2(&shown), &[" 1  ^.H"]);
}

#[test]
fn a_quest_without_waiting_says_so_and_names_the_moves() {
    let answer = "Nobody can wait in this quest.\nYou can go: north (8), east (6)";
    for input in ["\n", "5\n", "m\n5\n"] {
        let shown = typing("play frozen-lake", input).success();
        assert_mentions(&shown, &[answer]);
        assert!(!shown.contains("Turn 2"), "{shown}");
        assert!(!shown.contains("waits a turn"), "{shown}");
    }
}

#[test]
fn the_direction_prompt_suggests_only_what_the_quest_allows() {
    assert_mentions(&played(&["m"]), &["(8 is north, 5 stays)", "north-east"]);
    let on_ice = typing("play frozen-lake", "m\n").success();
    assert_mentions(&on_ice, &["(8 is north),", "such as n or north."]);
}

#[test]
fn the_first_board_is_shown_once_when_the_player_acts_first() {
    let shown = typing("play frozen-lake", "").success();
    assert_eq!(shown.matches("H..G\n").count(), 1, "{shown}");
    assert_mentions(&shown, &["\nTurn 1\n@...\n"]);
}
