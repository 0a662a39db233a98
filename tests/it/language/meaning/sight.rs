//! What can be seen, what lies between, and how long a walk is.

use super::super::room::{self, play};
use super::assert_odds;
use crate::support::load;

/// Checks that the hero sees all of a map but the squares that `expected` leaves blank.
#[track_caller]
fn assert_view(lines: &str, rows: &[&str], expected: &[&str]) {
    let square = |row, col| format!("{{sees(hero, square({row}, {col}))}}");
    let line = |row: usize| String::from_iter((0..rows[row].len()).map(|col| square(row, col)));
    let message = String::from_iter((0..rows.len()).map(line));
    let lines =
        format!("{lines}\nmap.rows = {rows:?}\nrules = [{{ on = 'start', do.say = '{message}' }}]");
    let (_, said) = play(&load(&room::altered(&lines), &[]), 1, 0).unwrap();
    let mut seen = said[0].chars();
    let mut show = |glyph| if seen.next() == Some('1') { glyph } else { ' ' };
    let view = Vec::from_iter(
        rows.iter()
            .map(|row| String::from_iter(row.chars().map(&mut show))),
    );
    assert_eq!(view, expected);
}

#[test]
fn what_blocks_is_seen_and_hides_what_is_behind_it() {
    let pillar = [".......", "@.#....", "......."];
    assert_view("", &pillar, &[".....  ", "@.#    ", ".....  "]);
    assert_view("terrain.wall.opaque = false", &pillar, &pillar);
    assert_view("terrain.water.opaque = true", &["@.~~."], &["@.~  "]);
    let room = ["#######", "#@....#", "#.....#", "#######"];
    assert_view("", &room, &room);
}

#[test]
fn thin_walls_and_closed_corners_stop_sight() {
    let gap = ["@#.", "#..", "..."];
    assert_view("", &gap, &["@# ", "#..", " .."]);
    assert_view("map.corners = false", &gap, &["@# ", "#  ", "   "]);
    assert_view("map.corners = false", &["@#", ".."], &["@#", ".."]);
    let fence = "map.walls = [{ cols = 1, side = 'east' }]";
    assert_view(fence, &["@.#.", "...."], &["@.  ", "..  "]);
}

#[test]
fn groups_and_places_are_seen_if_any_of_them_is() {
    let lines = "map.rows = ['@.#Or', '~.#.r', '..#.$']";
    let message = "{sees(hero, rat)}{sees(ogre, rat)}{sees(rat, gold)}{sees(rat, water)}\
        {sees(hero, anyone)}{sees(hero, hero)}{sees(hero, wall)}{sees(square(hero.row - 1, 0), hero)}";
    assert_odds(lines, 1, message, &[("01100110", 1)]);
}

#[test]
fn an_ending_notices_a_wall_that_falls() {
    for condition in ["sees(hero, ogre)", "walk(hero, ogre) < 9"] {
        let lines = format!(
            "map.rows = '@#O'
            rules = [{{ on = 'turn', if = 'turn == 3', do = {{ change = 'wall', into = 'floor' }} }}]
            endings = [{{ name = 'met', result = 'win', if = '{condition}' }}]"
        );
        let (game, _) = play(&load(&room::altered(&lines), &[]), 9, 0).unwrap();
        assert_eq!((game.ending().unwrap().name, game.turn()), ("met", 3));
    }
}

#[test]
fn between_leaves_out_its_ends_and_takes_both_of_a_tie() {
    let lines = "map.rows = ['@r.rO', '..$..']";
    let message = "{count(between(hero, ogre))} {count(rat where at(it, between(hero, ogre)))} \
        {count(between(hero, square(1, 2)))} {count(between(hero, hero))} \
        {count(between(hero, square(hero.row - 1, 3)))}";
    assert_odds(lines, 1, message, &[("3 2 2 0 0", 1)]);
}

#[test]
fn a_walk_goes_round_walls_and_through_creatures() {
    let lines =
        "map = { rows = ['@#O#$', '.#r##', '.r.#~'], diagonals = false }\ndefaults.solid = true";
    let message = "{walk(hero, ogre)} {walk(hero, rat)} {walk(hero, wall)} {walk(hero, hero)} \
        {walk(hero, gold)} {walk(square(0, 3), hero)} {walk(square(hero.row - 1, 0), hero)}";
    assert_odds(lines, 1, message, &[("6 3 1 0 1000000 7 1000000", 1)]);
}
