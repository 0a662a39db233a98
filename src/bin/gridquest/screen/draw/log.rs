//! What has happened, with the latest last.

use gridquest::present::Tone;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::paint::{BAD, BOLD, DIM, WARY};
use super::text::{self, Lines};
use crate::screen::state::GameScreen;

/// A log with fewer rows than this cannot spare one for a heading.
const HEADED: u16 = 6;

pub fn panel(screen: &GameScreen, area: Rect, buffer: &mut Buffer) {
    let width = usize::from(area.width);
    let heading = (area.height >= HEADED).then(|| text::heading("Log", width));
    let room = usize::from(area.height) - heading.iter().len();
    let mut lines = lines(screen, width, room, true);
    lines.drain(..lines.len().saturating_sub(room));
    text::put(heading.into_iter().chain(lines).collect(), area, buffer);
}

/// The last `most` entries, each turn's first under its number.
pub fn lines(screen: &GameScreen, width: usize, most: usize, dims_old: bool) -> Lines {
    let log = &screen.log;
    let (count, mut lines) = (log.entries.len(), Lines::new());
    let margin = screen.game().turn().to_string().len().max(2);
    let mut last_turn = None;
    for (index, entry) in (log.entries.iter().enumerate()).skip(count.saturating_sub(most)) {
        let style = match entry.tone {
            Tone::Speech => Style::new().italic(),
            Tone::Blow => BAD,
            Tone::Death => BAD.patch(BOLD),
            Tone::Debug => DIM,
            Tone::Warning => WARY.patch(BOLD),
            _ => Style::new(),
        };
        let is_old = dims_old && index + log.fresh < count;
        let style = if is_old { DIM } else { style };
        for line in text::wrap(&entry.text, width.saturating_sub(margin + 1), style) {
            let is_first = last_turn.replace(entry.turn) != Some(entry.turn);
            let turn = if is_first {
                entry.turn.to_string()
            } else {
                String::new()
            };
            lines.push(Line::from(vec![
                Span::styled(format!("{turn:>margin$} "), DIM),
                Span::styled(line.to_string(), style),
            ]));
        }
    }
    lines
}
