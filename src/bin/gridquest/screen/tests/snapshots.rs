//! Whole screens, at two sizes. `INSTA_UPDATE=always cargo test` writes them anew.

use gridquest::{Player, QuestFile, Setup};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::{CELLAR, DUEL, Tester, YARD};
use crate::saves::store::SavedGame;
use crate::screen::state::{App, Picker};

fn check(name: &str, tester: &mut Tester) {
    let screens = [(80, 24), (120, 40)].map(|(width, height)| {
        tester.app.area = Rect::new(0, 0, width, height);
        format!("{width} by {height}:\n{}", tester.text())
    });
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, screens.join("\n"));
    });
}

#[test]
fn every_bundled_quest_under_way() {
    for name in QuestFile::bundled_names() {
        let quest = QuestFile::bundled(name).unwrap().load().unwrap();
        let player = quest
            .has_player()
            .then(|| Player::default_for(&quest).to_string());
        let mut tester = Tester::bundled(name, 1, player.as_deref().unwrap_or(Setup::NOBODY));
        check(name, tester.type_in("\n...").awaits("10,000 games"));
    }
}

#[test]
fn a_game_from_its_story_to_its_ending() {
    let mut tester = Tester::bundled("middle-earth", 1, Setup::PERSON);
    check("story", &mut tester);
    check("playing", tester.type_in("\n33"));
    check("help", tester.type_in("?"));
    check("cheats", tester.press(KeyCode::Esc).type_in("x"));
    check("debug", tester.type_in("tq."));
    check("ending", tester.type_in("xtw"));
}

#[test]
fn a_hint() {
    let mut tester = Tester::bundled("frozen-lake", 3, Setup::PERSON);
    check("hint", tester.type_in("\n444i").awaits("Hint: west"));
}

#[test]
fn aiming() {
    let mut tester = Tester::playing(YARD);
    check("targets", tester.type_in("k"));
    check("directions", tester.type_in("1n"));
    check("actions", tester.press(KeyCode::Esc).type_in("\n"));
}

#[test]
fn a_square_in_the_dark() {
    check("squares", Tester::playing(CELLAR).type_in("366644f9"));
}

#[test]
fn two_people_among_thin_walls() {
    check(
        "two-people",
        Tester::against(DUEL, Setup::PERSON).type_in("a"),
    );
}

#[test]
fn sending() {
    let mut tester = Tester::bundled("dragons-hollow", 1, Setup::NOBODY);
    tester.type_in("\no...s\ns--").click(4, 20);
    check("sending", &mut tester);
}

#[test]
fn the_picker() {
    let saved = SavedGame {
        path: "saves/middle-earth.jsonl".into(),
        title: "Middle Earth".into(),
        turn: 12,
        seed: 7,
        player: Setup::PERSON.into(),
        modified: std::time::SystemTime::UNIX_EPOCH,
    };
    let mut tester = Tester::of(App::of_picker(Picker::new(vec![saved]).unwrap()));
    check("picker", tester.press(KeyCode::Down).press(KeyCode::Down));
}
