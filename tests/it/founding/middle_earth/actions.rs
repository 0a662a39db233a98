//! What the player can do.

use gridquest::{ActionError, Game, Player, Status};

use super::{TETHERED, begun, first_choice, staged};
use crate::founding::look::Look;
use crate::founding::worlds::{Worlds, evenly};
use crate::support::ratio;

/// What is on offer, apart from steps.
fn deeds(worlds: &Worlds) -> Vec<String> {
    worlds.surely(|game| {
        let actions = game.actions().unwrap().into_iter();
        let deeds = actions.filter(|action| action.direction.is_none());
        deeds.map(|action| action.name).collect()
    })
}

fn pair(game: &Game) -> [(usize, usize); 2] {
    ["frodo", "gollum"].map(|who| game.place(who).unwrap())
}

/// Gollum is free, and has just stepped up to Frodo.
fn gollum_in_reach() -> Worlds {
    first_choice(&[("frodo", (6, 6))], &[]).given(|g| g.has("gollum", (6, 7)))
}

#[test]
fn frodo_steps_in_eight_directions() {
    let worlds = first_choice(&[("frodo", (8, 3))], &[]);
    for (step, place) in [
        ("north", (7, 3)),
        ("north-east", (7, 4)),
        ("east", (8, 4)),
        ("south-east", (9, 4)),
        ("south", (9, 3)),
        ("south-west", (9, 2)),
        ("west", (8, 2)),
        ("north-west", (7, 2)),
        ("wait", (8, 3)),
    ] {
        assert_eq!(
            worlds.choose(step).surely(|g| g.place("frodo")),
            Some(place)
        );
    }
}

#[test]
fn a_captive_gollum_follows_or_changes_places() {
    let worlds = first_choice(&[("frodo", (6, 7))], &TETHERED);
    assert_eq!(worlds.choose("north-west").surely(pair), [(5, 6), (6, 7)]);
    assert_eq!(worlds.choose("east").surely(pair), [(6, 8), (6, 7)]);
    assert_eq!(worlds.choose("wait").surely(pair), [(6, 7), (6, 8)]);
}

#[test]
fn a_free_gollum_bars_the_way_and_does_not_follow() {
    let worlds = gollum_in_reach();
    assert!(!worlds.surely(Look::offers_by_name).contains(&"east".into()));
    assert_eq!(worlds.choose("west").surely(pair), [(6, 5), (6, 7)]);
}

#[test]
fn what_is_offered_depends_on_who_is_beside_frodo() {
    assert_eq!(deeds(&first_choice(&[], &[])), ["wait"]);
    assert_eq!(
        deeds(&gollum_in_reach()),
        ["wait", "capture", "hide", "attack gollum"]
    );
    let by_captive = first_choice(&[("frodo", (6, 7))], &TETHERED);
    assert_eq!(deeds(&by_captive), ["wait", "hide", "attack gollum"]);
    let by_nazgul = first_choice(&[("frodo", (10, 15))], &[]);
    assert_eq!(deeds(&by_nazgul), ["wait", "hide", "attack nazgul"]);
    let by_both = first_choice(&[("frodo", (10, 15)), ("gollum", (9, 15))], &TETHERED);
    assert_eq!(
        deeds(&by_both),
        ["wait", "hide", "attack gollum", "attack nazgul"]
    );
}

#[test]
fn a_capture_never_fails() {
    let caught = gollum_in_reach().choose("capture");
    assert_eq!(caught.surely(|g| g.stat("gollum", "captive")), Some(1));
}

#[test]
fn an_attack_on_gollum_does_1d6() {
    let struck = gollum_in_reach().choose("attack gollum");
    assert_eq!(
        struck.odds(|g| g.health("gollum").unwrap()),
        evenly(14..=19)
    );
}

#[test]
fn hiding_works_three_times_in_ten_and_lasts_until_the_next_choice() {
    let is_spared = |g: &Game| g.health("frodo") == Some(19);
    let settings = [TETHERED[0], TETHERED[1], "nazgul.damage=1"];
    let next = first_choice(&[("frodo", (10, 15))], &settings)
        .choose("hide")
        .advance();
    assert_eq!(next.chance(is_spared), ratio(3, 10));

    let still_beside = next.given(|g| is_spared(g) && g.has("nazgul", (11, 16)));
    assert!(!still_beside.choose("wait").advance().surely(is_spared));
}

#[test]
fn m8_every_action_uses_the_turn() {
    let worlds = gollum_in_reach();
    for action in worlds.surely(Look::offers_by_name) {
        let after = worlds.choose(&action);
        assert!(
            after.surely(|g| g.status() == Status::BetweenTurns),
            "{action}"
        );
    }
}

#[test]
fn m8_a_refused_action_gives_its_reason_and_costs_nothing() {
    let mut careful = begun(&staged(&[], &[]), 0);
    let mut clumsy = careful.clone();
    for (action, reason) in [
        ("north", "mountain"),
        ("capture", "beside you"),
        ("hide", "nobody"),
        ("attack nazgul", "beside you"),
        ("dance", "dance"),
    ] {
        match clumsy.choose(action, &mut ()) {
            Err(ActionError::Refused(given)) => assert!(given.contains(reason), "{given}"),
            other => panic!("`{action}` gave {other:?}"),
        }
    }
    // Had a refusal drawn a number, the two games would part ways.
    while careful.ending().is_none() {
        for game in [&mut careful, &mut clumsy] {
            Player::Script.choose(game, &mut ()).unwrap();
            game.advance(&mut ()).unwrap();
        }
        assert_eq!(
            (clumsy.turn(), clumsy.state()),
            (careful.turn(), careful.state())
        );
    }
}
