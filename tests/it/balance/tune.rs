//! What `tune` finds, and what it says of it.

use gridquest::{Reach, Trend, Tuned, Tuning};

use super::{assert_says, bench, run};

fn tuning(seed: u64, variation: &str, target: f64) -> Tuning {
    let tuning = Tuning::new(&bench(seed), &variation.parse().unwrap(), target);
    tuning.unwrap().runs(40_000)
}

fn value(tuned: &Tuned) -> f64 {
    tuned.nearest.setting.value().parse().unwrap()
}

#[test]
fn a_fractional_setting_lands_on_a_short_value_with_the_wanted_odds() {
    for seed in 0..5 {
        let tuned = tuning(seed, "aim=0..1", 0.4).runs(250_000).run().unwrap();
        assert!((value(&tuned).powi(2) - 0.4).abs() < 0.005, "{seed}");
        assert!(tuned.nearest.setting.value().len() <= "0.632".len());
        assert_eq!(
            (tuned.reach, tuned.trend),
            (Some(Reach::Met), Some(Trend::Rising))
        );
        assert!(tuned.games < 10 * 250_000, "far values get few runs");
    }
}

#[test]
fn whole_numbers_steps_and_lists_give_their_nearest_value() {
    for (variation, target, nearest, reach) in [
        ("skill=1..20", 0.1, "8", Reach::Met),
        ("skill=-500..5000", 0.05, "4", Reach::Met),
        ("skill=0..20:5", 0.11, "10", Reach::Between),
        ("aim=0.9,10%,3/5", 0.4, "3/5", Reach::Between),
        ("aim=0%..100%", 0.64, "80%", Reach::Met),
        ("aim=0..1", 1.0, "1", Reach::Met),
        ("aim=0..0.5", 0.9, "0.5", Reach::OutOfReach),
        ("skill=1..30", 0.9, "30", Reach::OutOfReach),
        ("aim=0.5..1", 0.1, "0.5", Reach::OutOfReach),
    ] {
        let tuned = tuning(1, variation, target).run().unwrap();
        let found = (tuned.nearest.setting.value(), tuned.reach, tuned.trend);
        assert_eq!(found, (nearest, Some(reach), Some(Trend::Rising)));
    }
}

#[test]
fn odds_that_rise_and_fall_are_met_or_followed_to_their_peak() {
    let one_hit = |target| {
        let tuning = tuning(1, "aim=0..1", target).ending("one-hit");
        let tuned = tuning.unwrap().run().unwrap();
        assert_eq!(tuned.trend, Some(Trend::Mixed));
        (2.0 * value(&tuned) * (1.0 - value(&tuned)), tuned.reach)
    };
    let ((met, reach), (peak, beyond)) = (one_hit(0.3), one_hit(0.8));
    assert_eq!((reach, beyond), (Some(Reach::Met), Some(Reach::OutOfReach)));
    assert!((met - 0.3).abs() < 0.01 && peak > 0.49, "{met} {peak}");
}

#[test]
fn the_reported_odds_are_those_of_simulate_and_not_the_searchs() {
    let flags = "archery.toml --seed 5 --runs 20000 --json";
    let tuned = run(&format!("tune {flags} --vary aim=0..1 --target 49%")).json();
    let aim = &tuned["settings"]["aim"];
    let simulated = run(&format!("simulate {flags} --set aim={aim}")).json();
    assert_eq!(tuned["win"], simulated["win"]);
    let mut trials = tuned["trials"].as_array().unwrap().iter();
    let searched = trials.find(|trial| trial["value"] == *aim).unwrap();
    assert_eq!(searched["runs"], 20_000);
    assert_ne!(searched["chance"], tuned["win"]);
}

#[test]
fn findings_are_told_in_words_and_in_json_on_any_threads() {
    for (flags, words, field, word) in [
        ("aim=0..0.5", "40% is out of reach", "reach", "out-of-reach"),
        ("aim=0,1", "step over it", "reach", "between"),
        ("spare=0..9", "do not move with spare", "trend", "flat"),
        (
            "aim=0..1 --ending one-hit",
            "not move one way",
            "trend",
            "mixed",
        ),
        (
            "aim=0..1 --ending nothing",
            "fall as aim grows",
            "trend",
            "falling",
        ),
    ] {
        let line = format!("tune archery.toml --seed 1 --runs 9000 --target 0.4 --vary {flags}");
        let text = run(&format!("{line} --threads 1")).success();
        assert_says(&text, words);
        assert_says(&text, "Nearest: ");
        assert_eq!(text, run(&format!("{line} --threads 3")).success());
        assert_eq!(run(&format!("{line} --json")).json()[field], word);
    }
}
