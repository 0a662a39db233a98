//! The points of a sweep, and their odds.

use gridquest::{Sweep, SweepOdds};
use serde_json::json;

use super::{assert_says, bench, run};

fn swept(variations: &[&str], runs: u64) -> SweepOdds {
    let variations = Vec::from_iter(variations.iter().map(|text| text.parse().unwrap()));
    let sweep = Sweep::new(&bench(1), &variations).unwrap();
    sweep.runs(runs).run().unwrap()
}

#[test]
fn values_are_exact_and_written_as_they_were_asked_for() {
    for (variation, expected) in [
        ("aim=0..1", "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
        ("aim=0.1..0.4:0.1", "0.1 0.2 0.3 0.4"),
        ("aim=0.33..0.61", "0.33 0.35 0.4 0.45 0.5 0.55 0.6 0.61"),
        ("aim=10%..35%:12.5%", "10% 22.5% 35%"),
        ("aim=0..1:1/3", "0 1/3 2/3 1"),
        ("aim=3/5, 60%,.6", "3/5 60% .6"),
        ("skill=0..1", "0 1"),
        ("skill=-2..2", "-2 -1 0 1 2"),
        ("skill=1..10:4", "1 5 9"),
        (
            "skill=3..52",
            "3 4 6 8 10 12 14 16 18 20 22 24 26 28 30 32 34 36 38 40 42 44 46 48 50 52",
        ),
        ("spare=-0.5..0.5:0.5", "-0.5 0 0.5"),
        ("bonus=1d6,random(1,3),2", "1d6 random(1,3) 2"),
    ] {
        assert_eq!(swept(&[variation], 1).axes[0].values.join(" "), expected);
    }
}

#[test]
fn an_axis_has_numbers_unless_it_has_dice() {
    let axes = swept(&["aim=25%,1/2,1", "bonus=1,1d6"], 1).axes;
    assert_eq!(axes[0].numbers, Some(vec![0.25, 0.5, 1.0]));
    assert_eq!((&axes[1].numbers, &*axes[1].written), (&None, "0"));
}

#[test]
fn every_combination_has_its_true_odds_and_difference() {
    let swept = swept(&["aim=0.5,0.9", "skill=10..20:10"], 20_000);
    let truths = [0.125, 0.25, 0.405, 0.81];
    assert_eq!((swept.points.len(), swept.partial), (4, false));
    for (point, truth) in swept.points.iter().zip(truths) {
        assert!((point.odds.win.share - truth).abs() < 0.012, "{point:?}");
        assert!((point.difference.share - (truth - 0.25)).abs() < 0.012);
    }
}

#[test]
fn differences_are_taken_run_for_run() {
    let swept = swept(&["skill=19,20"], 20_000);
    let [worse, same] = [0, 1].map(|index| swept.points[index].difference);
    assert_eq!((worse.gained, same.gained, same.lost), (0, 0, 0));
    assert!(worse.is_clear() && worse.high - worse.low < swept.baseline.win.margin());
}

#[test]
fn a_point_is_what_simulate_gives_with_the_same_flags() {
    for (flags, setting) in [
        (
            "dragons-hollow --set timmy.health=9 --send 2,0,8 --max-turns 25",
            "spawn_chance=3/4",
        ),
        ("starter --player random", "troll_damage=2d6"),
    ] {
        let flags = format!("{flags} --seed 7 --runs 300 --json");
        let swept = run(&format!("sweep {flags} --vary {setting}")).json();
        let with = run(&format!("simulate {flags} --set {setting}")).json();
        let without = run(&format!("simulate {flags}")).json();
        for field in ["runs", "win", "outcomes", "turns", "measures"] {
            assert_eq!(swept["points"][0][field], with[field]);
            assert_eq!(swept["baseline"][field], without[field]);
        }
        assert_eq!(swept["fixed_settings"], without["settings"]);
    }
}

#[test]
fn json_has_numbers_for_numbers_and_text_for_the_rest() {
    let swept = run("sweep archery.toml --vary aim=0.3 --vary bonus=-1,1d4 --runs 9 --json").json();
    let [first, second] = [0, 1].map(|index| &swept["points"][index]["settings"]);
    assert_eq!(*first, json!({ "aim": 0.3, "bonus": -1 }));
    assert_eq!(*second, json!({ "aim": 0.3, "bonus": "1d4" }));
}

#[test]
fn the_default_size_gives_the_same_bytes_on_any_threads() {
    let line = "sweep archery.toml --vary aim=0.2 --seed 3 --csv --threads";
    let [one, three] = [1, 3].map(|threads| run(&format!("{line} {threads}")).success());
    assert_eq!(one, three);
}

#[test]
fn tables_fit_eighty_columns_and_leave_out_no_figure() {
    let varied = "--vary spawn_chance=0.2,0.6 --vary timmy.health=5,20";
    let text = run(&format!(
        "sweep dragons-hollow {varied} --runs 500 --seed 1"
    ))
    .success();
    assert!(
        text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
    for heading in ["change", "both-die", "turns", "health_left", "dragon_slain"] {
        assert_says(&text, heading);
    }
}

#[test]
fn a_fault_names_the_point_and_a_command_that_shows_it() {
    for line in [
        "sweep archery.toml --vary divisor=1,0 --runs 50",
        "tune archery.toml --vary divisor=0..2 --target 0.5 --runs 50",
    ] {
        let ran = run(line);
        assert_eq!(ran.status, Some(1));
        assert_says(&ran.stderr, "with divisor=0: ");
        let (_, command) = ran.stderr.split_once("happen: gridquest").unwrap();
        let shown = run(command);
        assert_eq!(shown.status, Some(1));
        assert_says(&shown.stderr, "zero");
    }
}
