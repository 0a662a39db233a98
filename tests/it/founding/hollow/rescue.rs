//! The ninjas.

use gridquest::{Game, Player};

use super::{first_turn, hollow, opened, orders, staged};
use crate::founding::look::{Look, Place, block};
use crate::founding::worlds::Worlds;

fn first_turn_of_plan(plan: &[(u32, usize, usize)], settings: &[&str]) -> Worlds {
    let scenario = staged(&[], settings).with_orders(&orders(plan));
    Worlds::opening(&scenario.unwrap()).advance()
}

#[test]
fn d16_a_plan_sends_up_to_three_from_the_trees_in_turns_1_to_25() {
    let scenario = hollow(&[], &[]);
    let allows = |plan: &[_]| scenario.clone().with_orders(&orders(plan)).is_ok();
    for (row, col) in block(0..7, 0..28) {
        let is_by_trees = row < 5 && col < 25 && (row == 0 || row == 4 || col == 0);
        assert_eq!(allows(&[(1, row, col)]), is_by_trees, "({row}, {col})");
    }
    for turn in 0..30 {
        assert_eq!(allows(&[(turn, 0, 8)]), (1..=25).contains(&turn), "{turn}");
    }
    assert!(allows(&[(2, 0, 8); 3]));
    assert!(!allows(&[(2, 0, 8); 4]));
}

#[test]
fn d16_ninjas_appear_in_the_plans_order_before_the_fighter_and_move_that_turn() {
    let plan = [(2, 4, 9), (3, 2, 0), (2, 0, 8)];
    let mut game = opened(&hollow(&["spawn_chance=1"], &plan), 0);
    game.tell_next();
    assert_eq!(game.place("ninja"), None);

    let told = game.tell_next();
    let arrivals = ["ninja#1 appears at (4, 9)", "ninja#2 appears at (0, 8)"];
    assert_eq!(told[1..3], arrivals);
    let (fighter, _) = told[3].split_once(" appears").unwrap();
    let last_moves = ["ninja#1", "ninja#2", fighter].map(|who| format!("{who} moves"));
    assert!(told.ends_with(&last_moves), "{told:?}");

    let stats = ["health", "strength", "armour"].map(|stat| game.stat("ninja", stat));
    assert_eq!(stats, [10, 5, 2].map(Some));
    assert_eq!(game.glyph(game.place("ninja").unwrap()), 'n');
}

#[test]
fn d16_without_a_plan_there_are_no_ninjas() {
    let mut game = opened(&hollow(&[], &[]), 0);
    while game.ending().is_none() {
        game.tell_next();
        assert_eq!(game.place("ninja"), None);
    }
}

/// Where a ninja steps from (2, 10), once a dorc and then a borc have stepped to these squares.
fn ninja_step(dorc: Place, borc: Place) -> Place {
    let right_of = |(row, col): Place| (row, col + 1);
    let cast = [
        ("dorc", right_of(dorc)),
        ("borc", right_of(borc)),
        ("ninja", (2, 10)),
    ];
    first_turn(&cast, &[])
        .given(|g| g.has("dorc", dorc) && g.has("borc", borc))
        .surely(|g| g.place("ninja").unwrap())
}

#[test]
fn d17_a_ninja_steps_toward_the_foe_that_is_fewest_kings_moves_away() {
    // The borc is the farther by rows plus columns.
    assert_eq!(ninja_step((2, 6), (4, 13)), (3, 11));
    assert_eq!(ninja_step((2, 7), (4, 14)), (2, 9));
    assert_eq!(ninja_step((2, 20), (0, 10)), (1, 10));
}

#[test]
fn d17_a_tie_goes_to_the_earliest_in_the_order() {
    assert_eq!(ninja_step((2, 6), (2, 14)), (2, 9));
    assert_eq!(ninja_step((2, 14), (2, 6)), (2, 11));

    let worlds = first_turn(&[("dorc", (4, 17)), ("ninja", (4, 20))], &[]);
    assert_eq!(worlds.surely(|g| g.place("ninja")), Some((3, 21)));
}

#[test]
fn d17_a_ninja_stays_with_no_foe_or_on_its_foes_square() {
    let no_foe = first_turn_of_plan(&[(1, 0, 24), (1, 4, 8)], &["dragon.health=5"]);
    let seen = no_foe.surely(|g| (g.place("dragon"), g.place("ninja#2")));
    assert_eq!(seen, (None, Some((4, 8))));

    let cast = [("porc", (2, 11)), ("ninja", (2, 10))];
    let on_foe = first_turn(&cast, &["porc.health=20"]).given(|g| g.has("porc", (2, 10)));
    let seen = on_foe.surely(|g| (g.place("ninja"), g.health("porc")));
    assert_eq!(seen, (Some((2, 10)), Some(15)));
}

#[test]
fn d18_a_ninja_and_a_fighter_strike_each_other() {
    let cast = [("borc", (2, 12)), ("ninja", (2, 10))];
    let healths = |g: &Game| (g.health("ninja"), g.health("borc"));
    let worlds = first_turn(&cast, &["borc.strength=9", "borc.armour=1"]);
    assert_eq!(worlds.surely(healths), (Some(3), Some(1)));

    let worlds = first_turn(&cast, &["borc.strength=12"]);
    assert_eq!(worlds.surely(healths), (None, None));
    assert!(worlds.surely(|g| !g.board().to_string().contains('+')));
}

#[test]
fn d18_a_ninja_wounds_the_dragon_and_dies_whichever_moved() {
    // The Dragon's first step is to (1, 24).
    for place in [(0, 24), (1, 24)] {
        let worlds = first_turn(&[("ninja", place)], &["ninja.strength=4"]);
        let healths = worlds.surely(|g| (g.health("ninja"), g.health("dragon")));
        assert_eq!(healths, (None, Some(6)));
    }
}

#[test]
fn d18_two_ninjas_slay_the_dragon_and_that_wins_nothing() {
    let worlds = first_turn_of_plan(&[(1, 0, 24); 3], &[]);
    assert_eq!(worlds.surely(Look::kinds), ["timmy", "harold", "ninja"]);
    assert_eq!(worlds.surely(|g| g.glyph((1, 24))), ' ');
    assert_eq!(worlds.surely(Look::outcome), "");
}

#[test]
fn d18_ninjas_leave_heroes_and_each_other_alone() {
    let worlds = first_turn_of_plan(&[(1, 0, 0); 2], &[])
        .given(|g| ["timmy", "ninja#1", "ninja#2"].map(|who| g.has(who, (1, 1))) == [true; 3]);
    let healths = worlds.surely(|g| ["timmy", "ninja#1", "ninja#2"].map(|who| g.health(who)));
    assert_eq!(healths, [15, 10, 10].map(Some));
}

#[test]
fn d18_a_living_ninja_does_not_put_off_the_loss() {
    let scenario = hollow(&["ninja.health=1000", "ninja.strength=0"], &[(20, 2, 0)]);
    let finished = (0..100).map(|run| {
        let mut game = opened(&scenario, run);
        Player::Random.finish(&mut game, &mut ()).unwrap();
        game
    });
    let mut lost = finished.filter(|game| game.outcome() == "both-die");
    assert!(lost.any(|game| game.place("ninja").is_some()));
}
