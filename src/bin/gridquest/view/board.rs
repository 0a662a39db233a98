//! The board and what is shown beside it, as lines of text.

use gridquest::{Creature, Game, Grid, Quest, Stat, capitalised};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const LINE_WIDTH: usize = 78;

/// Draws the boards of one quest.
pub struct BoardView<'q> {
    quest: &'q Quest,
    /// If any glyph is wide, every square takes two columns.
    has_wide_glyphs: bool,
}

fn is_wide(glyph: char) -> bool {
    glyph.width() == Some(2)
}

impl<'q> BoardView<'q> {
    pub fn new(quest: &'q Quest) -> Self {
        let has_wide_glyphs = quest.legend().iter().any(|entry| is_wide(entry.glyph));
        Self {
            quest,
            has_wide_glyphs,
        }
    }

    pub fn lines(&self, board: &Grid<char>) -> Vec<String> {
        let is_double = self.has_wide_glyphs || board.rows().flatten().copied().any(is_wide);
        let row_text = |row: &[char]| {
            let mut text = String::new();
            for &glyph in row {
                text.push(glyph);
                text.extend((is_double && !is_wide(glyph)).then_some(' '));
            }
            text
        };
        let mut lines: Vec<String> = board.rows().map(row_text).collect();
        if self.quest.is_numbered() {
            let origin = self.quest.origin();
            let margin = digits(board.height() - origin.row - 1).max(2);
            for (row, line) in lines.iter_mut().enumerate() {
                let number = row.checked_sub(origin.row).map(|row| row.to_string());
                *line = format!("{:>margin$}  {line}", number.unwrap_or_default());
            }
            let rulers = column_rulers(board.width(), origin.col);
            let rulers = rulers
                .rows()
                .map(|row| format!("{:margin$}  {}", "", row_text(row)));
            lines.splice(..0, rulers);
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }

    pub fn legend(&self) -> Vec<String> {
        let legend = self.quest.legend().into_iter();
        wrap(legend.map(|entry| format!("{} {}", entry.glyph, entry.name)))
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

/// Each column's number, written downward.
fn column_rulers(width: usize, origin: usize) -> Grid<char> {
    let height = digits(width - origin - 1);
    let mut rulers = Grid::filled(height, width, ' ');
    for col in origin..width {
        for (row, digit) in format!("{:>height$}", col - origin).chars().enumerate() {
            rulers[gridquest::Square::new(row, col)] = digit;
        }
    }
    rulers
}

/// The stats and counters that the quest shows beside the board.
pub fn status(game: &Game) -> Vec<String> {
    let shown = |stats: &[Stat<'_>]| shown_stats(stats).join(", ");
    let creatures = in_steady_order(game).into_iter().filter_map(|creature| {
        let stats = Some(shown(&creature.stats)).filter(|stats| !stats.is_empty())?;
        Some(format!(
            "{}: {stats}",
            capitalised(&creature.identity.name())
        ))
    });
    let counters = Some(capitalised(&shown(&game.counters()))).filter(|text| !text.is_empty());
    wrap(creatures.chain(counters))
}

/// A phrase for each of `stats` that the quest shows.
pub fn shown_stats(stats: &[Stat<'_>]) -> Vec<String> {
    let mut shown = Vec::from_iter(stats.iter().filter(|stat| stat.shown));
    shown.sort_by_key(|stat| stat.shown_at);
    let phrases = shown.iter().map(|stat| match stat.word {
        Some(word) => word.into(),
        None => format!("{} {}", stat.name.replace('_', " "), stat.value),
    });
    phrases.filter(|phrase| !phrase.is_empty()).collect()
}

/// By kind as in the legend, and then by number: the order of acting may change each turn.
pub fn in_steady_order(game: &Game) -> Vec<Creature<'_>> {
    let legend = game.scenario().quest().legend();
    let mut creatures = game.creatures();
    creatures.sort_by_cached_key(|creature| {
        let who = creature.identity;
        let place = legend.iter().position(|entry| entry.glyph == who.glyph());
        let id = who.to_string();
        (place, who.kind(), id.len(), id)
    });
    creatures
}

/// Every creature's square and stats, and every counter.
pub fn details(game: &Game) -> Vec<String> {
    let listed = |stats: &[Stat<'_>]| {
        String::from_iter(stats.iter().map(|s| format!(" {}={}", s.name, s.value)))
    };
    let creatures = game.creatures().into_iter();
    let creatures =
        creatures.map(|c| format!("{} at {}{}", c.identity, c.square, listed(&c.stats)));
    let counters = Some(listed(&game.counters())).filter(|text| !text.is_empty());
    creatures
        .chain(counters.map(|text| format!("counters:{text}")))
        .collect()
}

/// Sets items side by side, on as many lines as they need.
fn wrap(items: impl Iterator<Item = String>) -> Vec<String> {
    const GAP: &str = "   ";
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + item.width() <= LINE_WIDTH => {
                *line += GAP;
                *line += &item;
            }
            _ => lines.push(item),
        }
    }
    lines
}
