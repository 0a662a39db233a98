//! Comparisons of settings, players and files.

use gridquest::{Comparison, QuestFile, Setting};

use super::{ARCHERY, assert_says, bench, run, run_with};

fn edited(name: &str, edits: &[(&str, &str)]) -> QuestFile {
    let edit = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    QuestFile::new(name, &edits.iter().fold(ARCHERY.into(), edit))
}

#[test]
fn the_intervals_hold_the_truth_about_95_times_in_100() {
    let truths = [
        ("win", 0.36 - 0.25),
        ("outcomes.one-hit", 0.48 - 0.5),
        ("measures.misses", 0.2),
        ("measures.any_hit", 0.84 - 0.75),
    ];
    let mut held = [0; 4];
    for seed in 0..400 {
        let surer = bench(seed).settings(&[Setting::new("aim", "0.6")]);
        let comparison = Comparison::new(&[bench(seed), surer]).unwrap();
        let compared = comparison.runs(400).run().unwrap();
        for (held, (name, truth)) in held.iter_mut().zip(truths) {
            let difference = compared.variants[1].differences[name];
            *held += u32::from((difference.low..=difference.high).contains(&truth));
        }
    }
    // Three standard errors either side of 380.
    assert!(
        held.iter().all(|held| (367..=393).contains(held)),
        "{held:?}"
    );
}

#[test]
fn each_variant_is_what_simulate_gives_and_has_its_differences() {
    let flags = "starter --seed 7 --runs 700 --set hero.health=8 --json";
    let versus = "--versus troll_damage=random(1,3),hero.health+=1 --versus player=random";
    let compared = run(&format!("compare {flags} {versus}")).json();
    let alone = [
        "",
        "--set troll_damage=random(1,3) --set hero.health+=1",
        "--player random",
    ];
    let alone = alone.map(|more| run(&format!("simulate {flags} {more}")).json());
    for (variant, odds) in compared["variants"].as_array().unwrap().iter().zip(&alone) {
        for (field, value) in odds.as_object().unwrap() {
            assert_eq!(variant[field], *value, "{field}");
        }
    }
    let [first, better, worse] = [0, 1, 2].map(|place| &compared["variants"][place]);
    assert_eq!(first.get("differences"), None);
    assert_eq!([&better["verdict"], &worse["verdict"]], ["better", "worse"]);
    assert_eq!(worse["label"], "random player");
    let mean = |value: &serde_json::Value| value["turns"]["mean"].as_f64().unwrap();
    assert!((mean(&worse["differences"]) - (mean(worse) - mean(first))).abs() < 1e-9);
}

#[test]
fn a_tie_is_called_a_tie_and_less_can_be_better() {
    let line = "compare archery.toml --seed 1 --runs 2000 --versus spare=2 --versus aim=0.3";
    let text = run(line).success();
    assert_says(
        &text,
        "#2 and #1 tie on the chance of a win: no run differed",
    );
    assert_says(&text, "#3 is worse than #1");
    let text = run(&format!("{line} --objective measures.misses --minimise")).success();
    assert_says(
        &text,
        "#3 is better than #1 on the mean misses, where less is better",
    );
    let [one, three] = [1, 3].map(|n| run(&format!("{line} --json --threads {n}")).success());
    assert_eq!(one, three);
}

#[test]
fn files_are_matched_by_the_names_of_their_endings_and_measures() {
    let other = [edited(
        "other.toml",
        &[
            (
                r#"misses = "hits - 2", any_hit = "hits > 0""#,
                r#"any_hit = "hits", misses = "hits + 3""#,
            ),
            ("one-hit", "graze"),
        ],
    )];
    let compared = run_with(&other, "compare archery.toml other.toml --runs 900 --json").json();
    let differences = compared["variants"][1]["differences"].as_object().unwrap();
    assert_eq!(differences["measures.misses"]["mean"], 5.0);
    assert_eq!(differences["outcomes.nothing"]["tie"], true);
    assert_eq!(
        differences["measures.any_hit"]["gained"],
        compared["variants"][0]["win"]["count"]
    );
    assert!(
        !differences
            .keys()
            .any(|name| name.contains("one-hit") || name.contains("graze"))
    );
}

#[test]
fn what_cannot_be_compared_is_refused_with_the_choices() {
    let other = [edited("other.toml", &[("one-hit", "graze")])];
    for (line, phrase) in [
        ("archery.toml", "nothing to compare with"),
        (
            "archery.toml starter",
            "choose an objective from: win, reward, turns",
        ),
        (
            "archery.toml other.toml --objective outcomes.one-hit",
            "outcomes.graze",
        ),
        (
            "archery.toml --versus aim=1 --objective gold",
            "measures.any_hit",
        ),
        ("archery.toml --versus aimm=1", "did you mean `aim`?"),
        ("archery.toml --versus aim", "NAME=VALUE"),
        ("starter --versus player=clever", "random, script"),
        ("archery.toml missing.toml", "cannot read"),
        (
            "archery.toml other.toml --report other.toml",
            "it is the quest file",
        ),
    ] {
        let line = format!("compare {line} --runs 100000000");
        assert_says(&run_with(&other, &line).refusal(), phrase);
    }
    run("compare archery.toml starter --objective win --runs 9").success();
}

#[test]
fn a_fault_names_the_variant_and_a_command_that_shows_it() {
    let ran = run("compare archery.toml --versus aim=1 --versus divisor=0 --runs 100000000");
    assert_eq!(ran.status, Some(1));
    assert_says(&ran.stderr, "in variant 3: ");
    let shown = run(ran.stderr.split_once("happen: gridquest").unwrap().1);
    assert_says(&shown.stderr, "zero");
}
