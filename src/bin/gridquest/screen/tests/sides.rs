//! Two sides, limited sight, and actions that are aimed at squares.

use gridquest::{QuestFile, Setup};
use ratatui::crossterm::event::KeyCode;

use super::{CELLAR, DUEL, Tester};

#[test]
fn a_built_in_opponent_answers_by_itself() {
    let mut tester = Tester::against(DUEL, "script");
    tester
        .sees("person against script")
        .sees("Ann (player):  A Stab")
        .lacks("Club");
    for _ in 0..2 {
        tester
            .type_in("2")
            .sees("Waiting for the opponent (Bob)")
            .type_in("a");
        assert!(tester.app.next_tick().is_some());
        tester.app.screen.as_mut().unwrap().forward();
        tester.sees("Bob strikes Ann");
    }
    tester
        .sees("Defeat")
        .sees("A win for the opponent (Bob)")
        .lacks("Ann strikes");
}

#[test]
fn two_people_take_turns_at_the_keys() {
    let mut tester = Tester::against(DUEL, Setup::PERSON);
    tester.type_in("a").sees("Bob (opponent):  A Club");
    tester
        .type_in("o")
        .awaits("10,000 games")
        .sees("The player's odds")
        .sees("By random against script");
    tester.type_in("aa").sees("The player (Ann) wins");
}

#[test]
fn two_people_in_the_dark_never_see_each_others_board() {
    let text = DUEL.replace("{ who = \"ann\" }", "{ who = 'ann', sight = 1 }");
    let text = text.replace("{ who = \"bob\",", "{ who = 'bob', sight = 1,");
    let mut tester = Tester::against(&text, Setup::PERSON);
    tester
        .type_in("2")
        .sees("Ann chooses: south")
        .sees("Next comes the opponent (Bob)")
        .lacks("< Bob");
    tester.type_in("8\n").sees("Pass the keyboard").lacks("Ann");
    tester.type_in("\n").sees("Bob (opponent):").lacks("Ann");
    tester
        .type_in("8\n\n")
        .sees("Ann (player):")
        .sees("Turn 2")
        .lacks("Bob");
}

#[test]
fn a_square_is_picked_with_the_keys_or_a_click() {
    let mut tester = Tester::playing(CELLAR);
    tester.type_in("f").sees("Fireball: where? (1, 1)");
    tester
        .type_in("6662")
        .sees("where? (2, 3)")
        .press(KeyCode::Tab)
        .sees("where? (3, 1)");
    tester
        .type_in("\n")
        .sees("The hero (action 2):")
        .sees("Oil 8");
    tester
        .type_in("f")
        .click(3, 7)
        .sees("(3, 7) is not one of the marked squares.");
    tester.click(2, 2).sees("The hero (action 3):");
    tester.type_in("f").press(KeyCode::Esc).sees("Oil 7");
}

#[test]
fn nothing_unseen_is_on_the_screen_until_the_game_is_replayed() {
    let mut tester = Tester::playing(CELLAR);
    tester
        .type_in("5")
        .lacks("ogre")
        .lacks("rat")
        .click(1, 1)
        .sees("Reward -2");
    tester.type_in("?").lacks("ogre").press(KeyCode::Esc);
    tester
        .type_in("o")
        .sees("They count what is hidden")
        .type_in("o");
    tester
        .type_in("3666")
        .sees("The ogre comes into sight")
        .type_in("44");
    tester.sees("Last seen").sees("o?").lacks("S Shoot");
    tester.type_in("f").click(3, 7).sees("Victory");
    tester
        .type_in("r")
        .sees("The opening board")
        .sees("The ogre")
        .sees("The rat");
}

#[test]
fn a_watched_game_keeps_its_secrets_as_it_goes_back_and_forth() {
    let mut tester = Tester::start(QuestFile::new("test.toml", CELLAR), 1, "random");
    let opening = tester.type_in("o.,").text();
    tester
        .type_in(&".".repeat(12))
        .press(KeyCode::Home)
        .lacks("ogre");
    assert_eq!(tester.text(), opening);
    tester
        .type_in("d")
        .sees("ogre at (3, 7)")
        .type_in("d")
        .lacks("ogre");
}
