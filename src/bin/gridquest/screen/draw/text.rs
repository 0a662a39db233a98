//! Small pieces of styled text, fitted to a width.

use gridquest::{Tile, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::paint::{self, BOLD, DIM, KEY};

/// Lines that own their text.
pub type Lines = Vec<Line<'static>>;

pub fn put(lines: Lines, area: Rect, buffer: &mut Buffer) {
    Paragraph::new(lines).render(area.intersection(buffer.area), buffer);
}

/// A passage. It keeps its author's line breaks if they fit, and otherwise only its paragraphs.
pub fn wrap(text: &str, width: usize, style: Style) -> Lines {
    let mut text = printable(text).replace('\t', " ");
    if text.lines().any(|line| line.width() > width) {
        let paragraphs = text.split("\n\n").map(|part| part.replace('\n', " "));
        text = Vec::from_iter(paragraphs).join("\n\n");
    }
    let lines = textwrap::wrap(&text, width.max(1)).into_iter();
    lines
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// `text` in exactly `width` columns: padded, or cut short with an ellipsis.
pub fn fit(text: &str, width: usize) -> String {
    let mut fitted = String::from(text);
    if text.width() > width {
        fitted = text.chars().take(width).collect();
        while fitted.width() >= width && fitted.pop().is_some() {}
        fitted.extend((width > 0).then_some('…'));
    }
    let padding = " ".repeat(width.saturating_sub(fitted.width()));
    fitted + &padding
}

pub fn heading(title: &str, width: usize) -> Line<'static> {
    let rule = "─".repeat(width.saturating_sub(title.width() + 1));
    Line::from(vec![
        Span::styled(format!("{title} "), BOLD),
        Span::styled(rule, DIM),
    ])
}

/// A bar that is empty only at 0, and full only at 1.
pub fn bar(share: f64, width: usize, style: Style) -> [Span<'static>; 2] {
    let filled = match (share * width as f64).round() as usize {
        0 if share > 0.0 => 1,
        filled if share < 1.0 => filled.min(width.saturating_sub(1)),
        filled => filled,
    };
    [
        Span::styled("■".repeat(filled.min(width)), style),
        Span::styled("·".repeat(width.saturating_sub(filled)), DIM),
    ]
}

/// A glyph as the board shows it, in two columns.
pub fn swatch(tile: Tile) -> Span<'static> {
    let padding = if tile.glyph.width() == Some(2) {
        ""
    } else {
        " "
    };
    Span::styled(format!("{}{padding}", tile.glyph), paint::tile(tile, false))
}

/// A key, and what it does.
pub fn keyed(key: &str, meaning: &str) -> Line<'static> {
    Line::from(vec![
        Span::styled(key.to_string(), KEY),
        format!(" {meaning}").into(),
    ])
}

/// Sets items side by side, on as many lines as they need.
pub fn flow(items: impl IntoIterator<Item = Line<'static>>, width: usize) -> Lines {
    const GAP: &str = "  ";
    let mut lines = Lines::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + item.width() <= width => {
                line.push_span(GAP);
                line.extend(item.spans);
            }
            _ => lines.push(item),
        }
    }
    lines
}

/// As many of these keys as fit on a line. The last two, which lead on to the rest, always stay.
pub fn key_line(keys: &[(&str, &str)], width: usize) -> Line<'static> {
    let mut items = Vec::from_iter(keys.iter().map(|(key, meaning)| keyed(key, meaning)));
    while items.len() > 2 && flow(items.clone(), width).len() > 1 {
        items.remove(items.len() - 3);
    }
    flow(items, width).into_iter().next().unwrap_or_default()
}

/// Joins the parts that hold any text, with a blank line between them.
pub fn paragraphs(mut parts: Vec<Lines>) -> Lines {
    parts.retain(|part| part.iter().any(|line| line.width() > 0));
    parts.join(&Line::default())
}
