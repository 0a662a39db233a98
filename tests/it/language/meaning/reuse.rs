//! Saying a thing once: arguments, formulas, stats made of stats, words, and loops over squares.

use super::super::room::{self, play};
use super::{assert_odds, said};
use crate::support::load;

#[test]
fn arguments_are_worked_out_once_and_before_any_is_named() {
    let lines =
        "routines.tell = { takes = ['a', 'b', 'who', 'spot'], say = '{a} {b} {who} {spot}' }
        routines.swap = { takes = ['a', 'b'], use = 'tell(b, a, nearest(rat), here)' }
        creatures.ogre.turn = ['let a = 7', { use = 'swap(1, 2)' }, { say = '{a}' }]";
    assert_eq!(said(lines, 1), ["2 1 rat #1 (1, 3)", "7"]);
    let twice = "routines.double = { takes = 'n', do = ['n += n', 'x = n'] }\ncounters.x = 0
        creatures.ogre.turn.use = 'double(1d2)'";
    assert_odds(twice, 1, "{x}", &[("2", 1), ("4", 1)]);
}

#[test]
fn a_routine_whose_name_has_brackets_is_no_call() {
    let lines = "routines.'roar(loud)'.say = 'Roar'\ncreatures.ogre.turn.use = 'roar(loud)'";
    assert_eq!(said(lines, 1), ["Roar"]);
}

#[test]
fn a_formula_means_what_it_would_where_it_is_used() {
    let lines =
        "formulas = { weaker = 'anyone where it.health < self.health', prey = 'nearest(weaker)' }
        creatures.hero.turn.say = '{count(weaker where it.col > 3)} {prey}'
        creatures.ogre.turn.say = '{count(weaker)} {prey.health}'";
    assert_eq!(said(lines, 1), ["2 ogre", "2 2"]);
    let chance = "params.sure = 0.8\nformulas.slip = '(1 - sure) / 2'\ncounters.x = 0
        creatures.ogre.turn = { chance = 'slip', do = 'x = 1' }";
    assert_odds(chance, 1, "{x}", &[("0", 9), ("1", 1)]);
}

#[test]
fn a_stat_starts_from_others_in_whatever_order_they_are_written() {
    let lines = "creatures.ogre.stats = { armour = 'self.size * 10 + self.col', size = '1d2' }";
    assert_odds(
        lines,
        1,
        "{ogre.size} {ogre.armour}",
        &[("1 13", 1), ("2 23", 1)],
    );
    let capped = "defaults.stats.mana = { value = '2 * self.wits', max = 'value' }
        defaults.stats.wits = 1\ncreatures.ogre.stats.wits = 3
        creatures.ogre.turn = ['self.wits = 9', 'self.mana += 9', { say = '{self.mana} {hero.mana}' }]";
    assert_eq!(said(capped, 1), ["6 2"]);
    let wiser = load(&room::altered(capped), &["ogre.wits=4"]);
    assert_eq!(play(&wiser, 1, 0).unwrap().1, ["8 2"]);
}

#[test]
fn a_stats_formula_is_worked_out_at_each_reading_for_its_owner() {
    let lines = "defaults.stats.guard.formula = 'self.health + beside(gold)'
        creatures.hero.stats.guard = 1
        creatures.hero.turn = [
          'let health = 99', 'ogre.health -= 1',
          { say = '{ogre.guard} {highest(anyone, it.row * it.col).guard} {sum(anyone, it.guard)}' },
        ]";
    assert_eq!(said(lines, 2), ["8 3 14", "7 3 13"]);
    let rolled = "creatures.rat.stats.bite.roll = '1d2 + 10 * self.row'\ncounters.x = 0
        creatures.ogre.turn = 'x = random(rat).bite'";
    assert_odds(
        rolled,
        1,
        "{x}",
        &[("1", 1), ("2", 1), ("11", 1), ("12", 1)],
    );
}

#[test]
fn words_are_compared_and_assigned_by_name() {
    let lines = "counters.sky = { value = 'dusk', words = ['day', 'dusk', 'pitch dark'] }
        creatures.ogre.stats.eats = { value = 0, words = ['nothing', 'rat', 'gold'] }
        creatures.ogre.turn = [
          { if = 'sky == dusk and nothing == self.eats', do = 'self.eats = if(beside(rat), rat, gold)' },
          'let was = sky', 'sky = pitch_dark',
          { say = '{self.eats} {self.eats.word} {sky.word} {was < pitch_dark}' },
        ]";
    assert_eq!(said(lines, 1), ["1 rat pitch dark 1"]);
}

#[test]
fn a_name_that_is_a_number_wins_over_a_word() {
    let lines = "params.night = 0\ncounters.sky = { value = 'night', words = ['day', 'night'] }
        creatures.ogre.turn = ['let day = 1', { say = '{sky} {sky == night} {sky == day}' }]";
    assert_eq!(said(lines, 1), ["0 1 0"]);
}

#[test]
fn a_count_may_be_rolled() {
    let lines = "creatures.imp = { glyph = 'i', start = 'gold', count = '2d2 - 2' }";
    assert_odds(lines, 1, "{count(imp)}", &[("0", 1), ("1", 2), ("2", 1)]);
}

#[test]
fn squares_are_narrowed_looped_over_and_drawn() {
    let lines = "creatures.ogre.turn = [
          { each = 'around(hero) where not at(it, water)', say = '{it}' },
          { say = '{count(anywhere)} {at(anywhere where it.col == 3)} {nearest(floor where it.col == 0)}' },
          { each = 'water', do = [{ change = 'it', into = 'gold' }, { change = 'here', into = 'water' }] },
          { say = '{count(gold)} {count(water)}' },
        ]";
    assert_eq!(said(lines, 1), ["(0, 1)", "(1, 0)", "15 1 (0, 0)", "2 1"]);
    let drawn = "counters.x = 0\ncreatures.ogre.turn = 'x = random(around(hero)).col'";
    assert_odds(drawn, 1, "{x}", &[("0", 1), ("1", 2)]);
    let none = "counters.x = 0\ncreatures.ogre.turn = 'x = random(gold where false).col'";
    assert_odds(none, 1, "{x}", &[("-1", 1)]);
}
