//! Plans that are compared on one seed face the same luck.

use gridquest::{Game, Player, Scenario, Verdict};

use super::hollow::hollow;
use super::look::Look;

const RUNS: u64 = 10_000;

fn wins(scenario: &Scenario, seed: u64) -> Vec<f64> {
    let is_won = |run| {
        let mut game = Game::new(scenario, seed, run);
        Player::Random.finish(&mut game, &mut ()).unwrap();
        game.ending().unwrap().verdict == Verdict::Win
    };
    (0..RUNS).map(is_won).map(f64::from).collect()
}

fn variance_of_difference(these: &[f64], those: &[f64]) -> f64 {
    let differences = these.iter().zip(those).map(|(this, that)| this - that);
    let mean = differences.clone().sum::<f64>() / RUNS as f64;
    differences.map(|d| (d - mean).powi(2)).sum::<f64>() / RUNS as f64
}

#[test]
fn one_seed_cuts_the_variance_of_a_comparison_to_under_a_quarter() {
    let (alone, helped) = (hollow(&[], &[]), hollow(&[], &[(2, 0, 8)]));
    let baseline = wins(&alone, 1);
    let shared = variance_of_difference(&baseline, &wins(&helped, 1));
    let independent = variance_of_difference(&baseline, &wins(&helped, 2));
    assert!(shared < independent / 4.0, "{shared} against {independent}");
}

#[test]
fn a_ninja_changes_no_heros_path() {
    let scenarios = [hollow(&[], &[]), hollow(&[], &[(2, 0, 8)])];
    for run in 0..50 {
        let mut games = scenarios.each_ref().map(|s| Game::new(s, 1, run));
        // No fighter can reach a hero this early.
        for _ in 0..10 {
            let [alone, helped] = games.each_mut().map(|game| {
                game.tell_next();
                (game.place("timmy"), game.place("harold"))
            });
            assert_eq!(alone, helped, "run {run}");
        }
    }
}
