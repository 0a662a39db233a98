//! Dice as tabletop tools write them.

use std::collections::BTreeMap;

use gridquest::{Game, Scenario, Simulation};
use num_traits::ToPrimitive;

use super::super::room;
use super::{assert_odds, odds_of, said};
use crate::support::{Exact, load, ratio};

fn rolling(dice: &str) -> String {
    format!("counters.x = '{dice}'")
}

fn distribution(dice: &str) -> BTreeMap<i64, Exact> {
    let odds = odds_of(&rolling(dice), 1, "{x}").into_iter();
    odds.map(|(x, chance)| (x.parse().unwrap(), chance))
        .collect()
}

fn mean(dice: &str) -> f64 {
    let terms = distribution(dice).into_iter();
    terms.map(|(x, p)| x as f64 * p.to_f64().unwrap()).sum()
}

#[test]
fn the_means_are_those_of_arithmetic_both_enumerated_and_sampled() {
    for (dice, expected) in [
        ("4d6kh3", 15869.0 / 1296.0),
        ("4d6dl1", 15869.0 / 1296.0),
        ("4D6K3", 15869.0 / 1296.0),
        ("4d6dh1", 21.0 - 15869.0 / 1296.0),
        ("2d20kl1", 7.175),
        ("2d20kh", 13.825),
        ("3d6!", 12.6),
        ("(1d4)d6", 8.75),
        ("(1d3)dF + 1", 1.0),
        ("d%", 50.5),
        ("count(9d10 >= 8)", 2.7),
        ("4dF", 0.0),
        ("dF", 0.0),
        ("d6kh1", 3.5),
    ] {
        assert!((mean(dice) - expected).abs() < 5e-5, "{dice}");
        let quest = load(
            &room::with(&format!("{}\nmeasures.x = 'x'", rolling(dice))),
            &[],
        );
        let scenario = Scenario::new(&quest).with_max_turns(Some(1));
        let odds = Simulation::new(&scenario, 1).runs(20_000).run().unwrap();
        let sampled = &odds.measures[0].value;
        let margin = 2.0 * (sampled.high - sampled.mean);
        assert!((sampled.mean - expected).abs() < margin, "{dice}");
    }
}

#[test]
fn a_pool_branches_once_for_each_total() {
    for (dice, totals) in [("4d6kh3", 16), ("2d20kl1", 20), ("4dF", 9), ("3d6!", 142)] {
        let quest = load(&room::with(&rolling(dice)), &[]);
        let game = Game::new(&Scenario::new(&quest), 1, 0);
        assert_eq!(game.branches().count(), totals, "{dice}");
    }
}

#[test]
fn kept_dice_agree_with_every_way_that_they_can_fall() {
    let falls = (0..4_u32.pow(5)).map(|fall| {
        let mut dice = [0, 1, 2, 3, 4].map(|die| i64::from(fall >> (2 * die) & 3) + 1);
        dice.sort_unstable();
        dice
    });
    for (dice, kept) in [
        ("5d4kh2", 3..5),
        ("5d4kl3", 0..3),
        ("5d4dh1", 0..4),
        ("5d4dl4", 4..5),
    ] {
        let mut expected = BTreeMap::new();
        for fall in falls.clone() {
            let total: i64 = fall[kept.clone()].iter().sum();
            *expected.entry(total).or_default() += ratio(1, 1024);
        }
        assert_eq!(distribution(dice), expected, "{dice}");
    }
}

#[test]
fn a_die_explodes_seven_times_at_most() {
    let odds = distribution("d2!");
    assert!(odds.keys().eq(&[1, 3, 5, 7, 9, 11, 13, 15, 16]));
    assert_eq!((&odds[&3], &odds[&16]), (&ratio(1, 4), &ratio(1, 256)));
    // Each die has exploded before any is dropped.
    assert_eq!(distribution("2d2!kl1")[&3], ratio(3, 16));
}

#[test]
fn pools_with_too_many_ways_to_count_at_once_still_add_up() {
    let odds = distribution("9d2!");
    assert_eq!(odds.values().sum::<Exact>(), ratio(1, 1));
    assert_eq!(odds[&9], ratio(1, 512));
    assert_eq!(distribution("d300!")[&301], ratio(1, 90_000));
}

#[test]
fn a_count_that_is_worked_out_may_be_less_than_is_kept() {
    let lines = "counters = { n = 1, x = 0 }\ncreatures.ogre.turn = 'x = (n)d2kh3 + (n)d6dl1'";
    assert_odds(lines, 1, "{x}", &[("1", 1), ("2", 1)]);
}

#[test]
fn an_authors_name_wins_and_an_inequality_is_no_explosion() {
    let lines = "params = { dF = 7, d6kh1 = 9 }\ncreatures.ogre.turn.say = '{dF + d6kh1}'";
    assert_eq!(said(lines, 1), ["16"]);
    assert_odds(&rolling("d2!=1"), 1, "{x}", &[("0", 1), ("1", 1)]);
    assert_odds(&rolling("d2!==3"), 1, "{x}", &[("0", 3), ("1", 1)]);
}

#[test]
fn successes_are_counted_die_by_die() {
    let binomial = [("0", 8), ("1", 12), ("2", 6), ("3", 1)];
    for pool in ["3d6 >= 5", "3d6 > 4", "(1 + 2)d6 < 3", "roll(3, 3) == 2"] {
        assert_odds(&rolling(&format!("count({pool})")), 1, "{x}", &binomial);
    }
    let certain = rolling("count(3d6 >= -9) + count(2d1 > 1) + count(4d6 != 7)");
    assert_odds(&certain, 1, "{x}", &[("7", 1)]);
    assert!((mean("count(30d6 >= 5)") - 10.0).abs() < 1e-9);
}
