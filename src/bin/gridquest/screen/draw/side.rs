//! The panel beside the board, whose parts share its height.

use gridquest::present::legend_groups;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::paint::DIM;
use super::text::{self, Lines};
use super::{hint, odds, orders, roster};
use crate::screen::state::{GameScreen, Mode};
use crate::view::menu::{can_wait, keypad_digit};

/// Each row of a keypad: its digits with their meanings, and a note to go beside it.
const KEYPAD: [([(i32, &str); 3], &str); 3] = [
    ([(7, "NW  "), (8, "N     "), (9, "NE")], "   or arrows,"),
    ([(4, "W   "), (5, "wait  "), (6, "E ")], "   or a click"),
    ([(1, "SW  "), (2, "S     "), (3, "SE")], ""),
];

pub fn panel(screen: &GameScreen, area: Rect, buffer: &mut Buffer) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let hint = hint::lines(screen, width, height * 2 / 3);
    let odds = odds::lines(screen, width, (height - hint.len()) / 2);
    let roster = roster::lines(
        screen,
        width,
        height.saturating_sub(hint.len() + odds.len() + 1),
    );
    let title = if screen.log.step.narrator.debug {
        "Debug"
    } else {
        "Status"
    };
    let mut parts = vec![titled(title, roster, width), hint, odds];
    let mut room = height.saturating_sub(parts.iter().map(Vec::len).sum());
    for mut extra in [
        compass(screen, width),
        titled("Last seen", roster::remembered(screen, width), width),
        titled("Sent", orders::lines(screen, width), width),
        titled("Legend", legend(screen, width), width),
    ] {
        if extra.len() > room && room > 3 {
            extra.truncate(room - 1);
            extra.push(Line::styled("? lists the rest", DIM));
        }
        if extra.len() <= room {
            room -= extra.len();
            parts.push(extra);
        }
    }
    parts.retain(|part| !part.is_empty());
    let gap = Vec::from_iter((room + 1 >= parts.len()).then(Line::default));
    text::put(parts.join(&gap[..]), area, buffer);
}

fn titled(title: &str, mut lines: Lines, width: usize) -> Lines {
    if !lines.is_empty() {
        lines.insert(0, text::heading(title, width));
    }
    lines
}

pub fn legend(screen: &GameScreen, width: usize) -> Lines {
    let entries = screen.view().legend();
    let lines = legend_groups(screen.quest(), &entries).map(|group| {
        let swatches = group.iter().map(|entry| text::swatch(entry.tile));
        Line::from_iter(swatches.chain([format!(" {}", group[0].name).into()]))
    });
    text::flow(lines, width)
}

/// Each way that is open, with its digit, laid out as on a keypad.
fn compass(screen: &GameScreen, width: usize) -> Lines {
    let base = match &screen.mode {
        Mode::Sending(_) | Mode::Aiming(..) => return Lines::new(),
        Mode::Pointing(base) => base.as_str(),
        _ => "",
    };
    let has_moves = || screen.game().menu().iter().any(|item| item.name == base);
    if !screen.is_asking() || !has_moves() {
        return Lines::new();
    }
    let offers = screen.offers();
    let ways = offers.iter().filter(|offer| offer.base == base);
    let mut open = Vec::from_iter(ways.filter_map(|offer| offer.direction).map(keypad_digit));
    open.extend((base.is_empty() && can_wait(&offers)).then_some(5));
    let rows = KEYPAD.into_iter().map(|(keys, note)| {
        let keys = keys
            .into_iter()
            .flat_map(|(digit, way)| match open.contains(&digit) {
                true => text::keyed(&digit.to_string(), way),
                false => " ".repeat(way.len() + 2).into(),
            });
        let row = Line::from_iter(keys);
        match row.width() + note.len() <= width {
            true => row + Span::styled(note, DIM),
            false => row,
        }
    });
    titled("Ways open", rows.collect(), width)
}
