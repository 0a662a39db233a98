//! The map and the creatures.

use gridquest::{Game, Scenario, Square};

use super::{QUEST, TETHERED, begun, first_choice, nazguls_ground, staged};
use crate::founding::look::{Look, block};
use crate::founding::worlds::{Worlds, evenly};
use crate::support::{edited, load};

const MAP: [&str; 16] = [
    "^^^^^^^^^^^^^^^^^^^^^",
    "^H......^^..........^",
    "^.......^^..........^",
    "^...................^",
    "^.......^^..........^",
    "^......^^^..........^",
    "^.......G...........^",
    "^......^^^..........^",
    "^......^^...........^",
    "^......^^.....^.^^^^^",
    "^.............^.....^",
    "^.............^.N...^",
    "^...^^^^^^^......D..^",
    "^.............^.....^",
    "^.............^.....^",
    "^^^^^^^^^^^^^^^^^^^^^",
];

#[test]
fn m1_mountains_and_mount_doom_cannot_be_entered() {
    let opening = Worlds::opening(&staged(&[], &[]));
    let board = opening.surely(|g| g.board().to_string().replace(':', "."));
    assert_eq!(Vec::from_iter(board.lines()), MAP);
    for (row, col) in block(0..16, 0..21) {
        let is_open = opening.surely(|g| g.is_open(Square::new(row, col)));
        assert_eq!(is_open, !b"^D".contains(&MAP[row].as_bytes()[col]));
    }
}

#[test]
fn m1_a_square_holds_one_creature() {
    let worlds = first_choice(&[("frodo", (11, 15))], &["frodo.health=99"]);
    let offers = worlds.surely(Look::offers_by_name);
    assert!(offers.contains(&"north".into()) && !offers.contains(&"east".into()));
}

#[test]
fn m1_a_diagonal_step_may_pass_between_two_mountains() {
    let pinched = edited(
        QUEST,
        &[("^H......^^..........^\n^..", "^H^.....^^..........^\n^^.")],
    );
    let game = begun(&Scenario::new(&load(&pinched, &[])), 0);
    assert_eq!(game.offers_by_name(), ["south-east", "wait"]);
}

#[test]
fn m2_the_nazguls_ground_is_marked_out() {
    let is_marked = |game: &Game, place| ":N".contains(game.glyph(place));
    let marked = first_choice(&[], &[]).surely(|game| {
        let squares = block(0..16, 0..21).into_iter();
        Vec::from_iter(squares.filter(|&place| is_marked(game, place)))
    });
    assert_eq!(marked, nazguls_ground());
}

#[test]
fn m3_the_creatures_start_with_their_health() {
    let opening = Worlds::opening(&staged(&[], &[]));
    assert_eq!(opening.surely(Look::kinds), ["gollum", "nazgul", "frodo"]);
    let healths = opening.surely(|g| ["frodo", "gollum", "nazgul"].map(|who| g.health(who)));
    assert_eq!(healths, [20, 20, 113].map(Some));
}

#[test]
fn m3_every_attack_hits_and_is_rolled_afresh() {
    let worlds = first_choice(&[("frodo", (10, 16))], &TETHERED);
    let frodo = |g: &Game| 20 - g.health("frodo").unwrap();
    assert_eq!(worlds.odds(frodo), evenly(1..=10));

    let nazgul = |g: &Game| 113 - g.health("nazgul").unwrap();
    let struck = worlds.given(|g| frodo(g) == 4).choose("attack nazgul");
    assert_eq!(struck.odds(nazgul), evenly(1..=6));

    let again = struck.given(|g| nazgul(g) == 2).advance();
    assert_eq!(again.odds(frodo), evenly(5..=14));
    assert_eq!(again.choose("attack nazgul").odds(nazgul), evenly(3..=8));
}

#[test]
fn m3_gollum_never_attacks() {
    let worlds = first_choice(&[("gollum", (1, 2))], &[]);
    assert_eq!(worlds.surely(|g| g.health("frodo")), Some(20));
}

#[test]
fn m3_an_added_creature_has_6_health() {
    let orc = "[creatures.orc]\nglyph = \"o\"\nstart = [3, 3]\n\n[player]";
    let quest = load(&edited(QUEST, &[("[player]", orc)]), &[]);
    assert_eq!(begun(&Scenario::new(&quest), 0).health("orc"), Some(6));
}
