//! `play`, when nobody has to choose.

use super::{assert_mentions, run};
use crate::support::{feed, gridquest};

#[test]
fn the_hollow_shows_the_opening_board_each_turn_and_the_result() {
    let shown = run("play dragons-hollow --seed 8").success();
    let health = "Timmy: health 15   Harold: health 15";
    assert_mentions(
        &shown,
        &["(seed 8)", "The opening board", health, " appears at ("],
    );

    let headings = shown.lines().filter_map(|line| line.strip_prefix("Turn "));
    let turns: Vec<usize> = headings.map(|turn| turn.parse().unwrap()).collect();
    assert_eq!(turns, Vec::from_iter(1..=turns.len()));
    let borders = shown.matches("|-------------------------|\n").count();
    assert_eq!(borders, 2 * (turns.len() + 1));
    let result = shown.lines().last().unwrap();
    assert_mentions(result, &[&format!("after {} turns", turns.len())]);
}

#[test]
fn blows_and_deaths_are_told_in_words() {
    let shown = run("play dragons-hollow --set spawn_chance=0 --send 1,0,24").success();
    let told = "Ninja #1 appears at (0, 24).\n\
        Ninja #1 strikes the Dragon for 5, leaving 5 health.\n";
    assert_mentions(&shown, &[told, "Ninja #1 dies at (1, 24).\n"]);
}

#[test]
fn a_drawn_seed_is_shown_and_gives_the_same_game_again() {
    let shown = run("play dragons-hollow").success();
    let (_, rest) = shown.split_once("(seed ").unwrap();
    let (seed, _) = rest.split_once(')').unwrap();
    assert_eq!(
        run(&format!("play dragons-hollow --seed {seed}")).success(),
        shown
    );
}

#[test]
fn debug_mode_adds_lines_and_changes_nothing_else() {
    for game in ["dragons-hollow", "middle-earth --player script"] {
        let plain = run(&format!("play {game} --seed 8 --plain")).success();
        let debugged = run(&format!("play {game} --seed 8 --debug")).success();
        let (added, rest): (Vec<_>, Vec<_>) =
            debugged.lines().partition(|l| l.starts_with("[debug]"));
        assert!(!added.is_empty());
        assert_eq!(rest, Vec::from_iter(plain.lines()));
    }
}

#[test]
fn a_watched_player_tells_its_choices_and_needs_no_menu() {
    let shown = run("play middle-earth --seed 8 --player script").success();
    assert_mentions(&shown, &["script player", "Frodo chooses: capture."]);
    assert!(!shown.contains("Game options:"));
}

#[test]
fn a_pipe_is_never_kept_waiting() {
    // At this pace the game would outlast the patience of the test.
    assert_mentions(
        &run("play dragons-hollow --pace 60").success(),
        &["Turn 10"],
    );
}

#[test]
fn the_status_line_keeps_its_order_whatever_the_order_of_acting() {
    let quest = r#"
        format = 1
        title = "Race"
        order_by = "pace"
        map.rows = "th"
        creatures.tortoise = { glyph = "t", stats = { pace = 1 } }
        creatures.hare = { glyph = "h", stats = { pace = 9 } }
        endings = [{ name = "lapped", result = "win", if = "beside(hare, tortoise) and turn > 5" }]
    "#;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("race.toml");
    std::fs::write(&path, quest).unwrap();
    let command = gridquest(&["play", path.to_str().unwrap(), "--max-turns", "2"]);
    let shown = feed(command, "").success();
    let status = "Tortoise: pace 1   Hare: pace 9\n";
    assert_eq!(shown.matches(status).count(), 3, "{shown}");
}

#[test]
fn a_quest_with_reinforcements_points_to_send_and_plan() {
    let shown = run("play dragons-hollow --seed 1 --set spawn_chance=1").success();
    let plan = "gridquest plan dragons-hollow --set spawn_chance=1`";
    assert_mentions(&shown, &["--send TURN,ROW,COL", plan]);
    for line in ["play dragons-hollow --send 2,0,8", "play skirmish"] {
        assert!(!run(line).success().contains("gridquest plan"));
    }
}
