//! The reinforcements that have been sent, and the one that is being sent.

use gridquest::{Order, capitalised};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::paint::{BOLD, WARY};
use super::text::{self, Lines};
use crate::screen::state::{Draft, GameScreen};
use crate::view::phrases::pointer_to_plan;

/// Each order of the game on show.
pub fn lines(screen: &GameScreen, width: usize) -> Lines {
    let kinds = screen.quest().reinforcements();
    let entry = |order: Order| {
        let mut kinds = kinds.iter();
        let kind = kinds.find(|known| Some(known.kind) == order.kind.as_deref())?;
        let words = format!(" {} in turn {}", order.square, order.turn);
        Some(Line::from(vec![text::swatch(kind.tile), words.into()]))
    };
    let orders = screen.game().scenario().orders().into_iter();
    text::flow(orders.filter_map(entry), width)
}

/// For a card: that a key `does` something with reinforcements, if one does, and how to plan them.
pub fn offer(screen: &GameScreen, does: &str, width: usize) -> Lines {
    let Some(key) = screen.send_key() else {
        return Lines::new();
    };
    let mut lines = vec![text::keyed(&key.to_string(), does)];
    lines.extend(advice(screen, width));
    lines
}

fn advice(screen: &GameScreen, width: usize) -> Lines {
    let pointer = pointer_to_plan(screen.timeline.record().setup());
    text::wrap(&pointer, width, Style::new())
}

pub fn question(screen: &GameScreen, draft: Draft) -> Line<'static> {
    let (name, Draft { turn, square, .. }) = (screen.reinforcement(draft).name, draft);
    let question = format!("Send {name} to {square} in turn {turn}?");
    let warning = (turn <= screen.game().turn()).then_some("  The game goes back to that turn.");
    Line::from(vec![
        Span::styled(question, BOLD),
        Span::styled(warning.unwrap_or_default(), WARY),
    ])
}

/// What the quest allows. It takes the log's place, so that no square is covered.
pub fn panel(screen: &GameScreen, draft: Draft, area: Rect, buffer: &mut Buffer) {
    let (kind, width) = (screen.reinforcement(draft), usize::from(area.width));
    let (name, sent, most) = (capitalised(kind.name), screen.sent(&kind), kind.most);
    let turns = match kind.turns.into_inner() {
        (first, last) if first == last => format!("turn {first}"),
        (first, last) => format!("turns {first} to {last}"),
    };
    let terms = format!("{name}: {sent} of {most} sent. Any marked square, in {turns}.");
    let mut parts = vec![
        text::wrap(&terms, width, Style::new()),
        lines(screen, width),
        advice(screen, width),
    ];
    parts.retain(|part| !part.is_empty());
    let needed: usize = parts.iter().map(|part| part.len() + 1).sum();
    let gap = Vec::from_iter((needed <= area.height.into()).then(Line::default));
    let mut lines = vec![text::heading("Send help", width)];
    lines.extend(parts.join(&gap[..]));
    text::put(lines, area, buffer);
}
