//! `simulate`.

use serde_json::Value;

use super::{assert_mentions, run};

#[track_caller]
fn assert_same_on_any_threads(arguments: &str) {
    let output = |threads| run(&format!("simulate {arguments} --threads {threads}")).success();
    let [one, two, seven] = [1, 2, 7].map(output);
    assert_eq!(one, two);
    assert_eq!(one, seven);
}

#[test]
fn threads_change_no_byte() {
    assert_same_on_any_threads("dragons-hollow --seed 5 --runs 3001 --send 2,0,8 --json");
    assert_same_on_any_threads("dragons-hollow --seed 5 --runs 3");
    assert_same_on_any_threads("middle-earth --seed 5 --runs 500 --player random --json");
}

#[test]
fn threads_change_no_byte_when_running_to_a_precision() {
    assert_same_on_any_threads("dragons-hollow --seed 5 --precision 0.015 --json");
}

#[test]
fn threads_change_no_byte_at_the_default_size() {
    assert_same_on_any_threads("dragons-hollow --seed 5 --json");
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn estimates(odds: &Value) -> impl Iterator<Item = &Value> {
    let outcomes = odds["outcomes"].as_object().unwrap().values();
    outcomes.chain([&odds["win"]])
}

#[test]
fn precision_runs_until_every_interval_is_tight_and_little_longer() {
    let odds = run("simulate dragons-hollow --seed 1 --precision 1% --json").json();
    let margins = estimates(&odds).map(|e| (number(&e["high"]) - number(&e["low"])) / 2.0);
    let widest = margins.fold(0.0, f64::max);
    assert!((0.009..=0.01).contains(&widest), "{widest}");
}

#[test]
fn json_gives_every_estimate_with_its_interval() {
    let odds = run("simulate dragons-hollow --seed 9 --runs 2000 --json").json();
    assert_eq!([&odds["seed"], &odds["runs"]], [9, 2000]);
    assert_eq!(odds["partial"], false);
    for estimate in estimates(&odds) {
        let [count, share, low, high] =
            ["count", "share", "low", "high"].map(|k| number(&estimate[k]));
        assert_eq!(share, count / 2000.0);
        assert!(
            low <= share && share < high && high - low < 0.05,
            "{estimate}"
        );
    }
    let count = |ending: &str| number(&odds["outcomes"][ending]["count"]);
    let wins = count("timmy-wins") + count("harold-wins");
    assert_eq!(number(&odds["win"]["count"]), wins);
    assert_eq!(wins + count("both-die"), 2000.0);
    assert_eq!(odds["outcomes"]["out-of-turns"].get("example_run"), None);
    for figure in [&odds["turns"], &odds["measures"]["health_left"]] {
        let [low, mean, high] = ["low", "mean", "high"].map(|key| number(&figure[key]));
        assert!(low < mean && mean < high, "{figure}");
    }
}

#[test]
fn the_table_names_the_endings_the_measures_and_what_was_changed() {
    let line = "simulate dragons-hollow --seed 9 --runs 2000 --set spawn_chance=1/2 --send 2,0,8";
    let heading = "Dragon's Hollow: 2,000 runs, seed 9\n\
        With spawn_chance=1/2\n\
        With ninja sent to (0, 8) in turn 2\n";
    let rows = ["timmy-wins", "both-die", "any win", "turns", "health_left"];
    let table = run(line).success();
    assert!(table.starts_with(heading), "{table}");
    assert_mentions(&table, &rows);
}

#[test]
fn a_drawn_seed_is_shown_and_gives_the_same_odds_again() {
    let line = "simulate dragons-hollow --runs 200 --json";
    let odds = run(line).json();
    assert_eq!(run(&format!("{line} --seed {}", odds["seed"])).json(), odds);
}

#[test]
fn the_script_plays_unless_another_player_is_named() {
    let player =
        |line: &str| run(&format!("simulate {line} --runs 5 --json")).json()["player"].take();
    assert_eq!(player("middle-earth"), "script");
    assert_eq!(player("middle-earth --player random"), "random");
    assert_eq!(player("dragons-hollow"), Value::Null);
}

#[test]
fn a_game_past_the_turn_limit_is_out_of_turns_and_no_win() {
    let odds = run("simulate dragons-hollow --runs 50 --max-turns 5 --json").json();
    assert_eq!(odds["outcomes"]["out-of-turns"]["count"], 50);
    assert_eq!(odds["win"]["count"], 0);
    assert_eq!(odds["turns"]["mean"], 5.0);
}

#[test]
fn each_example_run_ends_so_when_it_is_played() {
    for (game, endings) in [
        ("dragons-hollow", 3),
        (
            "dragons-hollow --send 2,0,8 --set timmy.health=5 --max-turns 25",
            4,
        ),
        ("middle-earth", 3),
        (
            "middle-earth --player random --max-turns 300 --set frodo.health=1",
            3,
        ),
    ] {
        let odds = run(&format!("simulate {game} --seed 3 --runs 1000 --json")).json();
        let outcomes = odds["outcomes"].as_object().unwrap().iter();
        let examples = outcomes.filter_map(|(name, o)| Some((name, o.get("example_run")?)));
        assert!(examples.clone().count() >= endings, "{odds}");
        for (ending, example) in examples {
            let shown = run(&format!("play {game} --seed 3 --run {example}")).success();
            assert!(
                shown.ends_with(&format!(": {ending}.\n")),
                "{game}: {ending}"
            );
        }
    }
}

#[test]
fn the_command_that_is_offered_shows_the_ending_that_it_promises() {
    let flags = "--seed 3 --runs 300 --send 2,0,8,ninja --set spawn_chance=90% --max-turns 30";
    let table = run(&format!("simulate dragons-hollow {flags}")).success();
    let (_, offer) = table.split_once("a run that ends as ").unwrap();
    let (ending, command) = offer.split_once(":\n  gridquest ").unwrap();
    assert_mentions(
        command,
        &[
            "--send 2,0,8,ninja",
            "--set spawn_chance=90%",
            "--max-turns 30",
        ],
    );
    assert!(run(command).success().ends_with(&format!(": {ending}.\n")));
}

/// The words of the row of `table` that begins with `name`.
#[track_caller]
fn row<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let line = table.lines().find(|line| line.starts_with(name));
    line.unwrap().split_whitespace().collect()
}

#[test]
fn out_of_turns_is_a_draw_wherever_it_is_shown() {
    let game = "dragons-hollow --max-turns 5";
    let odds = run(&format!("simulate {game} --runs 50 --json")).json();
    assert_eq!(odds["outcomes"]["out-of-turns"]["result"], "draw");
    let table = run(&format!("simulate {game} --runs 50")).success();
    assert_eq!(row(&table, "out-of-turns")[1], "draw");
    let shown = run(&format!("play {game}")).success();
    assert!(shown.ends_with("A draw after 5 turns: out-of-turns.\n"));
}

#[test]
fn the_interval_of_what_never_happened_still_has_a_width() {
    let table = run("simulate dragons-hollow --runs 100000").success();
    for name in ["out-of-turns", "dragon_slain"] {
        assert!(
            row(&table, name).ends_with(&["0.00%", "to", "0.01%"]),
            "{table}"
        );
    }
}

#[test]
fn a_player_for_a_quest_without_one_changes_nothing_but_gets_a_note() {
    for command in ["simulate --runs 20", "play"] {
        let line = format!("{command} dragons-hollow --seed 1");
        let (plain, with_player) = (run(&line), run(&format!("{line} --player script")));
        assert_eq!(plain.stderr, "");
        assert_mentions(&with_player.stderr, &["--player has no effect"]);
        assert_eq!(with_player.success(), plain.success());
    }
}
