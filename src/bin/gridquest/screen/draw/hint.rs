//! The best action, and the bounds on each action or how it did in sampled games.

use gridquest::present::{bounds_in_words, rounded_outward};
use gridquest::{Advice, Hint, Side};
use ratatui::style::Style;
use ratatui::text::Line;

use super::paint::{BOLD, DIM, GOOD, WARY};
use super::text::{self, Lines};
use crate::screen::state::GameScreen;

/// The least columns of the bounds or the interval, and those of the turns or the mean.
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
    let figures = Vec::from_iter(hint.options.iter().map(|advice| figures(hint, advice)));
    let widest = |column: usize, least| {
        let widths = figures.iter().map(|row| row[column].chars().count() + 1);
        widths.fold(least, usize::max)
    };
    let (range_width, last_width) = (widest(0, FIGURES.0), widest(1, FIGURES.1));
    let row = |action: &str, [range, last]: [&str; 2], style| {
        let action = text::fit(action, width.saturating_sub(range_width + last_width));
        Line::styled(
            format!("{action}{range:>range_width$}{last:>last_width$}"),
            style,
        )
    };
    let title = match (hint.best(), hint.is_final) {
        (Some(best), _) if hint.is_scripted => format!("The script's hint: {}", best.action),
        (Some(best), true) => format!("Hint: {}", best.action),
        (Some(best), false) => format!("Hint so far: {}", best.action),
        (None, true) => "Hint: none was found".into(),
        (None, false) => "Hint: thinking…".into(),
    };
    let headings = match (hint.is_sampled, hint.is_chance) {
        (true, true) => ["sampled, %", "mean"],
        (true, false) => ["sampled", "mean"],
        (false, true) if hint.objective.name() == "win" => ["wins, %", "turns"],
        (false, true) => ["chance, %", "turns"],
        (false, false) => ["bounds", ""],
    };
    let mut lines = vec![text::heading(&title, width)];
    if hint.sees_secrets {
        lines.extend(text::wrap("It looks at what you cannot see.", width, WARY));
    }
    if hint.side == Side::Opponent {
        lines.extend(text::wrap("The figures are the first side's.", width, DIM));
    }
    lines.push(row("action", headings, DIM));
    for (index, (advice, [range, last])) in hint.options.iter().zip(&figures).enumerate() {
        let is_best = index == 0 && hint.best().is_some();
        let style = if is_best {
            GOOD.patch(BOLD)
        } else {
            Style::new()
        };
        lines.push(row(&advice.action, [range, last], style));
    }
    if lines.len() > height && height > 3 {
        let more = lines.split_off(height - 1).len();
        lines.push(Line::styled(format!("and {more} more"), DIM));
    }
    lines
}

/// The interval and the mean of sampled games, or else the bounds and the turns to a win.
fn figures(hint: &Hint, advice: &Advice) -> [String; 2] {
    let range = |low: f64, high: f64| match hint.is_chance {
        true => rounded_outward(100.0 * low, 100.0 * high, 1).join("–"),
        false => bounds_in_words(low, high, 1),
    };
    let scale = if hint.is_chance { 100.0 } else { 1.0 };
    let (range, last) = match advice.sampled {
        Some(games) => (range(games.low, games.high), Some(scale * games.mean)),
        None => (range(advice.lower, advice.upper), advice.turns),
    };
    [
        range,
        last.map(|last| format!("{last:.1}")).unwrap_or_default(),
    ]
}
