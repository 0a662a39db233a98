//! What actions, scripts, cheats and reinforcements mean.

use gridquest::{ActionError, Event, Game, Order, Player, Scenario, Square, Status};

use super::super::room::{self, play};
use super::opening;
use crate::support::load;

const ACTIONS: &str = "
    actions = [
      { directions = ['n', 'e', 's', 'w'], if = 'free(ahead)', do.step = 'ahead' },
      { name = 'hit', target = ['rat', 'ogre'], do = 'other.health -= 1' },
      { name = 'rest', if = 'self.health < 10', refusal = '{self} is not tired.' },
      { name = 'wait' },
    ]";

/// The game as the ogre, on (1, 3), is first to choose.
fn choosing(lines: &str) -> Game {
    let mut game = opening(&format!("player.who = 'ogre'\n{lines}"));
    assert_eq!(game.advance(&mut ()), Ok(Status::Choosing));
    game
}

fn square_of_ogre(game: &Game) -> Square {
    game.creatures()[1].square
}

#[test]
fn an_action_is_offered_for_each_direction_and_each_other_target() {
    let game = choosing(ACTIONS);
    let offers = Vec::from_iter(
        game.actions()
            .unwrap()
            .into_iter()
            .map(|action| action.name),
    );
    let expected = "north, east, south, west, hit rat#1, hit rat#2, rest, wait";
    assert_eq!(offers.join(", "), expected);
}

#[test]
fn what_an_action_costs_its_taker_is_blamed_on_nobody() {
    let mut game = choosing(
        "actions = [{ name = 'ram', target = 'hero', do = ['other.health -= 1', 'self.health -= 8'] }]
        rules = [{ on = 'death', who = 'ogre', with = 'hero', do.say = 'Slain by {other}' }]",
    );
    let mut log = Vec::new();
    let mut listen = |event: Event<'_>| match event {
        Event::Struck { who, by, .. } | Event::Died { who, by, .. } => {
            let blamed = by.map_or("nobody".into(), |by| by.to_string());
            log.push(format!("{who} by {blamed}"));
        }
        Event::Said { text, .. } => log.push(text.into()),
        _ => {}
    };
    game.choose("ram hero", &mut listen).unwrap();
    assert_eq!(log, ["hero by ogre", "ogre by nobody", "ogre by nobody"]);
}

#[test]
fn a_refusal_is_told_and_costs_nothing() {
    let mut game = choosing(&format!("creatures.ogre.stats.health = 10{ACTIONS}"));
    let before = game.state();
    let refused = game.choose("rest", &mut ());
    assert!(matches!(refused, Err(ActionError::Refused(why)) if why == "Ogre is not tired."));
    assert_eq!(game.state(), before);
}

#[test]
fn left_right_and_back_turn_from_the_chosen_direction() {
    for (way, row, col) in [
        ("ahead", 1, 4),
        ("left", 0, 3),
        ("right", 2, 3),
        ("back", 1, 2),
    ] {
        let mut game = choosing(&format!(
            "actions = [{{ directions = 'any', do.step = '{way}' }}]"
        ));
        game.choose("east", &mut ()).unwrap();
        assert_eq!(square_of_ogre(&game), Square::new(row, col), "{way}");
    }
}

#[test]
fn a_creature_with_nothing_on_offer_passes() {
    let file = room::with(
        "player.who = 'hero'\nactions = [{ name = 'go', if = 'turn == 2', do.say = '{turn}' }]",
    );
    let (game, said) = play(&load(&file, &[]), 3, 0).unwrap();
    assert_eq!((game.turn(), said), (3, vec!["2".into()]));
}

#[test]
fn a_script_follows_its_first_line_that_finds_an_offer() {
    for (lines, expected) in [
        (
            "{ if = 'turn > 1', action = 'rest' }, { action = 'wait' }",
            "wait",
        ),
        (
            "{ action = 'hit', target = 'rat where it.row == 1' }",
            "hit rat#2",
        ),
        (
            "{ action = 'hit', target = 'hero' }, { action = 'rest' }",
            "rest",
        ),
        ("{ toward = 'hero' }", "west"),
        (
            "{ toward = 'hero', within = 'gold' }, { action = 'wait' }",
            "wait",
        ),
        ("{ away = 'hero' }", "east"),
    ] {
        let mut game = choosing(&format!("player.script = [{lines}]{ACTIONS}"));
        let mut chosen = String::new();
        let mut listen = |event: Event<'_>| {
            if let Event::Chose { action, .. } = event {
                chosen = action.into();
            }
        };
        Player::Script.choose(&mut game, &mut listen).unwrap();
        assert_eq!(chosen, expected, "{lines}");
    }
}

#[test]
fn a_cheat_costs_no_turn() {
    let cheat = "{ name = 'jump', key = 'J', do = { who = 'ogre', teleport = 'gold' } }";
    let mut game = choosing(&format!(
        "cheats = {{ key = 'X', menu = [{cheat}] }}{ACTIONS}"
    ));
    assert_eq!(game.cheat("jump", &mut ()).unwrap(), Status::Choosing);
    assert_eq!((game.turn(), square_of_ogre(&game)), (1, Square::new(2, 4)));
}

#[test]
fn a_reinforcement_comes_when_sent_as_near_as_there_is_room() {
    let file = room::with(
        "defaults.solid = true
        regions.side.cols = 4
        creatures.cat = { glyph = 'c', turn.say = '{turn} {here}' }
        reinforcements = [{ kind = 'cat', most = 1, at = 'side', turns = '2..3' }]",
    );
    let scenario = Scenario::new(&load(&file, &[])).with_max_turns(Some(2));
    let order = |turn, col| Order::new(turn, Square::new(0, col));
    for plan in [
        &[order(1, 4)][..],
        &[order(2, 3)],
        &[order(2, 4), order(3, 4)],
    ] {
        assert!(scenario.clone().with_orders(plan).is_err(), "{plan:?}");
    }
    let mut game = Game::new(&scenario.with_orders(&[order(2, 4)]).unwrap(), 1, 0);
    Player::Random.finish(&mut game, &mut ()).unwrap();
    assert_eq!(game.board().to_string(), "@.#.r\n.~.Or\n....c\n");
}
