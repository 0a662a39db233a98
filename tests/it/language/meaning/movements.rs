//! Where each movement leads. The ogre starts on (1, 3) of this map:
//!
//! ```text
//! @.#.r
//! .~.Or
//! ....$
//! ```

use super::{assert_lands, assert_odds, assert_refused, opening};

#[test]
fn step_draws_a_direction_whatever_lies_there() {
    assert_lands("{ step = ['nw', 'w', 'w'] }", 1, &[("13", 1), ("12", 2)]);
    assert_lands(
        "{ step = 'nw', blocked = ['nw', 's', 'n'] }",
        1,
        &[("23", 1)],
    );
    assert_lands("{ step = 'east' }", 3, &[("14", 1)]);
}

#[test]
fn wander_draws_among_the_open_squares() {
    assert_lands(
        "{ wander = ['nw', 'n', 's', 's'] }",
        1,
        &[("03", 1), ("23", 2)],
    );
    assert_lands("{ wander = 'nw' }", 1, &[("13", 1)]);
    let straight = [("03", 1), ("12", 1), ("14", 1), ("23", 1)];
    assert_lands("{ wander = 'any' }\nmap.diagonals = false", 1, &straight);
}

#[test]
fn patrol_turns_at_no_cost_and_remembers_its_way() {
    for (turns, square) in (1..).zip(["03", "13", "23", "13", "03"]) {
        assert_lands("{ patrol = ['north', 'south'] }", turns, &[(square, 1)]);
    }
}

#[test]
fn chase_goes_straight_and_is_stopped_by_a_wall() {
    assert_lands("{ chase = [2, 0] }", 1, &[("22", 1)]);
    assert_lands("{ chase = 'hero' }", 3, &[("13", 1)]);
    assert_lands("{ chase = [2, 0] }\nmap.diagonals = false", 1, &[("12", 1)]);
    assert_lands("{ chase = 'gold' }\nmap.diagonals = false", 1, &[("23", 1)]);
}

#[test]
fn seek_finds_the_way_round() {
    assert_lands("{ seek = 'hero' }", 3, &[("00", 1)]);
    let dry = "{ seek = 'hero', avoid = 'water' }\nmap.diagonals = false";
    assert_lands(dry, 5, &[("10", 1)]);
    assert_lands(dry, 6, &[("00", 1)]);
}

#[test]
fn flee_gains_ground_or_stays() {
    assert_lands("{ flee = 'hero' }", 1, &[("14", 1)]);
    assert_lands("{ flee = 'hero' }", 4, &[("14", 1)]);
}

#[test]
fn teleport_draws_among_the_open_squares_and_its_own() {
    let top = "{ teleport = 'top' }\nregions.top = { rows = '0..1', cols = '2..3' }";
    assert_lands(top, 1, &[("03", 1), ("12", 1), ("13", 1)]);
    assert_lands("{ teleport = 'wall' }", 1, &[("13", 1)]);
}

#[test]
fn within_and_avoid_close_squares() {
    assert_lands("{ wander = 'any', within = 'gold' }", 1, &[("24", 1)]);
    assert_lands("{ wander = ['se', 's'], avoid = 'gold' }", 1, &[("23", 1)]);
}

#[test]
fn only_two_solid_creatures_keep_apart_and_share_lets_them_meet() {
    let solid = "\ndefaults.solid = true";
    assert_lands(
        "{ step = 'e' }\ncreatures.ogre.solid = true",
        1,
        &[("14", 1)],
    );
    assert_lands(
        "{ step = 'e' }\ncreatures.rat.solid = true",
        1,
        &[("14", 1)],
    );
    assert_lands(&format!("{{ step = 'e' }}{solid}"), 1, &[("13", 1)]);
    assert_lands(
        &format!("{{ step = 'e', share = true }}{solid}"),
        1,
        &[("14", 1)],
    );
}

#[test]
fn who_moves_another() {
    let lines = "creatures.ogre.turn = { who = 'hero', step = 's' }";
    assert_odds(lines, 1, "{hero.row} {ogre.row}", &[("1 1", 1)]);
}

#[test]
fn directions_are_drawn_by_their_weights() {
    let slip = "{ step = { w = '1 - slip', n = 'slip / 3', nw = 'slip * 2 / 3', s = 0 } }\nparams.slip = 0.3";
    assert_lands(slip, 1, &[("12", 7), ("03", 1), ("13", 2)]);
    assert_lands(
        "{ wander = { nw = 5, n = 0.5, e = '1/3' } }",
        1,
        &[("03", 3), ("14", 2)],
    );
    assert_lands("{ wander = { nw = 5, n = 0 } }", 1, &[("13", 1)]);
    assert_lands(
        "{ jump = [0, -2], plus = { n = 1, s = 3 } }",
        1,
        &[("01", 1), ("21", 3)],
    );
}

#[test]
fn a_weighted_step_has_one_branch_for_each_direction() {
    let mut game = opening("creatures.ogre.turn.step = { w = 0.999, n = 0.0005, s = 0.0005 }");
    let mut most = 0;
    while game.turn() < 2 {
        let branches = Vec::from_iter(game.branches().map(Result::unwrap));
        most = most.max(branches.len());
        game = branches.into_iter().next().unwrap().game;
    }
    assert_eq!(most, 3);
}

#[test]
fn a_bad_weight_is_shown_where_it_is() {
    for (weights, phrase) in [
        ("{ n = 1, s = «-1» }", "below 0"),
        ("{ n = «'self.health'» }", "is fixed"),
        ("«{ n = 0 }»", "above 0"),
        ("{ «nort» = 1 }", "did you mean `north`?"),
        (
            "«{ n = '1/3000000001', s = '1/3000000002', e = '1/3000000003' }»",
            "limit of 18 digits",
        ),
    ] {
        assert_refused(&format!("creatures.ogre.turn.step = {weights}"), phrase);
    }
}
