//! Creatures that face one way. The ogre starts on (1, 3) of this map:
//!
//! ```text
//! @.#.r
//! .~.Or
//! ....$
//! ```

use gridquest::{Direction, Scenario, Solver, Square};

use super::{assert_odds, assert_refused};
use crate::support::quest;

/// Each expected text is the ogre's row and column, then its facing.
#[track_caller]
fn assert_ends(facing: &str, turn: &str, turns: u32, expected: &[(&str, u64)]) {
    let lines = format!("creatures.ogre.facing = {facing}\ncreatures.ogre.turn = {turn}");
    assert_odds(
        &lines,
        turns,
        "{ogre.row}{ogre.col} {ogre.facing}",
        expected,
    );
}

#[test]
fn a_facing_is_a_place_among_the_directions_of_the_map() {
    assert_ends("'sw'", "[]", 1, &[("13 5", 1)]);
    assert_ends(
        "['n', 'e', 'n', 'w']",
        "[]",
        1,
        &[("13 0", 2), ("13 2", 1), ("13 6", 1)],
    );
    let each = ["13 0", "13 1", "13 2", "13 3"].map(|end| (end, 1));
    assert_ends("'any'", "[]\nmap.diagonals = false", 1, &each);
    let turn = "['self.facing = 9', { step = 'ahead' }]\nmap.diagonals = false";
    assert_ends("'n'", turn, 1, &[("12 3", 1)]);
}

#[test]
fn a_facing_is_named_in_rules_and_shown_on_the_board() {
    let turn = "{ if = 'self.facing == north_east', do = 'self.facing = south' }";
    assert_ends("'ne'", turn, 1, &[("13 4", 1)]);
    for (arrows, glyph) in [("^>v<", 'v'), ("12345678", '6')] {
        let game = super::opening(&format!(
            "creatures.ogre = {{ facing = 'sw', arrows = '{arrows}' }}"
        ));
        assert_eq!(game.board()[Square::new(1, 3)], glyph);
        let facings = Vec::from_iter(game.creatures().iter().map(|creature| creature.facing));
        assert_eq!(facings, [None, Some(Direction::SouthWest), None, None]);
    }
}

#[test]
fn relative_directions_go_by_it() {
    assert_ends("'w'", "{ step = 'ahead' }", 2, &[("11 6", 1)]);
    assert_ends(
        "'w'",
        "{ wander = ['left', 'back'] }",
        1,
        &[("23 6", 1), ("14 6", 1)],
    );
    assert_ends(
        "'w'",
        "{ jump = [0, -1], plus = 'right' }",
        1,
        &[("13 6", 1)],
    );
    assert_ends(
        "'n'",
        "[{ face = 'left' }, { step = 'ahead' }]",
        2,
        &[("22 4", 1)],
    );
    assert_ends(
        "'e'",
        "{ face = ['back', 's'] }",
        1,
        &[("13 6", 1), ("13 4", 1)],
    );
    let bounce = "{ if = 'free(ahead)', step = 'ahead', else.face = 'back' }";
    assert_ends("'e'", bounce, 3, &[("13 6", 1)]);
    let fenced = format!("{bounce}\nmap.walls = [{{ cols = 3, side = 'e' }}]");
    assert_ends("'e'", &fenced, 2, &[("12 6", 1)]);
}

#[test]
fn another_mover_goes_by_its_own_facing_if_it_has_one() {
    let lines = "creatures.ogre = { facing = 's', turn = { who = 'hero', step = 'ahead' } }";
    assert_odds(lines, 1, "{hero.row}{hero.col}", &[("10", 1)]);
    let lines = format!("{lines}\ncreatures.hero.facing = 'e'");
    assert_odds(&lines, 1, "{hero.row}{hero.col}", &[("01", 1)]);
}

#[test]
fn one_that_is_chosen_to_turn_is_chosen_once() {
    let lines = "creatures.rat.facing = 'n'
        creatures.hero.turn = { who = 'random(rat)', face = 'right' }";
    let most = "{highest(rat, it.facing).facing} {sum(rat, it.facing)}";
    assert_odds(lines, 2, most, &[("4 4", 1), ("2 4", 1)]);
}

#[test]
fn a_chosen_direction_comes_before_a_facing() {
    let lines = "creatures.ogre.facing = 'n'\nplayer.who = 'ogre'
        actions = [{ directions = 'w', do = [{ face = 'left' }, { step = 'ahead' }] }]";
    let mut game = super::opening(lines);
    game.advance(&mut ()).unwrap();
    game.choose("west", &mut ()).unwrap();
    let ogre = &game.creatures()[1];
    assert_eq!((ogre.square.col, ogre.stat("facing")), (2, Some(4)));
}

#[test]
fn a_key_opens_a_door_in_the_fewest_turns() {
    let scenario = Scenario::new(&quest(
        "format = 1\ntitle = 'Door and key'\nmap = { rows = ['@D.', 'k#$'], diagonals = false }
        terrain.wall = { glyph = '#', blocks = true }
        terrain.door = { glyph = 'D', blocks = true }
        terrain.key = { glyph = 'k', blocks = true }
        terrain.goal.glyph = '$'
        creatures.agent = { glyph = '@', facing = 'east', arrows = '^>v<' }
        player.who = 'agent'
        actions = [
          { name = 'left', do.face = 'left' },
          { name = 'right', do.face = 'right' },
          { name = 'forward', do.step = 'ahead' },
          { name = 'take', if = 'at(ahead, key)', do = { change = 'ahead', into = 'floor' } },
          { name = 'open', if = 'at(ahead, door) and count(key) == 0', do = { change = 'ahead', into = 'floor' } },
        ]
        endings = [{ name = 'out', result = 'win', if = 'at(agent, goal)' }]",
    ));
    let solve = |turns| Solver::new(&scenario).within(turns).run().unwrap();
    assert!(solve(8).lower > 0.999 && solve(7).upper < 0.001);
}

#[test]
fn bad_use_is_shown_where_it_is() {
    assert_refused("creatures.ogre.turn.face = «'n'»", "`ogre` has no facing");
    assert_refused(
        "creatures.ogre.facing = «'left'»",
        "a creature with a `facing`",
    );
    assert_refused("creatures.ogre.arrows = «'nesw'»", "`ogre` has none");
    let faced = |lines| format!("creatures.ogre.facing = 'n'\n{lines}");
    assert_refused(
        &faced("creatures.ogre.arrows = «'nes'»"),
        "4 or 8 characters",
    );
    assert_refused(
        &faced("player.who = 'ogre'\nactions = [{ directions = «'left'» }]"),
        "is a direction only",
    );
    let twice = "creatures.ogre.stats.facing = 1\ncreatures.ogre.«facing» = 'n'";
    assert_refused(twice, "has already");
}
