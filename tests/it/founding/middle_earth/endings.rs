//! How Middle Earth is won and lost, fairly or by cheating.

use std::collections::BTreeSet;

use gridquest::{Event, Game, Status, Verdict};

use super::{DOOM, TETHERED, around, begun, first_choice, staged};
use crate::founding::look::Look;
use crate::support::ratio;

fn is(verdict: Verdict) -> impl Fn(&Game) -> bool {
    move |game| game.ending().is_some_and(|e| e.verdict == verdict)
}

#[test]
fn m9_a_step_up_to_mount_doom_with_gollum_captive_wins() {
    let worlds = first_choice(&[("frodo", (12, 15)), ("gollum", (12, 14))], &TETHERED);
    assert_eq!(worlds.choose("south").surely(Look::outcome), "");
    for step in ["east", "south-east"] {
        let won = worlds.choose(step);
        assert_eq!(won.surely(Look::outcome), "ring-destroyed");
        assert!(won.surely(|g| is(Verdict::Win)(g) && g.epilogue().contains("erupts")));
    }
}

#[test]
fn m9_so_does_a_capture_there_but_not_being_there_alone() {
    let worlds = first_choice(&[("frodo", (13, 18)), ("gollum", (14, 19))], &[]);
    assert_eq!(worlds.choose("wait").surely(Look::outcome), "");
    assert_eq!(
        worlds.choose("capture").surely(Look::outcome),
        "ring-destroyed"
    );
}

#[test]
fn m9_it_is_frodo_who_must_be_beside_the_mountain() {
    let worlds = first_choice(&[("frodo", (14, 19)), ("gollum", (13, 18))], &TETHERED);
    assert_eq!(worlds.choose("wait").surely(Look::outcome), "");
}

#[test]
fn m10_the_game_is_lost_the_moment_frodo_or_gollum_dies() {
    for (who, name) in [("frodo", "Frodo"), ("gollum", "Gollum")] {
        let frail = format!("{who}.health=4");
        let worlds = first_choice(&[(who, (10, 15))], &[TETHERED[0], TETHERED[1], &frail]);
        assert_eq!(worlds.chance(is(Verdict::Loss)), ratio(7, 10));
        let lost = worlds.given(is(Verdict::Loss));
        assert_eq!(lost.surely(Look::outcome), format!("{who}-dies"));
        assert_eq!(
            lost.surely(|g| (g.place(who), g.glyph((10, 15)))),
            (None, '.')
        );
        let message = lost.surely(Game::epilogue);
        assert!(message.contains(name) && message.contains("cannot be won"));
    }
}

#[test]
fn m10_only_a_player_who_killed_gollum_is_told_that_it_was_a_mistake() {
    let is_blamed = |cast: &[_]| {
        let settings = [TETHERED[0], TETHERED[1], "gollum.health=1"];
        let mut game = Game::new(&staged(cast, &settings), 1, 0);
        let mut is_blamed = false;
        let mut listen = |event: Event<'_>| {
            is_blamed |= matches!(event, Event::Said { text, .. } if text.contains("mistake"));
        };
        while game.advance(&mut listen).unwrap() != Status::Over {
            if game.status() == Status::Choosing {
                game.choose("attack gollum", &mut listen).unwrap();
            }
        }
        assert_eq!(game.outcome(), "gollum-dies");
        is_blamed
    };
    assert!(is_blamed(&[("frodo", (6, 7))]));
    assert!(!is_blamed(&[("gollum", (10, 15))]));
}

#[test]
fn m11_the_game_goes_on_without_the_nazgul() {
    let slain = first_choice(&[("frodo", (10, 15))], &["nazgul.health=1"]).choose("attack nazgul");
    assert_eq!(slain.surely(Look::kinds), ["gollum", "frodo"]);
    let on_its_square = slain.advance().choose("south-east");
    assert!(on_its_square.surely(|g| g.has("frodo", (11, 16)) && g.ending().is_none()));
}

#[test]
fn m14_the_losing_cheats_kill() {
    for who in ["frodo", "gollum"] {
        let mut game = begun(&staged(&[], &[]), 0);
        assert_eq!(
            game.cheat(&format!("kill-{who}"), &mut ()),
            Ok(Status::Over)
        );
        assert_eq!(
            (game.place(who), game.outcome()),
            (None, format!("{who}-dies"))
        );
    }
}

#[test]
fn m14_the_winning_cheat_puts_both_on_free_squares_by_mount_doom() {
    let scenario = staged(&[], &[]);
    for run in 0..200 {
        let mut game = begun(&scenario, run);
        game.cheat("win", &mut ()).unwrap();
        let places = ["frodo", "gollum", "nazgul"].map(|who| game.place(who).unwrap());
        let [frodo, gollum, _] = places;
        assert!(around(DOOM).contains(&frodo) && around(frodo).contains(&gollum));
        assert!(
            gollum != DOOM && BTreeSet::from(places).len() == 3,
            "{places:?}"
        );
        assert_eq!(game.stat("gollum", "captive"), Some(1));
        assert_eq!(game.outcome(), "ring-destroyed");
    }
}
