//! The chance of each ending from the position on show.

use gridquest::present::{counted, ending_in_words};
use gridquest::{Estimate, Odds, Outcome, Quest, Side, Verdict};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::paint::{BAD, DIM, GOOD, WARY};
use super::text::{self, Lines};
use crate::screen::state::GameScreen;

/// At most `height` lines, and none if the odds are switched off.
pub fn lines(screen: &GameScreen, width: usize, height: usize) -> Lines {
    let Some(live_odds) = screen.live_odds.as_ref().filter(|_| !screen.is_over()) else {
        return Lines::new();
    };
    let (quest, players) = (screen.quest(), screen.stand_in());
    let title = match (quest.has_player(), quest.has_opponent()) {
        (_, true) => "The player's odds".into(),
        (true, _) => format!("Odds, by {players} play"),
        _ => "Odds from here".into(),
    };
    let mut lines = vec![text::heading(&title, width)];
    let sides = format!("By {players} against {}", players.on(Side::Opponent));
    let notes = quest.has_opponent().then_some(&*sides).into_iter();
    let notes = notes
        .chain((quest.has_player() && quest.has_secrets()).then_some("They count what is hidden"));
    lines.extend(notes.map(|note| Line::styled(note.to_string(), DIM)));
    match live_odds.reading() {
        None => lines.push(Line::styled("Simulating…", DIM)),
        Some(reading) => match &reading.odds {
            Ok(odds) => {
                lines.extend(endings(
                    screen.quest(),
                    odds,
                    width,
                    height.saturating_sub(lines.len() + 1),
                ));
                let note = match reading.revision == screen.revision {
                    true => precision(odds),
                    false => "Updating…".into(),
                };
                lines.push(Line::styled(note, DIM));
            }
            Err(_) => {
                let warning = "No odds: a rule fails in some games from here.";
                lines.extend(text::wrap(warning, width, WARY));
            }
        },
    }
    lines.truncate(height);
    lines
}

fn precision(odds: &Odds) -> String {
    let margins = odds.outcomes.iter().map(|o| o.estimate.margin());
    let margin = (100.0 * margins.fold(0.0, f64::max)).ceil();
    format!("{}, within {margin}%", counted(odds.runs, "game"))
}

/// In the order of the file. Where not all fit, the likeliest do.
fn endings(quest: &Quest, odds: &Odds, width: usize, most: usize) -> Lines {
    let is_news = |o: &&Outcome| o.name != gridquest::OUT_OF_TURNS || o.estimate.count > 0;
    let mut outcomes = Vec::from_iter(odds.outcomes.iter().filter(is_news));
    if outcomes.len() > most {
        outcomes.sort_by_key(|outcome| std::cmp::Reverse(outcome.estimate.count));
        outcomes.truncate(most);
    }
    let names = outcomes.iter().map(|outcome| outcome.name.width());
    let name_width = names.max().unwrap_or(0).min(width / 2);
    let line = |outcome: &&Outcome| {
        let (sign, style) = match outcome.verdict {
            Verdict::Win => ("+ ", GOOD),
            Verdict::Loss => ("- ", BAD),
            _ => ("= ", Style::new()),
        };
        let name = text::fit(&ending_in_words(quest, &outcome.name), name_width);
        let mut line = Line::from(vec![Span::styled(sign, style), format!("{name} ").into()]);
        let length = width.saturating_sub(line.width() + 5);
        line.extend(text::bar(outcome.estimate.share, length, style));
        line + Span::raw(format!("{:>5}", percent(&outcome.estimate)))
    };
    outcomes.iter().map(line).collect()
}

/// An ending that did come never reads as 0%, nor one that sometimes did not as 100%.
fn percent(estimate: &Estimate) -> String {
    match 100.0 * estimate.share {
        share if share > 0.0 && share < 1.0 => "<1%".into(),
        share if share > 99.0 && share < 100.0 => ">99%".into(),
        share => format!("{share:.0}%"),
    }
}
