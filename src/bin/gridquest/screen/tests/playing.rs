//! What a person's keys and clicks do.

use gridquest::{Direction, QuestFile, Setting, Setup, Square};
use ratatui::crossterm::event::KeyCode::{self, Char, Down, End, Home, Left, Right, Up};

use super::{Tester, YARD, options};
use crate::saves::OpenGame;
use crate::screen::state::{App, Timeline};

/// A yard with nothing in the way of the hero, on (2, 2).
fn open_yard() -> Tester {
    Tester::playing(&YARD.replace("#.@#", "#.@.").replace("#r^", "#r."))
}

fn rat_health(tester: &Tester) -> Vec<i32> {
    let creatures = tester.screen().game().creatures();
    creatures[1..]
        .iter()
        .filter_map(|rat| rat.stat("health"))
        .collect()
}

#[test]
fn every_key_for_a_direction_goes_that_way() {
    use Direction::*;
    let keys: [(Direction, &[KeyCode], Option<KeyCode>); 8] = [
        (North, &[Char('8'), Up], None),
        (East, &[Char('6'), Right], None),
        (South, &[Char('2'), Down], None),
        (West, &[Char('4'), Left], None),
        (
            NorthEast,
            &[Char('9'), Char(']'), KeyCode::PageUp],
            Some(Up),
        ),
        (
            SouthEast,
            &[Char('3'), Char('\''), KeyCode::PageDown],
            Some(Right),
        ),
        (SouthWest, &[Char('1'), Char(';'), End], Some(Down)),
        (NorthWest, &[Char('7'), Char('['), Home], Some(Left)),
    ];
    for (way, plain, shifted) in keys {
        let goal = Square::new(2, 2).step(way).unwrap();
        for &key in plain {
            assert_eq!(open_yard().press(key).screen().focus, goal, "{key}");
        }
        if let Some(key) = shifted {
            assert_eq!(open_yard().shift(key).screen().focus, goal, "Shift+{key}");
        }
        assert_eq!(open_yard().click(goal.row, goal.col).screen().focus, goal);
    }
}

#[test]
fn a_click_leads_round_a_wall() {
    let mut tester = Tester::playing(YARD);
    let steps = [(); 2].map(|()| tester.click(2, 4).screen().focus);
    assert_eq!(steps[0].col, 3);
    assert_eq!(steps[1], Square::new(2, 4));
}

#[test]
fn what_is_impossible_is_refused_with_the_reason_and_costs_nothing() {
    let mut tester = Tester::bundled("middle-earth", 1, Setup::PERSON);
    let before = tester.type_in("\n").screen().game().state();
    tester
        .press(Up)
        .sees("You cannot go north: a mountain is in the way.");
    tester
        .type_in("c")
        .sees("Gollum must be free, and beside you");
    tester.type_in("z").sees("Z does nothing here.");
    tester.click(0, 0).sees("A mountain at (0, 0).");
    assert_eq!(tester.screen().game().state(), before);
    tester.sees("Turn 1 ").type_in(".").sees("Turn 2 ");
}

#[test]
fn a_target_is_picked_by_number_by_selection_or_by_a_click() {
    let full = rat_health(&Tester::playing(YARD));
    let (first, second) = ([full[0] - 2, full[1]], [full[0], full[1] - 2]);
    let aiming = || {
        let mut tester = Tester::playing(YARD);
        tester.type_in("k");
        tester
    };
    assert_eq!(rat_health(aiming().type_in("k")), first);
    assert_eq!(rat_health(aiming().type_in("2")), second);
    assert_eq!(rat_health(aiming().press(Right).type_in("\n")), second);
    assert_eq!(rat_health(aiming().click(3, 1)), second);
    assert_eq!(rat_health(aiming().type_in("q").sees("Turn 1 ")), full);
}

#[test]
fn a_rolled_health_keeps_its_bar_once_hurt() {
    let mut tester = Tester::playing(YARD);
    let full = rat_health(&tester)[0];
    tester
        .type_in("k1")
        .sees(&format!("{}/{full}", full - 2))
        .sees("r*");
    tester.type_in("k1").sees("†").sees("Rat #1 dies");
}

#[test]
fn a_letter_of_the_quest_is_the_quests_even_if_watching_uses_it() {
    let mut tester = Tester::playing(YARD);
    tester.type_in("n").sees("Dig: which way?").press(Right);
    assert!(tester.screen().game().is_open(Square::new(2, 3)));
}

#[test]
fn an_action_without_a_key_is_taken_from_the_list() {
    Tester::playing(YARD).type_in("\n3").sees("La la.");
    Tester::playing(YARD)
        .type_in("\n")
        .press(Down)
        .press(Down)
        .type_in("\n")
        .sees("La la.");
}

#[test]
fn a_fault_is_shown_and_is_the_programs_failure() {
    let mut tester = Tester::playing(YARD);
    tester
        .press(Down)
        .sees("The quest has a fault")
        .sees("the rune");
    let failure = tester.app.close().failure.unwrap();
    assert!(failure.to_string().contains("the rune"));
}

#[test]
fn a_fault_in_what_is_on_offer_is_shown_too() {
    let quest = YARD.replace(r#"name = "sing","#, r#"name = "sing", if = "1 / zero","#);
    Tester::playing(&quest)
        .sees("The quest has a fault")
        .sees("sing");
}

#[test]
fn looking_at_the_odds_changes_nothing() {
    let [mut curious, mut plain] =
        [(); 2].map(|()| Tester::bundled("middle-earth", 3, Setup::PERSON));
    curious
        .type_in("\n3o")
        .awaits("10,000 games")
        .type_in("333");
    plain.type_in("\n3333");
    assert_eq!(
        curious.screen().game().state(),
        plain.screen().game().state()
    );
}

#[test]
fn a_key_that_is_still_held_leaves_the_ending_up() {
    let mut tester = Tester::bundled("middle-earth", 1, Setup::PERSON);
    tester
        .type_in("\nxw")
        .press(Left)
        .type_in("6.")
        .sees("Victory");
    tester
        .type_in("r")
        .sees("The opening board")
        .press(End)
        .sees("Victory");
    tester.type_in("n").sees("Turn 1 ").sees("Frodo:");
}

#[test]
fn a_move_that_goes_amiss_is_told() {
    let veering = YARD.replace(r#"step = "ahead""#, r#"step = "right""#);
    let mut tester = Tester::playing(&veering);
    tester.press(Up).sees("Hero aims north, but stays put.");
    tester.press(Left).sees("Hero aims west, but goes north.");
    assert!(!Tester::playing(YARD).press(Up).text().contains("aims"));
}

#[test]
fn a_hint_gives_the_known_best_odds_and_follows_the_game() {
    let mut tester = Tester::bundled("frozen-lake", 3, Setup::PERSON);
    // With the best play, the lake is crossed 14 times in 17.
    tester.type_in("\ni").awaits("82.3–82.4").sees("Hint: ");
    while tester.screen().focus != Square::new(1, 0) {
        tester.press(Left);
    }
    // Any other move from here may slip into the hole to the east.
    tester.awaits("Hint: west");
    assert!(!tester.type_in("i").text().contains("Hint"));
}

#[test]
fn each_open_way_is_named_beside_its_digit() {
    let mut tester = Tester::bundled("middle-earth", 1, Setup::PERSON);
    tester
        .type_in("\n")
        .sees("5 wait  6 E")
        .sees("2 S     3 SE");
    assert!(!tester.text().contains("8 N"));
    tester.type_in("3").sees("7 NW  8 N     9 NE");
}

#[test]
fn the_dungeon_states_its_goal_as_it_is_set() {
    let mut setup = Setup::new(QuestFile::bundled("dungeon").unwrap(), 1);
    setup.settings = vec![Setting::new("loot_needed", "4")];
    let timeline = Timeline::live(OpenGame::start(setup).unwrap());
    let mut tester = Tester::of(App::of_game(timeline, options()));
    let goal = "To win, bank 4 loot within 140 turns.";
    tester.sees("The miser is long dead").sees(goal);
    tester.type_in("\n").sees("Turn 1 ").sees(goal);
}
