//! The order of a turn, and how each creature moves.

use gridquest::Game;

use super::{first_turn, hollow, opened, staged};
use crate::founding::look::{Look, Place, block};
use crate::founding::worlds::{evenly, weighted};

#[test]
fn d4_a_fighter_appears_and_then_all_move_in_order_of_arrival() {
    let scenario = hollow(&["spawn_chance=1"], &[]);
    for run in 0..10 {
        let mut game = opened(&scenario, run);
        assert_eq!(game.turn(), 0);
        let mut order = ["timmy", "harold", "dragon"].map(String::from).to_vec();
        // Nobody meets a foe this early.
        for turn in 1..=8 {
            let told = game.tell_next();
            assert_eq!(told[0], format!("turn {turn}"));
            order.push(told[1].split_once(" appears").unwrap().0.into());
            let moves = order.iter().map(|who| format!("{who} moves"));
            assert_eq!(told[2..], Vec::from_iter(moves));
        }
    }
}

#[test]
fn d5_a_fighter_of_any_kind_appears_in_three_turns_of_five() {
    let worlds = first_turn(&[], &["spawn_chance=0.6"]);
    let expected = [("", 2), ("dorc", 1), ("borc", 1), ("porc", 1)];
    assert_eq!(
        worlds.odds(|g| g.kinds()[3..].join(" ")),
        weighted(expected.map(|(kind, weight)| (kind.to_owned(), weight)))
    );
}

#[test]
fn d5_it_appears_before_the_cave_whoever_is_there_and_moves_at_once() {
    let worlds = first_turn(&[], &["spawn_chance=1"]);
    // Rows 1 to 3 evenly, the Dragon's too, and then a step up, level or down.
    let expected = block(0..5, [23]).into_iter().zip([1, 2, 3, 2, 1]);
    let newcomer = |g: &Game| g.place(&g.kinds()[3]).unwrap();
    assert_eq!(worlds.odds(newcomer), weighted(expected));
}

#[test]
fn d5_appearing_is_no_meeting() {
    let worlds = first_turn(&[("timmy", (3, 24))], &["spawn_chance=1"]);
    let on_timmy = worlds.given(|g| g.has("borc", (3, 24)));
    let healths = on_timmy.surely(|g| (g.health("timmy"), g.health("borc")));
    assert_eq!(healths, (Some(15), Some(5)));
}

#[test]
fn d5_fighters_go_on_appearing_after_the_dragon_is_dead() {
    let settings = ["spawn_chance=1", "dragon.health=5"];
    let mut game = opened(&staged(&[("ninja", (1, 24))], &settings), 0);
    game.tell_next();
    assert_eq!(game.place("dragon"), None);
    assert!(game.tell_next()[1].contains("appears"));
}

#[test]
fn d6_heroes_drift_right_and_fighters_left() {
    for (kind, col) in [
        ("timmy", 11),
        ("harold", 11),
        ("dorc", 9),
        ("borc", 9),
        ("porc", 9),
    ] {
        let worlds = first_turn(&[(kind, (2, 10))], &[]);
        let places = worlds.odds(|g| g.place(kind).unwrap());
        assert_eq!(places, evenly(block(1..=3, [col])), "{kind}");
    }
}

#[test]
fn d7_a_step_into_the_trees_becomes_a_level_one() {
    for (kind, from, level, inward) in [
        ("timmy", (0, 10), (0, 11), (1, 11)),
        ("harold", (4, 10), (4, 11), (3, 11)),
        ("dorc", (0, 10), (0, 9), (1, 9)),
        ("porc", (4, 10), (4, 9), (3, 9)),
    ] {
        let places = first_turn(&[(kind, from)], &[]).odds(|g| g.place(kind).unwrap());
        assert_eq!(places, weighted([(level, 2), (inward, 1)]), "{kind}");
    }
}

#[test]
fn d7_from_the_last_column_a_hero_enters_the_cave_or_waits_in_a_corner() {
    let from = |place: Place| {
        let worlds = first_turn(&[("timmy", place)], &[]);
        worlds.odds(|g| g.place("timmy").unwrap())
    };
    assert_eq!(from((0, 24)), weighted([((0, 24), 2), ((1, 25), 1)]));
    assert_eq!(from((1, 24)), weighted([((1, 25), 2), ((2, 25), 1)]));
    assert_eq!(from((2, 24)), evenly(block(1..=3, [25])));
    assert_eq!(from((3, 24)), weighted([((3, 25), 2), ((2, 25), 1)]));
    assert_eq!(from((4, 24)), weighted([((4, 24), 2), ((3, 25), 1)]));
}

#[test]
fn d8_the_dragon_paces_before_the_cave_upward_first() {
    let mut game = opened(&hollow(&["spawn_chance=0"], &[]), 0);
    for row in [2, 1, 2, 3, 2, 1, 2, 3, 2, 1] {
        assert_eq!(game.place("dragon"), Some((row, 24)));
        game.tell_next();
    }
}

#[test]
fn d9_a_fighter_leaves_at_column_0_after_any_meeting_there() {
    let cast = [
        ("timmy", (0, 10)),
        ("harold", (4, 10)),
        ("dorc", (2, 1)),
        ("borc", (2, 2)),
        ("ninja", (1, 0)),
    ];
    let worlds = first_turn(&cast, &["dorc.strength=7", "dorc.health=20"]);
    assert_eq!(worlds.surely(|g| g.place("dorc")), None);
    let borc_is_afar = worlds.given(|g| g.has("borc", (3, 1)));
    assert_eq!(
        borc_is_afar.odds(|g| g.health("ninja")),
        weighted([(Some(10 - (7 - 2)), 1), (Some(10), 2)])
    );
}
