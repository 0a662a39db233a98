//! Odd windows, odd quests and odd terminals.

use gridquest::{QuestFile, Setup};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{Tester, YARD, options};
use crate::screen::draw::Depth;
use crate::screen::state::{App, Choice, Picker};

#[test]
fn any_keys_in_any_window_draw_a_screen() {
    const KEYS: &str = "\n\n\n\n12346789..,?xtkknacuhmoiss+-";
    let mut rng = fastrand::Rng::with_seed(1);
    let mut picker = App::of_picker(Picker::new(Vec::new()).unwrap());
    picker.options = options();
    let mut testers = vec![Tester::playing(YARD), Tester::of(picker)];
    for name in QuestFile::bundled_names() {
        testers.extend([Setup::PERSON, "random"].map(|player| Tester::bundled(name, 1, player)));
    }
    for tester in &mut testers {
        for _ in 0..200 {
            let (width, height) = (rng.u16(..150), rng.u16(..50));
            tester.app.area = Rect::new(0, 0, width, height);
            let is_small = width < 50 || height < 14;
            let text = tester.text();
            assert!(is_small || text.contains("quit") || tester.app.screen.is_some());
            if width >= 30 && height >= 1 {
                assert_eq!(text.contains("too small"), is_small, "{text}");
            }
            match rng.u8(..5) {
                0 => tester.press(
                    rng.choice([KeyCode::Tab, KeyCode::Down, KeyCode::Left])
                        .unwrap(),
                ),
                _ => tester.type_in(
                    &rng.choice(Vec::from_iter(KEYS.chars()))
                        .unwrap()
                        .to_string(),
                ),
            };
        }
    }
}

#[test]
fn a_window_too_small_takes_no_move() {
    let mut tester = Tester::playing(YARD);
    tester.app.area = Rect::new(0, 0, 40, 10);
    tester.type_in("8").sees("too small");
    assert_eq!(tester.screen().game().turn(), 1);
    assert!(tester.type_in("q").app.is_done);
}

#[test]
fn a_large_map_scrolls_with_the_player() {
    let mut rows = vec![".".repeat(1000); 1000];
    rows[500].replace_range(500..501, "@");
    let mut tester = Tester::playing(&format!(
        "format = 1\ntitle = 'Plain'\nmap = {{ rows = {rows:?}, numbers = true }}
        creatures.hero.glyph = '@'\nplayer.who = 'hero'
        actions = [{{ directions = 'any', do = {{ step = 'ahead' }} }}]"
    ));
    let middle = tester.cells_of(500, 500);
    tester.type_in(&"3".repeat(40)).sees(" 540 . . .");
    assert_eq!(tester.cells_of(540, 540), middle);
    assert_eq!(
        tester.buffer(Depth::None)[middle.as_position()].symbol(),
        "@"
    );
}

#[test]
fn wide_glyphs_keep_the_columns_straight() {
    let narrow = Tester::playing(YARD).text();
    let wide =
        Tester::playing(&YARD.replace(r#"glyph = "r""#, r#"glyph = "r", shown = "🐀""#)).text();
    assert!(wide.contains('🐀'));
    let padded = |text: &str| Vec::from_iter(text.lines().map(|line| line.trim_end().to_string()));
    assert_eq!(padded(&wide.replace('🐀', "r ")), padded(&narrow));
}

#[test]
fn colours_are_the_quests_and_suit_the_terminal() {
    let painted = |colour: &str, depth| {
        let hero = format!(r#"glyph = "@", colour = "{colour}""#);
        let buffer = Tester::playing(&YARD.replace(r#"glyph = "@""#, &hero)).buffer(depth);
        let mut heroes = buffer.content.iter().filter(|cell| cell.symbol() == "@");
        heroes.next().unwrap().fg
    };
    assert_eq!(painted("#ff8700", Depth::Full), Color::Rgb(255, 135, 0));
    assert_eq!(painted("#ff8700", Depth::Indexed), Color::Indexed(208));
    assert_eq!(painted("#ff8700", Depth::None), Color::Reset);
    assert_eq!(painted("#000000", Depth::Full), Color::Rgb(96, 96, 96));
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let mut tester = Tester::playing(&YARD.replace("La la.", r"La\tla.\nLa."));
    tester.type_in("\n3").sees("La la.");
    tester.app.screen.as_mut().unwrap().notice = Some("a\u{1b}[2J\u{202e}b\n".into());
    let text = tester.sees("a\u{fffd}[2J\u{fffd}b").text();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn the_picker_shows_every_board_whole_at_80_by_24() {
    let picker = Picker::new(Vec::new()).unwrap();
    let boards = Vec::from_iter(picker.choices.iter().map(|choice| {
        match choice {
            Choice::Start(_, game) => game
                .view(Some(gridquest::Side::Player))
                .board()
                .to_string()
                .replace(' ', ""),
            Choice::Continue(_) => unreachable!(),
        }
    }));
    let mut tester = Tester::of(App::of_picker(picker));
    for board in boards {
        let text = tester.text().replace(' ', "");
        let mut lines = text.lines();
        for row in board.lines() {
            // An enlarged square repeats the glyph of a wall.
            let has_row = |line: &str| {
                let mut shown = line.chars();
                row.chars().all(|glyph| shown.any(|other| other == glyph))
            };
            assert!(lines.any(has_row), "no `{row}` in:\n{}", tester.text());
        }
        tester.press(KeyCode::Down);
    }
}
