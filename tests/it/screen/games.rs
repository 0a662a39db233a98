//! Whole games, as a person at a terminal has them.

use std::fs;
use std::path::Path;

use gridquest::{Direction, Event, Game, Player, QuestFile, Scenario};
use tempfile::tempdir;

use super::pty::Pty;

pub const GRIDQUEST: &str = env!("CARGO_BIN_EXE_gridquest");

pub fn gridquest(args: &[&str], data: &Path) -> Pty {
    Pty::start(Pty::command(GRIDQUEST, args, data))
}

/// Middle Earth, at the first choice.
pub fn in_the_shire(data: &Path) -> Pty {
    let mut pty = gridquest(&["play", "middle-earth", "--seed", "1"], data);
    pty.awaits("You are Frodo").type_in("\r").awaits("Frodo:");
    pty
}

/// The first seed with which the script wins Middle Earth, and the keys of its actions.
fn winning_keys() -> (u64, String) {
    let scenario = Scenario::new(&QuestFile::bundled("middle-earth").unwrap().load().unwrap());
    let key = |action: &str| match Direction::from_name(action) {
        Some(way) => ["\x1b[A", "]", "\x1b[C", "\x1b[1;2C", "2", ";", "4", "7"][way as usize],
        None if action == "capture" => "c",
        None => ".",
    };
    let won = (0..).find_map(|seed| {
        let (mut game, mut keys) = (Game::new(&scenario, seed, 0), String::new());
        let mut note = |event: Event<'_>| {
            if let Event::Chose { action, .. } = event {
                keys += key(action);
            }
        };
        Player::Script.finish(&mut game, &mut note).unwrap();
        (game.ending()?.name == "ring-destroyed").then_some((seed, keys))
    });
    won.unwrap()
}

#[test]
fn a_game_is_won_and_replayed() {
    let (data, (seed, keys)) = (tempdir().unwrap(), winning_keys());
    let args = [
        "play",
        "middle-earth",
        "--seed",
        &seed.to_string(),
        "--save",
        "won.jsonl",
    ];
    let mut pty = gridquest(&args, data.path());
    pty.awaits("You are Frodo").type_in("\r").type_in(&keys);
    pty.awaits("Victory")
        .awaits("Mount Doom erupts")
        .type_in("q");
    assert!(pty.ends_tidily().success());
    assert!(pty.screen().contents().starts_with("A win after"));

    let mut pty = gridquest(&["replay", "won.jsonl"], data.path());
    pty.awaits("You are Frodo")
        .type_in("\r\x1b[F")
        .awaits("Victory");
    pty.type_in("\x1b[H")
        .awaits("The opening board")
        .type_in("q");
    assert!(pty.ends_tidily().success());
}

#[test]
fn each_cheat_does_what_its_menu_says() {
    let data = tempdir().unwrap();
    for (key, result) in [
        ("d", "A loss after 1 turn: Frodo dies."),
        ("d", "You got Frodo killed."),
        ("L", "A loss after 1 turn: Gollum dies."),
        ("L", "You should not have killed Gollum."),
        ("w", "A win after 1 turn: ring destroyed."),
        ("t", "Debug mode is on."),
        ("tq.", "[debug] nazgul"),
    ] {
        let mut pty = in_the_shire(data.path());
        pty.type_in("x")
            .awaits("(W)in game")
            .type_in(key)
            .awaits(result);
    }
}

#[test]
fn keypad_5_waits_without_num_lock() {
    let data = tempdir().unwrap();
    let mut pty = in_the_shire(data.path());
    for (code, turn) in ["\x1b[E", "\x1bOE", "\x1b[G", "\x1bOu"].iter().zip(2..) {
        pty.type_in(code).awaits(&format!("Turn {turn} "));
    }
}

#[test]
fn esc_cancels_and_pasted_text_is_not_played() {
    let data = tempdir().unwrap();
    let mut pty = in_the_shire(data.path());
    pty.type_in("m").awaits("which way?");
    pty.type_in("\x1b\x1b").awaits("Frodo:");
    pty.type_in("\x1b[200~...\x1b[201~z")
        .awaits("Z does nothing here")
        .awaits("Turn 1 ");
}

#[test]
fn a_click_moves() {
    let data = tempdir().unwrap();
    let mut pty = in_the_shire(data.path());
    let is_frodo =
        |screen: &vt100::Screen, row, col| screen.cell(row, col).unwrap().contents() == "H";
    let mut cells = (0..24).flat_map(|row| (0..40).map(move |col| (row, col)));
    let (row, col) = cells
        .find(|&(row, col)| is_frodo(pty.screen(), row, col))
        .unwrap();
    // The terminal counts from 1, and a square is two columns wide.
    pty.type_in(&format!("\x1b[<0;{};{}M", col + 3, row + 2));
    pty.wait_until("Frodo move", |screen| is_frodo(screen, row + 1, col + 2));
}

#[test]
fn the_screen_follows_the_window() {
    let data = tempdir().unwrap();
    let mut pty = in_the_shire(data.path());
    pty.resize(40, 10).awaits("The window is too small");
    let has_keys_below =
        |screen: &vt100::Screen| screen.rows(0, 120).nth(39).unwrap().contains("Q quit");
    pty.resize(120, 40).wait_until("the keys", has_keys_below);
    pty.type_in("3").awaits("Turn 2 ");
}

#[test]
fn a_watched_game_plays_to_its_end() {
    let data = tempdir().unwrap();
    let args = ["play", "dragons-hollow", "--seed", "1", "--pace", "0"];
    let mut pty = gridquest(&args, data.path());
    let piped = crate::support::feed(crate::support::gridquest(&args), "").success();
    assert!(piped.ends_with("A loss after 24 turns: both-die.\n"));
    let result = "A loss after 24 turns: both die.";
    pty.awaits("Enter begin").type_in("\r").awaits(result);
    gridquest(&[&args[..], &["--plain"]].concat(), data.path()).awaits(result);
}

#[test]
fn the_picker_continues_a_game_that_was_killed() {
    let data = tempdir().unwrap();
    let mut pty = gridquest(&[], data.path());
    pty.awaits("New game")
        .type_in("\x1b[B\r")
        .awaits("Enter begin");
    pty.type_in("\r...")
        .awaits("Turn 4 ")
        .signal("KILL")
        .wait_for_end();
    let mut pty = gridquest(&[], data.path());
    pty.awaits("> Middle Earth, turn 4")
        .type_in("\r.")
        .awaits("Turn 5 ");
    pty.type_in("q")
        .awaits("> Middle Earth, turn 5")
        .type_in("q");
    assert!(pty.ends_tidily().success());
}

#[test]
fn a_failed_save_is_told_and_play_goes_on() {
    let data = tempdir().unwrap();
    fs::write(data.path().join("saves"), "not a folder").unwrap();
    let mut pty = in_the_shire(data.path());
    pty.type_in(".").awaits("Cannot save the game");
    pty.type_in(".").awaits("Turn 3 ");
}

#[test]
fn no_color_is_honoured() {
    let data = tempdir().unwrap();
    for (value, has_colour) in [("1", false), ("", true)] {
        let mut command = Pty::command(GRIDQUEST, &["play", "starter"], data.path());
        command.env("NO_COLOR", value);
        let mut pty = Pty::start(command);
        let screen = pty.awaits("Q quit").screen();
        let mut cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
        let is_coloured =
            |cell: &vt100::Cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2];
        assert_eq!(cells.any(is_coloured), has_colour);
    }
}

#[test]
fn plain_and_a_dumb_terminal_get_line_mode() {
    let data = tempdir().unwrap();
    let mut dumb = Pty::command(GRIDQUEST, &["play", "starter"], data.path());
    dumb.env("TERM", "dumb");
    for mut pty in [
        Pty::start(dumb),
        gridquest(&["play", "starter", "--plain"], data.path()),
    ] {
        assert!(!pty.awaits("Game options:").screen().alternate_screen());
    }
}
