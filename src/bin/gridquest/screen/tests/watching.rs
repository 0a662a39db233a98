//! Games that play themselves, and replays.

use gridquest::{Game, Player, QuestFile, Replay, Setup};
use ratatui::crossterm::event::KeyCode::{End, Home, Left, Right};
use ratatui::layout::Rect;

use super::{Tester, YARD, options};
use crate::saves::OpenGame;
use crate::screen::state::{App, Timeline};

/// The screen at each step to the end, with the odds off.
fn screens_to_the_end(tester: &mut Tester) -> Vec<String> {
    let mut screens = vec![tester.text()];
    while !tester.screen().is_over() {
        screens.push(tester.press(Right).text());
    }
    screens
}

#[test]
fn stepping_back_shows_each_screen_again_and_the_game_is_the_simulated_one() {
    for (name, player) in [("dragons-hollow", Setup::NOBODY), ("starter", "script")] {
        let mut tester = Tester::bundled(name, 2, player);
        let screens = screens_to_the_end(tester.type_in("\no "));
        let mut straight = Game::new(tester.screen().game().scenario(), 2, 0);
        Player::Script.finish(&mut straight, &mut ()).unwrap();
        assert_eq!(tester.screen().game().state(), straight.state());
        for screen in screens.iter().rev().skip(1) {
            assert_eq!(&tester.press(Left).text(), screen, "{name}");
        }
        assert_eq!(screens_to_the_end(&mut tester), screens, "{name}");
    }
}

#[test]
fn a_game_goes_on_past_where_it_was_stepped_back_from() {
    let [mut stepped_back, mut straight] =
        [(); 2].map(|()| Tester::bundled("skirmish", 1, Setup::NOBODY));
    assert_eq!(
        stepped_back.type_in("\no..,,...").text(),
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
fn a_replay_steps_both_ways_and_tells_where_it_ends() {
    let mut played = Tester::bundled("middle-earth", 1, Setup::PERSON);
    let record = played.type_in("\n33xtq").screen().timeline.record().clone();
    let timeline = Timeline::recorded(Replay::new(record));
    let mut tester = Tester::of(App::of_game(timeline, options()));
    tester
        .type_in("\n")
        .press(End)
        .sees("The player cheated: Toggle debug mode.");
    assert_eq!(
        tester.screen().game().state(),
        played.screen().game().state()
    );
    tester.press(Right).sees("The record ends here");
    tester.press(Home).sees("The opening board");
    tester.type_in("..").sees("Frodo chooses: south-east.");
}

/// Three on one square: the hero is drawn, and blows fall on whoever `blows` names.
fn brawl(blows: &str) -> Tester {
    let quest = format!(
        "format = 1\ntitle = 'Brawl'\nmap.rows = '...'
        defaults = {{ stats = {{ health = 5 }}, show = [] }}
        creatures.hero = {{ glyph = '@', start = [0, 1] }}
        creatures.rat = {{ glyph = 'r', start = [0, 1] }}
        creatures.bat = {{ glyph = 'b', start = [0, 1] }}
        rules = [{{ on = 'turn', do = [{blows}] }}]"
    );
    let mut tester = Tester::start(QuestFile::new("brawl.toml", &quest), 1, Setup::NOBODY);
    tester.press(Right);
    tester
}

#[test]
fn a_mark_belongs_to_the_creature_that_is_drawn() {
    let marks = |blows| {
        let text = brawl(blows).text();
        Vec::from_iter(
            ["dead", "†", "*", "-1", "-2"]
                .into_iter()
                .filter(|m| text.contains(m)),
        )
    };
    assert_eq!(marks("'rat.health -= 9', 'bat.health -= 2'"), [""; 0]);
    let all_hurt = "'hero.health -= 1', 'rat.health -= 9', 'bat.health -= 2'";
    assert_eq!(marks(all_hurt), ["*", "-1"]);
    let all_die = "'hero.health = 0', 'rat.health = 0', 'bat.health = 0'";
    assert_eq!(marks(all_die), ["dead", "†"]);
}

#[test]
fn a_hero_who_kills_a_fighter_is_not_marked_dead() {
    let mut tester = Tester::bundled("dragons-hollow", 2, Setup::NOBODY);
    tester.app.area = Rect::new(0, 0, 120, 40);
    let text = tester.type_in("\n").type_in(&".".repeat(14)).text();
    assert!(text.contains("Turn 14 ") && text.contains("dies"), "{text}");
    assert!(!text.contains("dead") && !text.contains('†'), "{text}");
}

#[test]
fn an_ending_is_named_in_words() {
    let mut tester = Tester::bundled("dragons-hollow", 1, Setup::NOBODY);
    tester.type_in("\n").awaits("10,000 games");
    tester.sees("+ Timmy wins").sees("- both die");
    screens_to_the_end(&mut tester);
    tester.sees("A loss after 24 turns: both die.");
}

fn log(tester: &Tester) -> Vec<(u32, String)> {
    let entries = tester.screen().log.entries.iter();
    Vec::from_iter(entries.map(|entry| (entry.turn, entry.text.clone())))
}

#[test]
fn a_continued_game_has_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut played = Tester::playing(YARD);
    played.type_in("k1\n3k2");
    std::fs::write(&path, played.screen().timeline.record().to_string()).unwrap();
    let timeline = Timeline::live(OpenGame::resume(&path).unwrap());
    let mut continued = Tester::of(App::of_game(timeline, options()));
    continued.awaits("La la.").sees("2/4");
    let note = (4, "The saved game goes on.".into());
    assert_eq!(log(&continued), [log(&played), vec![note]].concat());
}

#[test]
fn a_leap_to_the_end_leaves_no_gap_in_the_log() {
    let mut tester = Tester::bundled("dragons-hollow", 1, Setup::NOBODY);
    let whole = log(tester.type_in("\no......"));
    tester.press(Home).press(End).awaits("Dorc #1 appears");
    assert_eq!(log(&tester), whole);
}
