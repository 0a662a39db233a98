//! What a game pays.

use gridquest::{Game, Player, Scenario};

use super::super::room;
use crate::support::load;

fn played(lines: &str, turns: u32, discount: f64) -> Game {
    let scenario = Scenario::new(&load(&room::altered(lines), &[])).with_max_turns(Some(turns));
    let mut game = Game::new(&scenario.with_discount(discount).unwrap(), 1, 0);
    Player::Random.finish(&mut game, &mut ()).unwrap();
    game
}

const WON_IN_TURN_3: &str = "counters.n = 0\ncreatures.ogre.turn = 'n += 1'
    endings = [{ name = 'won', result = 'win', if = 'n == 3' }]";

#[test]
fn a_reward_is_worked_out_without_rounding() {
    for (reward, expected) in [
        ("-1", -1.0),
        ("'-0.04'", -0.04),
        ("'1 - 0.9 * turn / 100'", 0.991),
        ("'0.1 + 0.2 * turn'", 0.3),
        ("'self.health / 3 * 3'", 8.0),
        (
            "'if(beside(rat), 0.5, 2) + max(-1, -turn / 4, -3) + abs(-turn / 8)'",
            0.375,
        ),
        ("'sum(rat, it.health) / 8'", 0.5),
    ] {
        let lines = format!("creatures.ogre.turn.reward = {reward}");
        assert_eq!(played(&lines, 1, 1.0).reward(), expected, "{reward}");
    }
}

#[test]
fn a_cost_for_each_turn_counts_on_the_last_and_is_discounted_from_the_second() {
    let lines = format!(
        "{WON_IN_TURN_3}\nrules = [{{ on = 'start', do.reward = 100 }}, {{ on = 'turn', do.reward = -8 }}]"
    );
    assert_eq!(played(&lines, 9, 1.0).reward(), 76.0);
    assert_eq!(played(&lines, 9, 0.5).reward(), 100.0 - 8.0 - 4.0 - 2.0);
    assert_eq!(played(&lines, 9, 0.0).reward(), 92.0);
}

#[test]
fn a_quest_that_never_pays_gives_1_for_a_win() {
    assert_eq!(played(WON_IN_TURN_3, 9, 1.0).reward(), 1.0);
    assert_eq!(played(WON_IN_TURN_3, 9, 0.5).reward(), 0.25);
    assert_eq!(played(WON_IN_TURN_3, 2, 1.0).reward(), 0.0);
}

#[test]
fn the_total_is_no_part_of_a_state() {
    let [short, long] = [1, 5].map(|turns| played("creatures.ogre.turn.reward = 1", turns, 1.0));
    assert_eq!((short.reward(), long.reward()), (1.0, 5.0));
    assert_eq!(short.state(), long.state());
}

#[test]
fn a_quest_that_pays_needs_no_way_to_win() {
    let quest = load(&room::with("creatures.ogre.turn.reward = 1"), &[]);
    assert_eq!(quest.warnings(), []);
}

#[test]
fn a_discount_is_from_0_to_1() {
    let scenario = Scenario::new(&load(&room::with(""), &[]));
    for discount in [-0.1, 1.1, f64::NAN] {
        assert!(scenario.clone().with_discount(discount).is_err());
    }
}

#[test]
fn an_ending_pays_once_however_it_comes_about() {
    let endings = "endings = [
          { name = 'late', result = 'win', if = 'turn > 2', reward = 'turn * 8' },
          { name = 'sudden', result = 'loss', reward = -0.5 },
        ]";
    assert_eq!(played(endings, 9, 0.5).reward(), 6.0);
    assert_eq!(played(endings, 2, 0.5).reward(), 0.0);
    let sudden = format!("{endings}\ncreatures.ogre.turn.end = 'sudden'");
    assert_eq!(played(&sudden, 9, 0.5).reward(), -0.5);
}
