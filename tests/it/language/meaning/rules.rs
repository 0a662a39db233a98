//! When each rule fires, and when a game ends.

use gridquest::{Scenario, Simulation, Verdict};

use super::super::room;
use super::{assert_odds, opening, said};
use crate::support::load;

#[test]
fn a_timed_rule_with_who_runs_for_each_that_is_on_its_where() {
    let lines = "regions.top.rows = 0
        rules = [
          { on = 'start', who = 'rat', do.say = '{self} wakes' },
          { on = 'turn-end', who = ['rat', 'hero'], where = 'top', do.say = '{self} rests' },
        ]";
    let expected = ["Rat #1 wakes", "Rat #2 wakes", "Hero rests", "Rat #1 rests"];
    assert_eq!(said(lines, 1), expected);
}

#[test]
fn a_rule_draws_its_chance_for_each_creature() {
    let lines = "[[rules]]\non = 'turn'\nwho = 'rat'\nchance = '1/3'\ndo.remove = 'self'";
    assert_odds(lines, 1, "{count(rat)}", &[("2", 4), ("1", 4), ("0", 1)]);
}

#[test]
fn enter_fires_on_arriving_and_not_on_staying() {
    let lines = "creatures.hero.turn = { step = 'se', within = 'water' }
        rules = [{ on = 'enter', who = 'hero', where = 'water', do.say = 'Wet in {turn}' }]";
    assert_eq!(said(lines, 3), ["Wet in 1"]);
}

#[test]
fn meet_fires_once_for_a_pair_with_the_mover_as_self() {
    let lines = "creatures.rat.turn.step = 'n'
        rules = [{ on = 'meet', who = 'rat', with = 'rat', do.say = '{self} meets {other}' }]";
    assert_eq!(said(lines, 2), ["Rat #2 meets rat #1"]);
}

#[test]
fn a_death_rule_with_a_killer_fires_only_for_that_killer() {
    let rule = "\nrules = [{ on = 'death', who = 'hero', with = 'ogre', do.say = 'By {other}' }]";
    let by = |killer| {
        said(
            &format!("creatures.{killer}.turn = 'hero.health = 0'{rule}"),
            1,
        )
    };
    assert_eq!(by("ogre"), ["By ogre"]);
    assert_eq!(by("rat"), [""; 0]);
    assert_eq!(by("hero"), [""; 0]);
}

#[test]
fn order_by_sorts_every_turn_and_keeps_the_order_of_equals() {
    let lines = "order_by = 'health'
        defaults.turn.say = '{self}'
        rules = [{ on = 'turn-end', do = 'hero.health = 1' }]";
    let expected = "Hero, Ogre, Rat #1, Rat #2, Ogre, Rat #1, Rat #2, Hero";
    assert_eq!(said(lines, 2).join(", "), expected);
}

#[test]
fn the_first_ending_that_holds_counts() {
    let game = opening(
        "endings = [
          { name = 'never', result = 'win', if = 'turn > 0' },
          { name = 'first', result = 'draw', if = 'alive(hero)', say = '{count(rat)} rats' },
          { name = 'second', result = 'win', if = 'alive(hero)' },
        ]",
    );
    let ending = game.ending().unwrap();
    assert_eq!((ending.name, ending.verdict), ("first", Verdict::Draw));
    assert_eq!((game.turn(), &*game.epilogue()), (0, "2 rats"));
}

#[test]
fn a_measure_is_a_mean_or_a_share() {
    let file =
        room::with("measures = { total = 'sum(anyone, it.health)', dry = 'not at(hero, water)' }");
    let scenario = Scenario::new(&load(&file, &[])).with_max_turns(Some(1));
    let odds = Simulation::new(&scenario, 1).runs(10).run().unwrap();
    let measures = odds
        .measures
        .iter()
        .map(|m| (&*m.name, m.is_share, m.value.mean));
    assert_eq!(
        Vec::from_iter(measures),
        [("total", false, 22.0), ("dry", true, 1.0)]
    );
}
