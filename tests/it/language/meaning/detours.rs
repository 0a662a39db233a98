//! Seeking round creatures, and fleeing toward a way out.

use super::super::room::{self, play};
use super::{assert_lands, assert_odds, assert_refused};
use crate::support::load;

const DOORWAY: &str =
    "map = { rows = ['O.r.@', '.###.', '.....'], diagonals = false }\ndefaults.solid = true";
const CELL: &str = "map.rows = ['#####.....', '#...#.....', '#@.O#.....', '#...#.....', '#.........', '#####.....']";

#[test]
fn a_seeker_takes_the_open_way_round_a_creature() {
    let seek = |detour| format!("{{ seek = 'hero', detour = {detour} }}\n{DOORWAY}");
    assert_lands(&seek(false), 7, &[("01", 1)]);
    assert_lands(&seek(true), 6, &[("24", 1)]);
    assert_lands(&seek(true), 7, &[("14", 1)]);
    assert_lands(&seek(true), 9, &[("14", 1)]);
}

#[test]
fn with_no_way_round_it_comes_as_near_as_it_can() {
    let seek = "{ seek = 'hero', detour = true, avoid = 'low' }\nregions.low.rows = 2";
    assert_lands(&format!("{seek}\n{DOORWAY}"), 3, &[("01", 1)]);
}

#[test]
fn a_fleer_leaves_by_a_door_that_it_can_reach_first() {
    let flee = |detour| format!("{{ flee = 'hero', detour = {detour} }}\n{CELL}");
    assert_lands(&flee(false), 9, &[("23", 1)]);
    assert_lands(&flee(true), 2, &[("44", 1)]);
    assert_odds(
        &format!("creatures.ogre.turn = {}", flee(true)),
        20,
        "{walk(ogre, hero)}",
        &[("8", 1)],
    );
}

#[test]
fn it_does_not_run_past_the_threat() {
    let flee = "{ flee = 'hero', detour = true }\nmap = { rows = ['.O.@....', '##.#####', '##......'], diagonals = false }";
    assert_lands(flee, 5, &[("00", 1)]);
}

#[test]
fn a_script_takes_detours_too() {
    let square = |map, line, turns| {
        let lines = format!(
            "{map}\nplayer = {{ who = 'ogre', script = [{{ {line} = 'hero', detour = true }}] }}
            actions = [{{ directions = 'any', if = 'free(ahead)', do.step = 'ahead' }}]"
        );
        let (game, _) = play(&load(&room::altered(&lines), &[]), turns, 0).unwrap();
        game.creatures()[1].square.to_string()
    };
    assert_eq!(square(DOORWAY, "toward", 7), "(1, 4)");
    assert_eq!(square(CELL, "away", 2), "(4, 4)");
}

#[test]
fn only_a_walk_has_a_detour() {
    assert_refused(
        "creatures.ogre.turn = { chase = 'hero', «detour» = true }",
        "does not go with `chase`",
    );
}
