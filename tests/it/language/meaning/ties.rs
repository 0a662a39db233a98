//! What `ties = "random"` draws.

use gridquest::{Scenario, Simulation, Solver};

use super::super::room;
use super::{assert_lands, assert_odds};
use crate::support::{load, quest};

const RANDOM: &str = "ties = 'random'";

/// The solver's answer, which a simulation must agree with.
#[track_caller]
fn chance_to_win(text: &str) -> f64 {
    let scenario = Scenario::new(&quest(&format!("format = 1\ntitle = 'Ties'\n{text}")));
    let solution = Solver::new(&scenario).run().unwrap();
    assert!(solution.gap() < 1e-5, "{solution:?}");
    let win = Simulation::new(&scenario, 1)
        .runs(20_000)
        .run()
        .unwrap()
        .win;
    let slack = win.high - win.low;
    assert!(
        (win.low - slack..=win.high + slack).contains(&solution.lower),
        "{win:?}"
    );
    (solution.lower + solution.upper) / 2.0
}

#[track_caller]
fn assert_evened(text: &str, biased: Option<f64>) {
    let usual = chance_to_win(text);
    assert!(
        biased.map_or((usual - 0.5).abs() > 0.01, |known| (usual - known).abs()
            < 1e-9),
        "{usual}"
    );
    let even = chance_to_win(&format!("{RANDOM}\n{text}"));
    assert!(
        (even - 0.5).abs() < if biased.is_some() { 1e-9 } else { 1e-5 },
        "{even}"
    );
}

#[test]
fn twins_have_the_same_chance_to_strike_first() {
    let twins = "order_by = 'initiative'\nmap.rows = 'AB'
        defaults.stats = { health = 1, initiative = '1d20' }
        creatures.a = { glyph = 'A', turn = 'b.health -= 1' }
        creatures.b = { glyph = 'B', turn = 'a.health -= 1' }
        endings = [{ name = 'a', result = 'win', if = 'not alive(b)' }, { name = 'b', result = 'loss', if = 'not alive(a)' }]";
    assert_evened(twins, Some(0.525));
}

#[test]
fn a_mule_goes_to_either_bale() {
    let bales = "map = { rows = ['$...@...$'], diagonals = false }\nterrain.food.glyph = '$'
        creatures.mule = { glyph = '@', turn.seek = 'food' }
        endings = [{ name = 'west', result = 'win', if = 'mule.col == 0' }, { name = 'east', result = 'loss', if = 'mule.col == 8' }]";
    assert_evened(bales, Some(0.0));
}

#[test]
fn a_mirrored_melee_is_even() {
    let fighter = |foe| {
        format!(
            "turn = {{ if = 'beside({foe})', do = {{ chance = 0.75, do = 'nearest({foe}).health -= 1' }}, else.seek = '{foe}' }}"
        )
    };
    let melee = format!(
        "order_by = 'speed'\nmap.rows = ['A..B', 'A..B']
        defaults = {{ solid = true, stats = {{ health = 1, speed = 1 }} }}
        creatures = {{ a = {{ glyph = 'A', {} }}, b = {{ glyph = 'B', {} }} }}
        endings = [{{ name = 'a', result = 'win', if = 'not alive(b)' }}, {{ name = 'b', result = 'loss', if = 'not alive(a)' }}]",
        fighter("b"),
        fighter("a")
    );
    assert_evened(&melee, None);
}

#[test]
fn equals_are_shuffled_afresh_in_each_turn() {
    let lines = format!(
        "{RANDOM}\norder_by = 'health'\nmap.rows = '@rOb'\ncounters.log = 0
        creatures.ogre.stats.health = 2
        creatures.bat = {{ glyph = 'b', stats.health = 2 }}
        defaults.turn = 'log = log * 10 + self.col + 1'"
    );
    let orders = ["1234", "1243", "1324", "1342", "1423", "1432"];
    assert_odds(&lines, 1, "{log}", &orders.map(|order| (order, 1)));
    let twice = Vec::from_iter(
        orders
            .iter()
            .flat_map(|a| orders.map(|b| format!("{a}{b}"))),
    );
    assert_odds(
        &lines,
        2,
        "{log}",
        &Vec::from_iter(twice.iter().map(|log| (&**log, 1))),
    );
}

#[test]
fn a_choice_is_drawn_among_the_best_where_dice_are_allowed() {
    let assert_chooses = |choice: &str, expected: &[(&str, u64)]| {
        let lines = format!(
            "{RANDOM}\nmap.rows = ['r.r~.', '~.O.r', 'r@~r.']\ncounters.chosen = 0
            creatures.ogre.turn = ['let one = {choice}', 'chosen = one.row * 10 + one.col']"
        );
        assert_odds(&lines, 1, "{chosen}", expected);
    };
    assert_chooses("nearest(rat)", &[("2", 1), ("23", 1)]);
    assert_chooses("nearest(anyone)", &[("2", 1), ("21", 1), ("23", 1)]);
    assert_chooses(
        "nearest(rat where it.col != 2 and it.col != 3)",
        &[("0", 1), ("14", 1), ("20", 1)],
    );
    assert_chooses("nearest(rat where it.col > 9)", &[("-11", 1)]);
    assert_chooses("nearest(water)", &[("3", 1), ("22", 1)]);
    assert_chooses("nearest(gold)", &[("-11", 1)]);
    assert_chooses("lowest(rat, it.col)", &[("0", 1), ("20", 1)]);
    assert_chooses("highest(rat, it.row)", &[("20", 1), ("23", 1)]);
    assert_odds(RANDOM, 1, "{nearest(ogre, rat)}", &[("Rat #1", 1)]);
}

#[test]
fn the_nearest_is_drawn_evenly_in_a_crowd() {
    let lines = format!(
        "{RANDOM}\nmap.rows = ['{}r.O.r{0}', '{0}..r..{0}']\ncounters.chosen = 0
        creatures.ogre.turn = 'chosen = nearest(rat where it.row == 0).col'",
        "r".repeat(14)
    );
    assert_eq!(
        room::play(&load(&room::altered(&lines), &[]), 1, 0)
            .unwrap()
            .0
            .creatures()
            .len(),
        60
    );
    assert_odds(&lines, 1, "{chosen}", &[("14", 1), ("18", 1)]);
}

#[test]
fn a_step_is_drawn_among_the_best_that_are_open() {
    let lands = |movement, expected| assert_lands(&format!("{movement}\n{RANDOM}"), 1, expected);
    lands("{ seek = 'water' }", &[("12", 1), ("22", 1)]);
    lands("{ flee = 'water' }", &[("04", 1), ("14", 1), ("24", 1)]);
    lands("{ flee = 'water' }\ndefaults.solid = true", &[("24", 1)]);
    lands("{ chase = 'rat' }", &[("04", 1), ("14", 1)]);
    lands(
        "{ chase = 'gold' }\nmap.diagonals = false",
        &[("14", 1), ("23", 1)],
    );
}
