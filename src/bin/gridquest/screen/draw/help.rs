//! The page of keys.

use gridquest::capitalised;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::paint::KEY;
use super::text::{self, Lines};
use super::{bars, side, story};
use crate::screen::state::GameScreen;

const KEY_WIDTH: usize = 14;

const DIAGONALS: [(&str, &str); 2] = [
    (
        "[ ] ; '",
        "Move diagonally, as the four keys lie: [ is north-west",
    ),
    ("Shift+arrow", "Move diagonally, clockwise of the arrow"),
];

const WATCHING: [(&str, &str); 9] = [
    ("Space", "Pause, or play on"),
    ("← →", "Step back, or forward"),
    (
        "Home End",
        "Go to the start, or as far as the game has come",
    ),
    ("+ -", "Faster, or slower"),
    ("N", "Start a new game, unless this is a replay"),
    ("F", "Follow the next creature across a large map"),
    ("Click", "Name what is on a square"),
    ("D", "Debug mode: show every roll"),
    ("O", "Show or hide the odds of each ending from here"),
];

pub fn lines(screen: &GameScreen, width: usize) -> Lines {
    let (quest, mut lines) = (screen.quest(), Lines::new());
    let mut row = |(key, meaning): (&str, &str)| {
        let meaning = text::wrap(meaning, width.saturating_sub(KEY_WIDTH), Style::new());
        for (index, line) in meaning.into_iter().enumerate() {
            let key = text::fit(if index == 0 { key } else { "" }, KEY_WIDTH);
            lines.push(Line::from_iter(
                [Span::styled(key, KEY)].into_iter().chain(line),
            ));
        }
    };
    if screen.is_steered {
        let (moves, actions): (Vec<_>, Vec<_>) = screen
            .game()
            .menu()
            .into_iter()
            .partition(|item| item.name.is_empty());
        if !moves.is_empty() {
            row((
                "Arrows, 1-9",
                "Move. The digits are as on a keypad: 8 is north",
            ));
            (DIAGONALS
                .into_iter()
                .filter(|_| quest.directions().len() > 4))
            .for_each(&mut row);
            row(("Click", "Take a step toward that square"));
        }
        for item in actions {
            let key = bars::key_of(&item).map_or("Enter".into(), String::from);
            row((
                if key == "5" { "5 . Space" } else { &key },
                &capitalised(item.label),
            ));
        }
        row(("Enter", "List the actions on offer"));
        row((
            "I",
            "Show or hide hints: each action's best chance of a win",
        ));
        row(("O", "Show or hide the odds, were the computer to take over"));
    } else {
        WATCHING.into_iter().for_each(&mut row);
    }
    if let Some(key) = screen.send_key() {
        row((
            &key.to_string(),
            "Send help: choose its square and its turn",
        ));
    }
    row(("Tab", "Read the whole log"));
    row((
        "Q",
        if screen.timeline.open_game().is_some() {
            "Quit. The game is saved as it goes"
        } else {
            "Quit"
        },
    ));
    lines.extend([Line::default(), text::heading("Legend", width)]);
    lines.extend(side::legend(screen, width));
    let marks = [("*", "was just struck"), ("†", "has just died")];
    let last_seen = screen
        .view()
        .is_limited()
        .then_some(("?", "was last seen there"));
    let marks = marks.into_iter().chain(last_seen);
    lines.extend(text::flow(
        marks.map(|(mark, meaning)| text::keyed(mark, meaning)),
        width,
    ));
    if !quest.story().is_empty() {
        lines.extend([Line::default(), text::heading(quest.title(), width)]);
        lines.extend(story::lines(screen, width));
    }
    lines
}
