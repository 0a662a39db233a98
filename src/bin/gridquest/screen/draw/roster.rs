//! How everyone stands: health bars, states and counters.

use gridquest::present::{last_seen, reward_in_words, roster, shown_stats};
use gridquest::{Creature, Stat, capitalised};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::paint::{BAD, BOLD, DIM, GOOD, WARY};
use super::text::{self, Lines};
use crate::screen::state::GameScreen;
use crate::view::phrases::details;

const LONGEST_BAR: usize = 16;
const MOST_REMEMBERED: usize = 3;

/// At most `height` lines. Where not all fit, the creatures nearest the focus do.
pub fn lines(screen: &GameScreen, width: usize, height: usize) -> Lines {
    let game = screen.game();
    if screen.log.step.narrator.debug {
        let details = details(game).into_iter().take(height);
        let lines = details.flat_map(|line| text::wrap(&line, width, Style::new()));
        return lines.take(height).collect();
    }
    let (view, reward) = (screen.view(), reward_in_words(game).map(Line::raw));
    let counters = reward.into_iter().chain(phrases(&view.counters(), true));
    let mut counters = text::flow(counters, width);
    counters.truncate(height / 2);
    let mut creatures = roster(&view);
    creatures.retain(|creature| !shown_stats(&creature.stats).is_empty());
    let room = height - counters.len();
    let total = creatures.len();
    if total > room {
        let gap = |a: usize, b: usize| a.abs_diff(b);
        let focus = screen.focus;
        creatures.sort_by_key(|c| gap(c.square.row, focus.row).max(gap(c.square.col, focus.col)));
        creatures.truncate(room);
    }
    creatures.sort_by_key(|creature| !creature.is_steered);
    let names = creatures.iter().map(|c| c.identity.name().width());
    let name_width = names.max().unwrap_or(0).min(width * 2 / 5);
    let entries = creatures
        .iter()
        .map(|c| entry(screen, c, name_width, width));
    let mut entries = Vec::from_iter(entries);
    while entries.iter().map(Vec::len).sum::<usize>() + usize::from(entries.len() < total) > room
        && entries.pop().is_some()
    {}
    let more = Some(total - entries.len()).filter(|&more| more > 0 && room > 0);
    let more = more.map(|more| Line::styled(format!("   and {more} more"), DIM));
    (entries.into_iter().flatten().chain(more).chain(counters)).collect()
}

/// The creatures that are out of sight, each with where and when it was last in sight.
pub fn remembered(screen: &GameScreen, width: usize) -> Lines {
    let line = |creature: &Creature<'_>| {
        let place = format!(
            " {} turn {}",
            creature.square,
            creature.last_seen.unwrap_or_default()
        );
        let name = format!(" {}", capitalised(&creature.identity.name()));
        let name = text::fit(&name, width.saturating_sub(place.len() + 2));
        Line::from(vec![
            text::swatch(creature.tile),
            name.into(),
            Span::styled(place, DIM),
        ])
    };
    let creatures = last_seen(&screen.view());
    creatures.iter().take(MOST_REMEMBERED).map(line).collect()
}

fn phrases(stats: &[Stat<'_>], is_capital: bool) -> Lines {
    let phrase = |words: String| {
        if is_capital {
            capitalised(&words)
        } else {
            words
        }
    };
    let phrases = shown_stats(stats).into_iter().map(phrase);
    phrases.map(Line::raw).collect()
}

fn entry(screen: &GameScreen, creature: &Creature<'_>, name_width: usize, width: usize) -> Lines {
    let name = text::fit(&capitalised(&creature.identity.name()), name_width);
    let weight = if creature.is_steered {
        BOLD
    } else {
        Style::new()
    };
    let mut first = Line::from(vec![
        text::swatch(creature.tile),
        Span::styled(format!(" {name} "), weight),
    ]);
    let is_health = |stat: &Stat<'_>| stat.name == "health" && stat.shown && stat.word.is_none();
    let (health, others): (Vec<_>, Vec<_>) = creature.stats.iter().copied().partition(is_health);
    let others = shown_stats(&others).join(", ");
    let room = width.saturating_sub(first.width());
    match health.first() {
        Some(health) => {
            let full = screen.log.full_health(creature).unwrap_or(health.value);
            let is_hurt = screen.log.blow_to(creature).is_some();
            first.extend(health_bar(health.value, full, is_hurt, room));
        }
        None if others.width() <= room => return vec![first + Span::styled(others, WARY)],
        None => {}
    }
    let rest = text::wrap(&others, width.saturating_sub(3), WARY).into_iter();
    let rest = rest.filter(|line| line.width() > 0).map(|mut line| {
        line.spans.insert(0, "   ".into());
        line
    });
    [first].into_iter().chain(rest).collect()
}

fn health_bar(health: i32, full: i32, is_hurt: bool, room: usize) -> Vec<Span<'static>> {
    let share = f64::from(health) / f64::from(full.max(1));
    let style = match share {
        ..=0.25 => BAD,
        ..=0.5 => WARY,
        _ => GOOD,
    };
    let figures = format!(" {:>7}", format!("{health}/{full}"));
    let length = room.saturating_sub(figures.len()).min(LONGEST_BAR);
    let figures = Span::styled(
        figures,
        if is_hurt {
            BAD.patch(BOLD)
        } else {
            Style::new()
        },
    );
    text::bar(share, length, style)
        .into_iter()
        .chain([figures])
        .collect()
}
