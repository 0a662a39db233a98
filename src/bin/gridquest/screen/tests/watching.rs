//! Games that play themselves, and replays.

use gridquest::{Game, Player, Replay, Setup};
use ratatui::crossterm::event::KeyCode::{End, Home, Left, Right};

use super::{Tester, options};
use crate::screen::state::{App, Reel};

/// The screen at each step to the end, with the odds off.
fn screens_to_the_end(tester: &mut Tester) -> Vec<String> {
    let mut screens = vec![tester.text()];
    while !tester.stage().is_over() {
        screens.push(tester.press(Right).text());
    }
    screens
}

#[test]
fn stepping_back_shows_each_screen_again_and_the_game_is_the_simulated_one() {
    for (name, player) in [("dragons-hollow", Setup::NOBODY), ("starter", "script")] {
        let mut tester = Tester::bundled(name, 2, player);
        let screens = screens_to_the_end(tester.type_in("\no "));
        let mut straight = Game::new(tester.stage().game().scenario(), 2, 0);
        Player::Script.finish(&mut straight, &mut ()).unwrap();
        assert_eq!(tester.stage().game().state(), straight.state());
        for screen in screens.iter().rev().skip(1) {
            assert_eq!(&tester.press(Left).text(), screen, "{name}");
        }
        assert_eq!(screens_to_the_end(&mut tester), screens, "{name}");
    }
}

#[test]
fn a_game_goes_on_past_where_it_was_wound_back_from() {
    let [mut wound, mut straight] = [(); 2].map(|()| Tester::bundled("skirmish", 1, Setup::NOBODY));
    assert_eq!(
        wound.type_in("\no..,,...").text(),
        straight.type_in("\no...").text()
    );
}

#[test]
fn only_a_game_that_is_playing_needs_the_clock() {
    let mut tester = Tester::bundled("dragons-hollow", 1, Setup::NOBODY);
    assert_eq!(tester.app.next_tick(), None);
    let usual = tester.type_in("\n").app.next_tick().unwrap();
    assert!(tester.type_in("+").sees("×2").app.next_tick().unwrap() < usual);
    assert!(tester.type_in("--").sees("×0.5").app.next_tick().unwrap() > usual);
    assert_eq!(tester.type_in(" ").sees("Paused").app.next_tick(), None);
    let mut person = Tester::bundled("starter", 1, Setup::PERSON);
    assert_eq!(person.type_in("\n6").app.next_tick(), None);
}

#[test]
fn a_replay_winds_both_ways_and_tells_where_it_ends() {
    let mut played = Tester::bundled("middle-earth", 1, Setup::PERSON);
    let record = played.type_in("\n33xtq").stage().reel.record().clone();
    let reel = Reel::recorded(Replay::new(record));
    let mut tester = Tester::of(App::of_game(reel, options()));
    tester
        .type_in("\n")
        .press(End)
        .sees("The player cheated: Toggle debug mode.");
    assert_eq!(tester.stage().game().state(), played.stage().game().state());
    tester.press(Right).sees("The record ends here");
    tester.press(Home).sees("The opening board");
    tester.type_in("..").sees("Frodo chooses: south-east.");
}
