//! The panel beside the board, whose parts share its height.

use gridquest::{Direction, Quest};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::paint::{DIM, KEY};
use super::text::{self, Lines};
use super::{hint, odds, roster};
use crate::screen::state::{Mode, Stage};
use crate::view::menu::WAIT;

/// The keys of the compass, as they lie round the player.
const COMPASS: [[char; 3]; 3] = [['[', '↑', ']'], ['←', '.', '→'], [';', '↓', '\'']];

pub fn panel(stage: &Stage, area: Rect, buffer: &mut Buffer) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let hint = hint::lines(stage, width, height * 2 / 3);
    let odds = odds::lines(stage, width, (height - hint.len()) / 2);
    let roster = roster::lines(
        stage,
        width,
        height.saturating_sub(hint.len() + odds.len() + 1),
    );
    let title = if stage.journal.narrator.debug {
        "Debug"
    } else {
        "Status"
    };
    let mut parts = vec![titled(title, roster, width), hint, odds];
    let mut room = height.saturating_sub(parts.iter().map(Vec::len).sum());
    for mut extra in [
        compass(stage, width),
        titled("Legend", legend(stage.quest(), width), width),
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

pub fn legend(quest: &Quest, width: usize) -> Lines {
    let entries = quest.legend().into_iter().map(|entry| {
        Line::from(vec![
            text::swatch(entry.tile),
            format!(" {}", entry.name).into(),
        ])
    });
    text::flow(entries, width)
}

/// The key for each way that is open.
fn compass(stage: &Stage, width: usize) -> Lines {
    let base = match &stage.mode {
        Mode::Pointing(base) => base.as_str(),
        _ => "",
    };
    let has_moves = || stage.quest().menu().iter().any(|item| item.name == base);
    if !stage.is_asking() || !has_moves() {
        return Lines::new();
    }
    let offers = stage.offers();
    let is_open = |delta| {
        let mut offers = offers.iter();
        match delta {
            (0, 0) => offers.any(|offer| offer.name == WAIT && base.is_empty()),
            _ => offers.any(|o| o.base == base && o.direction.map(Direction::delta) == Some(delta)),
        }
    };
    let notes = ["or the keypad digits,", "or click on a square", ""];
    let rows = (-1..).zip(COMPASS).zip(notes).map(|((row, keys), note)| {
        let key = |(col, key)| match is_open((row, col)) {
            true => Span::styled(format!(" {key}"), KEY),
            false => Span::raw("  "),
        };
        Line::from_iter((-1..).zip(keys).map(key)) + Span::styled(format!("   {note}"), DIM)
    });
    titled("Ways open", rows.collect(), width)
}
