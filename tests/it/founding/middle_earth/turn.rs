//! What Gollum and the Nazgul do.

use gridquest::{Game, Status};

use super::{TETHERED, around, except, first_choice, nazguls_ground, staged};
use crate::founding::look::{Look, Place};
use crate::founding::worlds::{evenly, weighted};
use crate::support::ratio;

fn gollum(game: &Game) -> Place {
    game.place("gollum").unwrap()
}

fn nazgul(game: &Game) -> Place {
    game.place("nazgul").unwrap()
}

fn is_captive(game: &Game) -> bool {
    game.stat("gollum", "captive") == Some(1)
}

#[test]
fn m4_gollum_acts_then_the_nazgul_then_the_player() {
    let mut game = Game::new(&staged(&[("frodo", (10, 16))], &["frodo.health=99"]), 1, 0);
    game.tell_next();
    assert_eq!((game.turn(), game.status()), (0, Status::BetweenTurns));
    for turn in ["turn 1", "turn 2"] {
        assert_eq!(game.tell_next(), [turn, "gollum moves", "frodo is struck"]);
        assert_eq!(game.status(), Status::Choosing);
        assert_eq!(game.choose("wait", &mut ()), Ok(Status::BetweenTurns));
    }
}

#[test]
fn m5_a_free_gollum_steps_to_any_free_square_beside_him() {
    let from = |place| first_choice(&[("gollum", place)], &[]).odds(gollum);
    assert_eq!(from((8, 3)), evenly(around((8, 3))));
    assert_eq!(from((6, 8)), evenly([(6, 7), (6, 9)]));
    // Frodo is on (1, 1).
    assert_eq!(from((1, 2)), evenly([(1, 3), (2, 1), (2, 2), (2, 3)]));
}

#[test]
fn m5_he_stays_when_he_is_hemmed_in() {
    let worlds = first_choice(&[("frodo", (6, 7)), ("nazgul", (6, 9))], &[]);
    assert_eq!(worlds.surely(gollum), (6, 8));
}

#[test]
fn m6_a_captive_gollum_escapes_three_times_in_ten_and_steps_at_once() {
    let worlds = first_choice(&[("frodo", (6, 7))], &["gollum.captive=1"]);
    assert_eq!(
        worlds.odds(|g| (g.stat("gollum", "captive"), gollum(g))),
        weighted([((Some(1), (6, 8)), 7), ((Some(0), (6, 9)), 3)])
    );
    let settings = ["gollum.captive=1", "escape_chance=3/4"];
    let slippery = first_choice(&[("frodo", (6, 7))], &settings);
    assert_eq!(slippery.chance(is_captive), ratio(1, 4));
}

#[test]
fn m6_being_attacked_does_not_free_him() {
    let worlds = first_choice(&[("frodo", (6, 7)), ("nazgul", (6, 9))], &TETHERED);
    assert!(worlds.surely(|g| is_captive(g) && g.health("gollum") < Some(20)));
    assert!(worlds.choose("attack gollum").surely(is_captive));
}

fn losses(game: &Game, who: &str) -> i32 {
    20 - game.health(who).unwrap()
}

#[test]
fn m7_the_nazgul_attacks_frodo_before_gollum_and_keeps_its_square() {
    let worlds = first_choice(&[("frodo", (10, 15)), ("gollum", (10, 16))], &TETHERED);
    assert_eq!(worlds.odds(|g| losses(g, "frodo")), evenly(1..=10));
    assert_eq!(
        worlds.surely(|g| (losses(g, "gollum"), nazgul(g))),
        (0, (11, 16))
    );
}

#[test]
fn m7_a_step_ends_the_fight_only_if_it_leaves_the_nazguls_reach() {
    let worlds = first_choice(&[("frodo", (10, 15))], &[]).given(|g| losses(g, "frodo") == 1);
    let is_hit_after = |step| {
        let next = worlds.choose(step).advance();
        next.surely(|g| losses(g, "frodo") > 1)
    };
    assert!(is_hit_after("east"));
    assert!(!is_hit_after("north"));
}

#[test]
fn m7_it_attacks_gollum_captive_or_free_when_frodo_is_out_of_reach() {
    let captive = first_choice(&[("frodo", (9, 15)), ("gollum", (10, 15))], &TETHERED);
    let free = first_choice(&[("gollum", (9, 15))], &[]).given(|g| gollum(g).0 == 10);
    for worlds in [captive, free] {
        assert_eq!(worlds.odds(|g| losses(g, "gollum")), evenly(1..=10));
        assert_eq!(
            worlds.surely(|g| (losses(g, "frodo"), nazgul(g))),
            (0, (11, 16))
        );
    }
}

#[test]
fn m7_it_turns_on_gollum_when_frodo_is_hidden() {
    let hidden = first_choice(&[("frodo", (10, 15)), ("gollum", (10, 16))], &TETHERED)
        .given(|g| losses(g, "frodo") == 1)
        .choose("hide")
        .given(|g| g.stat("frodo", "hidden") == Some(1))
        .advance();
    assert_eq!(hidden.surely(|g| losses(g, "frodo")), 1);
    assert_eq!(hidden.odds(|g| losses(g, "gollum")), evenly(1..=10));
}

#[test]
fn m7_otherwise_it_teleports_to_its_own_square_or_a_free_one_and_does_not_attack() {
    assert_eq!(
        first_choice(&[], &[]).odds(nazgul),
        evenly(nazguls_ground())
    );

    let cast = [("frodo", (14, 18)), ("gollum", (14, 19))];
    let worlds = first_choice(&cast, &TETHERED);
    let free = except(nazguls_ground(), &[(14, 18), (14, 19)]);
    assert_eq!(worlds.odds(nazgul), evenly(free));
    assert_eq!(
        worlds.surely(|g| losses(g, "frodo") + losses(g, "gollum")),
        0
    );
}
