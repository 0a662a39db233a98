//! `solve`, as a user or a script would run it.

use crate::support::{Ran, feed, gridquest};

fn typing(line: &str, input: &str) -> Ran {
    feed(gridquest(&Vec::from_iter(line.split_whitespace())), input)
}

fn run(line: &str) -> Ran {
    typing(line, "")
}

#[test]
fn the_bounds_are_printed_outward_and_as_json() {
    let text = run("solve frozen-lake --within 100").success();
    assert!(text.contains("by the end of turn 100"), "{text}");
    assert!(
        text.contains("At least 0.7441902878\nAt most  0.7441902879\n"),
        "{text}"
    );
    let solved = run("solve frozen-lake --json").json();
    let [lower, upper] = ["lower", "upper"].map(|field| solved[field].as_f64().unwrap());
    assert!(lower <= 14.0 / 17.0 && 14.0 / 17.0 <= upper && upper - lower <= 1e-6);
    assert_eq!(
        (&solved["states"], &solved["stop"]),
        (&12.into(), &"gap".into())
    );
}

#[test]
fn a_quest_that_is_too_large_is_sent_to_simulate() {
    let text = run("solve dragons-hollow --memory-limit 0.002 --set timmy.health=9").success();
    assert!(
        text.contains("Stopped at the memory limit") && text.contains("too large"),
        "{text}"
    );
    assert!(
        text.ends_with("  gridquest simulate dragons-hollow --set timmy.health=9\n"),
        "{text}"
    );
}

#[test]
fn bad_limits_are_refused() {
    for flags in [
        "--gap 0",
        "--gap 2",
        "--gap nan",
        "--within 0",
        "--time-limit -1",
        "--time-limit inf",
        "--memory-limit 0",
    ] {
        let told = run(&format!("solve frozen-lake {flags}")).refusal();
        assert!(told.contains("give a"), "{told}");
    }
}

#[test]
fn the_hint_key_names_the_best_action_and_costs_no_turn() {
    let text = typing("play frozen-lake --seed 1", "i\nq\n").success();
    assert!(text.contains("Hint: west."), "{text}");
    let bounded = text.lines().filter(|line| line.contains("82.3% to 82.4%"));
    assert_eq!(bounded.count(), 4, "{text}");
    assert!(!text.contains("Turn 2"));
}

#[test]
fn the_best_player_simulates_sweeps_and_plays_alike() {
    let flags = "starter --seed 5 --player best --states 20000";
    let best = run(&format!("simulate {flags} --runs 3000 --json")).json();
    let script = run("simulate starter --seed 5 --runs 3000 --json").json();
    assert_eq!(best["player"], "best");
    assert!(best["win"]["low"].as_f64() > script["win"]["high"].as_f64());

    let swept = run(&format!(
        "sweep {flags} --runs 3000 --vary hero.health=3,10 --json"
    ))
    .json();
    assert_eq!(swept["points"][1]["win"], best["win"]);
    let frail = run(&format!(
        "simulate {flags} --runs 3000 --set hero.health=3 --json"
    ))
    .json();
    assert_eq!(swept["points"][0]["win"], frail["win"]);

    let text = run(&format!("simulate {flags} --runs 3000")).success();
    let mut last_lines = text.lines().rev();
    let command = last_lines
        .next()
        .unwrap()
        .trim()
        .strip_prefix("gridquest")
        .unwrap();
    assert!(
        command.contains("--player best --states 20000"),
        "{command}"
    );
    let ending = last_lines
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .replace(':', ".\n");
    assert!(run(command).success().ends_with(&ending));
}

#[test]
fn it_plays_for_a_deadline_only_when_given_one() {
    let wins = |flags: &str| {
        let line = format!(
            "simulate frozen-lake --player best --max-turns 10 --seed 1 --runs 20000 --json {flags}"
        );
        run(&line).json()["win"].clone()
    };
    assert!(wins("--within 10")["count"].as_u64() > wins("")["count"].as_u64());
}

#[test]
fn it_says_when_wins_after_the_deadline_are_counted() {
    for command in [
        "simulate starter",
        "sweep starter --vary hero.health=3",
        "tune starter --vary hero.health=3 --target 0.5",
    ] {
        let line = format!("{command} --player best --states 100 --runs 10 --within 9");
        let told = run(&line).stderr;
        assert!(
            told.contains("later wins") && told.contains("--max-turns 9"),
            "{told}"
        );
        assert_eq!(run(&format!("{line} --max-turns 9")).stderr, "");
    }
}

#[test]
fn a_best_players_game_resumes_with_the_same_player() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game").display().to_string();
    let played = run(&format!(
        "play frozen-lake --seed 1 --player best --within 30 --save {file}"
    ));
    let resumed = run(&format!("play --resume {file} --player best")).success();
    assert_eq!(played.success().lines().last(), resumed.lines().last());
    let told = run(&format!("play --resume {file} --player best --within 9")).refusal();
    assert!(told.contains("best --within 30"), "{told}");
}

#[test]
fn the_best_players_flags_are_refused_where_they_mean_nothing() {
    for (line, reason) in [
        ("simulate frozen-lake --within 5", "--player best"),
        (
            "play frozen-lake --player random --states 5000",
            "--player best",
        ),
        ("plan dragons-hollow --player best", "plan cannot"),
    ] {
        let told = run(line).refusal();
        assert!(told.contains(reason), "{told}");
    }
}
