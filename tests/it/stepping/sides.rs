//! Rewards, two sides, long turns, and the numbers of actions that belong to a kind or aim at a square.

use gridquest::env::{EnvError, Environment};
use gridquest::{Player, Scenario, Side};

use super::{SEED, corridor, masks, step};
use crate::support::quest;

#[test]
fn a_step_has_exactly_what_was_paid_since_the_last() {
    let scenario = corridor(
        "@",
        "actions = [{ name = 'wait', do.reward = '-0.04' }]
        rules = [{ on = 'start', do.reward = 5 }]
        endings = [{ name = 'done', result = 'win', if = 'turn == 40' }]",
    );
    let mut batch = Environment::new(&scenario, SEED).start().unwrap();
    let rewards = Vec::from_iter((0..41).map(|_| step(&mut batch, &[0])[0].reward));
    assert_eq!(
        rewards,
        [vec![4.96], vec![-0.04; 38], vec![0.0; 2]].concat()
    );
}

/// Each may bid twice in a turn, and Ann's bid pays her 1 while Bob's costs her 3.
fn auction() -> Scenario {
    Scenario::new(&quest(
        "format = 1\ntitle = 'Auction'\nmap.rows = 'ab'\ncounters.bids = 0
        creatures = { ann.glyph = 'a', bob.glyph = 'b' }
        player.who = 'ann'\nopponent = { who = 'bob', script = [{ action = 'bid' }] }
        actions = [
          { name = 'bid', who = 'ann', ends_turn = 'mod(bids, 2) == 0', do = ['bids += 1', { reward = 1 }] },
          { name = 'bid', who = 'bob', ends_turn = 'mod(bids, 2) == 0', do = ['bids += 1', { reward = -3 }] },
          { name = 'sulk', who = 'bob', if = 'bids > 100' },
        ]",
    ))
}

#[test]
fn both_sides_are_stepped_unless_one_is_left_to_a_player() {
    let played = |environment: Environment| {
        let mut batch = environment.start().unwrap();
        assert_eq!(batch.action_names(), ["bid", "sulk"]);
        [(); 4].map(|()| {
            assert_eq!(masks(&mut batch), [true, false]);
            (
                batch.side(0).unwrap().unwrap(),
                step(&mut batch, &[0])[0].reward,
            )
        })
    };
    let (auction, [ann, bob]) = (Environment::new(&auction(), SEED), Side::BOTH);
    assert_eq!(
        played(auction.clone()),
        [(ann, 1.0), (ann, 1.0), (bob, -3.0), (bob, -3.0)]
    );
    let against = |side| played(auction.clone().against(side, &Player::Random));
    assert_eq!(
        against(bob),
        [(ann, 1.0), (ann, -5.0), (ann, 1.0), (ann, -5.0)]
    );
    assert_eq!(
        against(ann),
        [(bob, 1.0), (bob, 1.0), (bob, 3.0), (bob, 1.0)]
    );
}

#[test]
fn a_quest_for_one_has_no_side_to_leave() {
    let alone = Environment::new(&corridor("@", "actions = [{ name = 'wait' }]"), SEED);
    let error = alone
        .against(Side::Opponent, &Player::Random)
        .start()
        .unwrap_err();
    assert_eq!(
        error,
        EnvError::Refused("this quest has no second side to play against".into())
    );
}

#[test]
fn every_square_has_a_number_and_the_mask_has_those_on_offer() {
    let scenario = corridor(
        "@.~.",
        "terrain.water.glyph = '~'\nactions = [{ name = 'wait' },
          { name = 'flood', at = 'floor', if = 'distance(there) > 0', do = { change = 'there', into = 'water' } }]",
    );
    let mut batch = Environment::new(&scenario, SEED).start().unwrap();
    assert_eq!(
        batch.action_names()[1..],
        ["flood 0,0", "flood 0,1", "flood 0,2", "flood 0,3"]
    );
    assert_eq!(masks(&mut batch), [true, false, true, false, true]);
    assert_eq!(
        [3, 4].map(|number| step(&mut batch, &[number])[0].replaced),
        [true, false]
    );
    assert_eq!(batch.game(0).unwrap().board().to_string(), "@.~~\n");
}
