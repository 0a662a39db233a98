//! Lists, picks by weight, and decks.

use gridquest::{Scenario, Solver};

use super::super::room::{self, assert_says, play};
use super::{assert_odds, said};
use crate::support::{load, quest};

#[test]
fn a_list_is_looked_up_from_0_and_may_hold_dice() {
    let lines = "params.n = 2\nlists.cost = [5, 'n * 3', 7]\ncreatures.ogre.stats.purse = 'cost[n]'
        creatures.ogre.turn.say = '{cost[turn - 1]} of {count(cost)}, {self.purse}'";
    assert_eq!(said(lines, 3), ["5 of 3, 7", "6 of 3, 7", "7 of 3, 7"]);
    let dice = "lists.hits = [10, '1d2']\ncounters.x = 0\ncreatures.ogre.turn = 'x = ";
    assert_odds(
        &format!("{dice}hits[turn]'"),
        1,
        "{x}",
        &[("1", 1), ("2", 1)],
    );
    let any = [("1", 1), ("2", 1), ("10", 2)];
    assert_odds(&format!("{dice}random(hits)'"), 1, "{x}", &any);
    let past = play(&load(&room::with(&format!("{dice}hits[turn]'")), &[]), 2, 0);
    let fault = past.map(drop).unwrap_err().to_string();
    assert_says(&fault, "the entries 0 to 1, and none at 2");
}

#[test]
fn a_pick_goes_by_weight_among_the_entries_that_apply() {
    let pick = |entries: &str| {
        format!("counters = {{ x = 0, n = 3 }}\ncreatures.ogre.turn.pick = [{entries}]")
    };
    let loot = "{ weight = '60%', do = 'x = 1' }, { weight = 0.3, do = 'x = 2' }, { weight = '1/10', do = 'x = 3' }";
    assert_odds(&pick(loot), 1, "{x}", &[("1", 6), ("2", 3), ("3", 1)]);
    let mixed = "'x = 1', { weight = 'n', do = 'x = 2' }, { weight = 0.5, do = 'x = 3' },
        { weight = '-n', do = 'x = 4' }, { if = 'n > 3', weight = 9, do = 'x = 5' }";
    assert_odds(&pick(mixed), 1, "{x}", &[("1", 2), ("2", 6), ("3", 1)]);
    assert_odds(
        &pick("{ weight = 'x', do = 'x = 9' }"),
        1,
        "{x}",
        &[("0", 1)],
    );
}

#[test]
fn a_card_is_gone_until_its_deck_is_shuffled_or_runs_out() {
    let deck = "decks.cards = [1, 1, 2]\ncounters.x = 0\ncreatures.ogre.turn = ['x = 10 * x + draw(cards)'";
    let orders = [("112 0", 1), ("121 0", 1), ("211 0", 1)];
    assert_odds(&format!("{deck}]"), 3, "{x} {count(cards)}", &orders);
    let fourth = [("1 2", 2), ("2 2", 1)];
    assert_odds(
        &format!("{deck}]"),
        4,
        "{mod(x, 10)} {count(cards)}",
        &fourth,
    );
    let afresh = [("11", 4), ("12", 2), ("21", 2), ("22", 1)];
    assert_odds(
        &format!("{deck}, {{ shuffle = 'cards' }}]"),
        2,
        "{x}",
        &afresh,
    );
    let two = "decks.cards = [1, 2]\ncounters.x = 0\ncreatures.ogre.turn = 'x = draw(cards) + draw(cards)'";
    assert_odds(two, 1, "{x}", &[("3", 1)]);
}

#[test]
fn cards_may_be_words_and_a_deck_serves_as_a_weighted_table() {
    let lines = "decks.loot = { copper = 6, silver = 3, gold = 1 }\ncounters.x = 0
        creatures.ogre.turn = ['let prize = random(loot)', 'x = (prize == silver) + 2 * (prize == gold)']";
    assert_odds(
        lines,
        2,
        "{x} {count(loot)}",
        &[("0 10", 6), ("1 10", 3), ("2 10", 1)],
    );
    let told = "decks.fate = { 'bad luck' = 1, good = 0 }
        creatures.ogre.turn = ['let card = draw(fate)', { if = 'card == bad_luck', say = 'It is {card}.' }]";
    assert_eq!(said(told, 1), ["It is bad luck."]);
    let stacked = load(&room::altered(told), &["fate.bad luck=0", "fate.good=2"]);
    assert!(play(&stacked, 3, 0).unwrap().1.is_empty());
}

#[test]
fn an_ending_sees_a_deck_run_out() {
    let lines = "decks.cards = [4, 5]\ncreatures.ogre.turn = 'let card = draw(cards)'
        endings = [{ name = 'out', result = 'win', if = 'count(cards) == 0' }]";
    assert_eq!(
        play(&load(&room::with(lines), &[]), 9, 0).unwrap().0.turn(),
        2
    );
}

#[test]
fn ten_blows_from_a_deck_that_two_of_its_cards_shuffle() {
    let text = "format = 1\ntitle = 'Ten blows'\nmap.rows = '.'\ncounters.total = 0
        decks.blows = { 0 = 1, 1 = 1, 2 = 5, 3 = 6, 4 = 5, 5 = 1, 6 = 1 }
        rules = [{ on = 'turn', do = [
          'let blow = draw(blows)', 'total += blow', { if = 'blow == 0 or blow == 6', shuffle = 'blows' },
        ] }]
        endings = [
          { name = 'killed', result = 'win', if = 'turn > 10 and total >= 30' },
          { name = 'survived', result = 'loss', if = 'turn > 10' },
        ]";
    let solution = Solver::new(&Scenario::new(&quest(text))).run().unwrap();
    for bound in [solution.lower, solution.upper] {
        assert!((bound - 0.550_738_709_8).abs() < 1e-6, "{bound}");
    }
}

#[test]
fn a_card_keeps_its_word_in_a_stat_that_has_other_words() {
    let lines = "decks.items = { dart = 0, coin = 1 }\nlists.price = [5, 7]
        creatures.ogre.stats.slot = { value = 0, words = ['empty', 'key', 'coin', 'dart'] }
        creatures.ogre.turn = [
          'let card = draw(items)', { say = '{card == self.slot}' }, 'self.slot = if(price[card] == 7, card, key)',
          { say = '{self.slot.word} {card == self.slot} {self.slot == card}' },
        ]";
    assert_eq!(said(lines, 1), ["0", "Coin 1 1"]);
    let lacking = room::refusal(&room::with(&lines.replace(", 'dart']", "]")));
    assert_says(&lacking, "may be `dart`");
}
