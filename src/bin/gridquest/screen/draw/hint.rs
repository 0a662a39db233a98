//! The best action, and the bounds on each action's chance of a win.

use gridquest::present::rounded_outward;
use gridquest::{Advice, Hint};
use ratatui::style::Style;
use ratatui::text::Line;

use super::paint::{BOLD, DIM, GOOD, WARY};
use super::text::{self, Lines};
use crate::screen::state::GameScreen;

/// The columns of the bounds, and of the turns.
const FIGURES: (usize, usize) = (12, 6);

/// At most `height` lines, and none unless a hint is wanted.
pub fn lines(screen: &GameScreen, width: usize, height: usize) -> Lines {
    if !screen.is_hinting() {
        return Lines::new();
    }
    let mut lines = match screen.hint() {
        None => vec![text::heading("Hint: thinking…", width)],
        Some(Ok(hint)) => table(&hint, width, height),
        Some(Err(error)) => {
            let reason = text::wrap(&error, width, WARY);
            [vec![text::heading("No hint", width)], reason].concat()
        }
    };
    lines.truncate(height);
    lines
}

fn table(hint: &Hint, width: usize, height: usize) -> Lines {
    let (bounds_width, turns_width) = FIGURES;
    let row = |action: &str, bounds: &str, turns: &str, style| {
        let action = text::fit(action, width.saturating_sub(bounds_width + turns_width));
        Line::styled(
            format!("{action}{bounds:>bounds_width$}{turns:>turns_width$}"),
            style,
        )
    };
    let title = match (hint.best(), hint.is_final) {
        (Some(best), _) if hint.is_scripted => format!("The script's hint: {}", best.action),
        (Some(best), true) => format!("Hint: {}", best.action),
        (Some(best), false) => format!("Hint so far: {}", best.action),
        (None, true) => "Hint: no win was found".into(),
        (None, false) => "Hint: thinking…".into(),
    };
    let mut lines = vec![
        text::heading(&title, width),
        row("action", "wins, %", "turns", DIM),
    ];
    for (index, advice) in hint.options.iter().enumerate() {
        let turns = advice.turns.map(|turns| format!("{turns:.1}"));
        let is_best = index == 0 && hint.best().is_some();
        let style = if is_best {
            GOOD.patch(BOLD)
        } else {
            Style::new()
        };
        lines.push(row(
            &advice.action,
            &bounds(advice),
            &turns.unwrap_or_default(),
            style,
        ));
    }
    if lines.len() > height && height > 3 {
        let more = lines.split_off(height - 1).len();
        lines.push(Line::styled(format!("and {more} more"), DIM));
    }
    lines
}

/// In per cent, rounded outward so that they stay true.
fn bounds(advice: &Advice) -> String {
    let [lower, upper] = rounded_outward(100.0 * advice.lower, 100.0 * advice.upper, 1);
    format!("{lower}–{upper}")
}
