//! The board and the creatures.

use gridquest::{Game, Square};

use super::{first_turn, hollow, opened, staged};
use crate::founding::look::{Look, block};
use crate::founding::worlds::{Worlds, evenly};

fn stats(game: &Game, who: &str) -> [Option<i32>; 3] {
    ["health", "strength", "armour"].map(|stat| game.stat(who, stat))
}

#[test]
fn d1_the_hollow_is_five_by_twenty_five_within_trees() {
    let worlds = Worlds::opening(&hollow(&[], &[]));
    let board = worlds
        .given(|g| g.has("timmy", (1, 0)) && g.has("harold", (3, 0)))
        .surely(|g| g.board().to_string());
    let expected = [
        "|-------------------------|",
        "|                         |",
        "|T                        =",
        "|                        D= *",
        "|H                        =",
        "|                         |",
        "|-------------------------|",
    ];
    assert_eq!(Vec::from_iter(board.lines().map(str::trim_end)), expected);
}

#[test]
fn d2_the_cave_is_the_only_ground_beyond_the_edge() {
    let game = opened(&hollow(&[], &[]), 0);
    for (row, col) in block(0..8, 0..30) {
        let is_hollow = row < 5 && col < 25;
        let is_cave = (1..=3).contains(&row) && col == 25;
        let square = Square::new(row, col);
        assert_eq!(game.is_open(square), is_hollow || is_cave, "{square}");
    }
}

#[test]
fn d3_the_heroes_start_in_two_different_rows_of_column_0() {
    let worlds = Worlds::opening(&hollow(&[], &[]));
    let rows = block(0..5, 0..5).into_iter().filter(|(a, b)| a != b);
    assert_eq!(
        worlds.odds(|g| (g.place("timmy"), g.place("harold"))),
        evenly(rows.map(|(timmy, harold)| (Some((timmy, 0)), Some((harold, 0)))))
    );
    assert_eq!(worlds.surely(Look::kinds), ["timmy", "harold", "dragon"]);
    assert_eq!(worlds.surely(|g| stats(g, "timmy")), [15, 3, 3].map(Some));
    assert_eq!(worlds.surely(|g| stats(g, "harold")), [15, 5, 1].map(Some));
    assert_eq!(worlds.surely(|g| g.health("dragon")), Some(10));
}

#[test]
fn d3_a_fighter_draws_its_strength_from_the_range_of_its_kind() {
    let worlds = first_turn(&[], &["spawn_chance=1"]);
    for (kind, glyph, range) in [
        ("dorc", 'd', 6..=8),
        ("borc", 'b', 8..=11),
        ("porc", 'p', 4..=5),
    ] {
        let worlds = worlds.given(|g| g.place(kind).is_some());
        let expected = range.map(|strength| [5, strength, 0].map(Some));
        assert_eq!(worlds.odds(|g| stats(g, kind)), evenly(expected));
        assert_eq!(worlds.surely(|g| g.glyph(g.place(kind).unwrap())), glyph);
    }
}

#[test]
fn d3_a_fighter_keeps_the_strength_that_it_drew() {
    let cast = [("timmy", (2, 5)), ("borc", (2, 6))];
    let fought = Worlds::opening(&staged(&cast, &[]))
        .given(|g| g.stat("borc", "strength") == Some(10))
        .advance()
        .given(|g| g.has("timmy", (2, 6)));
    assert_eq!(fought.surely(|g| g.health("timmy")), Some(15 - (10 - 3)));
    assert_eq!(fought.surely(|g| g.stat("borc", "strength")), Some(10));
}
