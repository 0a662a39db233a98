//! Two sides, turns of several actions, and actions for some kinds or at a square.

use std::collections::BTreeSet;

use gridquest::{ActionError, Event, Game, Player, Scenario, Side, Square, Status};

use super::super::room::{self, assert_says, play};
use super::{opening, said};
use crate::support::load;

fn choosing(lines: &str) -> Game {
    let mut game = opening(lines);
    assert_eq!(game.advance(&mut ()), Ok(Status::Choosing));
    game
}

fn offers(game: &Game) -> String {
    let actions = game.actions().unwrap().into_iter();
    Vec::from_iter(actions.map(|action| action.name)).join("; ")
}

/// Takes an action, and goes on to the next choice.
fn take(game: &mut Game, action: &str) {
    game.choose(action, &mut ()).unwrap();
    while !matches!(game.status(), Status::Choosing | Status::Over) {
        game.advance(&mut ()).unwrap();
    }
}

fn refusal(game: &mut Game, action: &str) -> String {
    match game.choose(action, &mut ()) {
        Err(ActionError::Refused(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

const DUEL: &str = "player = { who = 'hero', script = [{ action = 'left' }] }
    opponent = { who = 'ogre', script = [{ action = 'right' }] }
    actions = [{ name = 'left' }, { name = 'right' }]";

#[test]
fn each_side_has_its_own_script_and_its_own_player() {
    let scenario = Scenario::new(&load(&room::with(DUEL), &[])).with_max_turns(Some(20));
    let choices = |player: Player| {
        let mut made = BTreeSet::new();
        let mut listen = |event: Event<'_>| {
            if let Event::Chose { who, action, .. } = event {
                made.insert(format!("{who} {action}"));
            }
        };
        player
            .finish(&mut Game::new(&scenario, 1, 0), &mut listen)
            .unwrap();
        Vec::from_iter(made).join(", ")
    };
    assert_eq!(choices(Player::Script), "hero left, ogre right");
    assert_eq!(choices(Player::Random), "hero left, hero right, ogre right");
    let pair = Player::Script.against(&Player::Random);
    assert_eq!(choices(pair), "hero left, ogre left, ogre right");
}

#[test]
fn a_game_says_whose_choice_it_is() {
    let mut game = choosing(DUEL);
    assert_eq!(game.side(), Some(Side::Player));
    take(&mut game, "left");
    assert_eq!(game.side(), Some(Side::Opponent));
    assert_eq!(opening(DUEL).side(), None);
}

#[test]
fn a_creature_chooses_again_until_an_action_ends_its_turn_or_none_is_on_offer() {
    let mut game = choosing(
        "player.who = 'hero'\ncounters.n = 0\ncreatures.hero.turn = 'n = 0'
        actions = [
          { name = 'free', if = 'n < 3', ends_turn = false, do = 'n += 1' },
          { name = 'risk', if = 'n < 3', ends_turn = 'n == 2', do = 'n += 1' },
          { name = 'stop', if = 'n < 3' },
        ]",
    );
    let mut turns = Vec::new();
    for action in ["free", "stop", "risk", "risk", "free", "free", "free"] {
        take(&mut game, action);
        turns.push(game.turn());
    }
    assert_eq!(turns, [1, 2, 2, 3, 3, 3, 4]);
}

#[test]
fn each_action_of_a_turn_has_fresh_dice_and_the_first_has_the_usual_ones() {
    let lines = |ends_turn: &str| {
        format!(
            "player.who = 'hero'\ncounters.n = 0\n[[actions]]\nname = 'roll'\nends_turn = '{ends_turn}'
            do = ['n += 1', 'let x = 1d1000000', {{ say = '{{x}}' }}]"
        )
    };
    let rolls = said(&lines("n == 20"), 1);
    assert_eq!(BTreeSet::from_iter(&rolls).len(), 20);
    assert_eq!(said(&lines("true"), 1), rolls[..1]);
}

#[test]
fn a_turn_has_a_thousand_actions_at_most() {
    let played = |actions: u32| {
        let lines = format!(
            "player.who = 'hero'\ncounters.n = 0
            actions = [{{ name = 'fidget', ends_turn = 'n == {actions}', do = 'n += 1' }}]"
        );
        play(&load(&room::with(&lines), &[]), 1, 0).map(drop)
    };
    played(1000).unwrap();
    let fault = played(1001).unwrap_err().to_string();
    assert_says(
        &fault,
        "limit of 1000 actions in one turn, in the action `fidget`",
    );
}

#[test]
fn an_action_may_belong_to_some_kinds_which_may_share_its_name() {
    let mut game = choosing(
        "player.who = ['hero', 'ogre']\ncreatures.ogre.stats.rage = 0
        actions = [
          { who = 'hero', directions = 'south', do.step = 'ahead' },
          { who = 'ogre', directions = ['south', 'west'], do.step = 'ahead' },
          { who = 'hero', name = 'pray', key = 'P' },
          { who = 'ogre', name = 'pout', key = 'P', do = 'self.rage += 1' },
        ]",
    );
    assert_eq!(offers(&game), "south; pray");
    assert_eq!(refusal(&mut game, "pout"), "Hero has no action `pout`.");
    take(&mut game, "south");
    assert_eq!(offers(&game), "south; west; pout");
}

const BLINK: &str = "player.who = 'hero'\n[[actions]]\nname = 'blink'
    at = 'anywhere where distance(it) == 2'\nif = 'free(there) and there.row > 0'\ndo.teleport = 'there'";

#[test]
fn an_action_is_offered_for_each_square_of_its_place() {
    let mut game = choosing(BLINK);
    assert_eq!(offers(&game), "blink 1,2; blink 2,0; blink 2,1; blink 2,2");
    assert_eq!(game.actions().unwrap()[1].square, Some(Square::new(2, 0)));
    assert_eq!(
        refusal(&mut game, "blink 1,0"),
        "Blink 1,0 is not possible now."
    );
    assert_says(&refusal(&mut game, "blink"), "must say where");
    take(&mut game, "blink 2,1");
    assert_eq!(game.creatures()[0].square, Square::new(2, 1));
}

#[test]
fn a_script_aims_at_the_first_square_of_its_target_that_is_on_offer() {
    let script = "player.script = [{ action = 'blink', target = 'gold' }, { action = 'blink', target = 'around(ogre) where it.row == 2' }]";
    let quest = load(&room::with(&format!("{script}\n{BLINK}")), &[]);
    let square = |turns| play(&quest, turns, 0).unwrap().0.creatures()[0].square;
    assert_eq!(
        [square(1), square(2)],
        [Square::new(2, 2), Square::new(2, 4)]
    );
}

#[test]
fn a_quest_has_secrets_if_it_hides_what_chance_settles() {
    for (lines, has_secrets) in [
        ("counters.prize = '1d3'", false),
        ("show = []\ncounters.prize = 3", false),
        ("show = []\ncounters.prize = '1d3'", true),
        (
            "show = []\ncounters.prize = 0\ncreatures.ogre.turn = 'prize = 1d3'",
            true,
        ),
        (
            "creatures.ogre.show = []\ncreatures.ogre.stats.luck = '1d3'",
            true,
        ),
        ("creatures.ogre.shown = '.'", true),
        (
            "player = { who = 'hero', sight = 2 }\nactions = [{ name = 'wait' }]",
            true,
        ),
    ] {
        let quest = load(&room::with(lines), &[]);
        assert_eq!(quest.has_secrets(), has_secrets, "{lines}");
    }
}
