//! Odds that independent programs worked out. Where the engine differs, the engine is wrong.

use gridquest::{Odds, Player, Scenario, Simulation};
use num_traits::ToPrimitive;

use super::hollow::hollow;
use super::look::Look;
use super::worlds::Worlds;
use crate::support::bundled;

const RUNS: u64 = 40_000;
/// A sound engine strays this many standard errors once in 150,000 comparisons.
const TOLERANCE: f64 = 4.5;

const HOLLOW_ENDINGS: [&str; 3] = ["timmy-wins", "harold-wins", "both-die"];
const NO_FIGHTERS: ([f64; 3], f64) = ([0.482667, 0.357343, 0.159990], 25.6080);

fn simulate(scenario: &Scenario, player: Player, runs: u64) -> Odds {
    let simulation = Simulation::new(scenario, 2020).player(player);
    simulation.runs(runs).run().unwrap()
}

#[track_caller]
fn assert_share(what: &str, share: f64, known: f64, runs: u64) {
    let error = (known * (1.0 - known) / runs as f64).sqrt();
    let is_near = (share - known).abs() <= TOLERANCE * error;
    assert!(
        is_near,
        "{what}: {share}, not {known} (standard error {error:.5})"
    );
}

#[track_caller]
fn assert_endings<const N: usize>(odds: &Odds, endings: [&str; N], known: [f64; N]) {
    for (ending, known) in endings.into_iter().zip(known) {
        let share = odds.outcome(ending).unwrap().estimate.share;
        assert_share(ending, share, known, odds.runs);
    }
}

#[track_caller]
fn assert_hollow(settings: &[&str], (shares, turns): ([f64; 3], f64)) {
    let odds = simulate(&hollow(settings, &[]), Player::Random, RUNS);
    assert_endings(&odds, HOLLOW_ENDINGS, shares);
    let error = (odds.turns.high - odds.turns.mean) / 1.96;
    assert!(error < 0.03, "the interval is too wide to test anything");
    let mean = odds.turns.mean;
    assert!(
        (mean - turns).abs() <= TOLERANCE * error,
        "{mean} turns, not {turns}"
    );
}

#[test]
fn the_hollow_as_bundled() {
    assert_hollow(&[], ([0.384262, 0.192035, 0.423703], 24.6909));
}

#[test]
fn the_hollow_with_no_fighters() {
    assert_hollow(&["spawn_chance=0"], NO_FIGHTERS);
}

#[test]
fn the_hollow_with_a_fighter_every_turn() {
    assert_hollow(
        &["spawn_chance=1"],
        ([0.208276, 0.074082, 0.717643], 22.5209),
    );
}

#[test]
fn the_hollow_with_other_stats() {
    let settings = ["timmy.health=5", "harold.armour=4"];
    assert_hollow(&settings, ([0.090676, 0.470003, 0.439321], 24.8367));
}

#[test]
fn the_hollow_won_at_the_entrance() {
    assert_hollow(
        &["win_at_entrance=1"],
        ([0.482448, 0.219211, 0.298341], 24.3378),
    );
}

#[test]
fn the_hollow_with_no_fighters_exactly() {
    let mut worlds = Worlds::opening(&hollow(&["spawn_chance=0"], &[]));
    // A hero can dither in a corner for ever, but the chance of doing so this long is under 1e-8.
    for _ in 0..72 {
        worlds = worlds.advance().merged();
    }
    let (shares, turns) = NO_FIGHTERS;
    for (ending, known) in HOLLOW_ENDINGS.into_iter().zip(shares) {
        let chance = worlds.chance(|g| g.outcome() == ending).to_f64().unwrap();
        assert_eq!(format!("{chance:.6}"), format!("{known:.6}"), "{ending}");
    }
    let lengths = worlds.odds(|game| game.turn()).into_iter();
    let mean: f64 = lengths
        .map(|(turn, p)| f64::from(turn) * p.to_f64().unwrap())
        .sum();
    assert_eq!(format!("{mean:.4}"), format!("{turns:.4}"));
}

#[test]
fn the_hollow_with_each_known_plan() {
    for (plan, known) in [
        (&[(2, 0, 8)][..], 0.655),
        (&[(2, 0, 19), (4, 4, 18)], 0.736),
        (&[(1, 4, 21), (18, 0, 24)], 0.831),
        (&[(2, 4, 19), (2, 0, 22), (1, 4, 19)], 0.915),
    ] {
        let odds = simulate(&hollow(&[], plan), Player::Random, RUNS);
        assert_share(&format!("{plan:?}"), odds.win.share, known, RUNS);
    }
}

#[test]
fn middle_earth_played_at_random() {
    let scenario = Scenario::new(&bundled("middle-earth", &[]));
    let odds = simulate(&scenario, Player::Random, 10_000);
    let endings = [
        "ring-destroyed",
        "frodo-dies",
        "gollum-dies",
        "out-of-turns",
    ];
    assert_endings(&odds, endings, [0.00091, 0.2764, 0.5885, 0.1342]);
    assert_eq!(odds.turns.max, 1000);
}

#[test]
fn middle_earths_script_wins_four_games_in_five() {
    let scenario = Scenario::new(&bundled("middle-earth", &[]));
    let win = simulate(&scenario, Player::Script, 5_000).win;
    assert!(win.low >= 0.8, "{win:?}");
}

#[test]
fn middle_earths_script_does_no_better_than_the_best_possible_play() {
    let scenario = Scenario::new(&bundled("middle-earth", &[]));
    for (turns, best) in [(20, 0.190922570), (30, 0.546894078), (60, 0.943168147)] {
        let hurried = scenario.clone().with_max_turns(Some(turns));
        let win = simulate(&hurried, Player::Script, 5_000).win;
        assert!(
            win.share <= best + TOLERANCE * win.margin() / 1.96,
            "{turns}: {win:?}"
        );
    }
}
