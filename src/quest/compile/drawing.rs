//! The text of the map, cut into rows.

use super::Compiler;
use super::text::is_style_mark;
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::Node;
use crate::quest::limits;

pub(super) const ASK_FOR_SPACES: &str =
    "for a map with spaces and uneven rows, as puzzle files have, add spaces = \"floor\" to [map]";

/// One line of the drawing, without the space round it.
pub(super) struct Row<'a> {
    text: &'a str,
    /// Its leading spaces, unless tabs or the opening quotes make them hard to compare.
    indent: Option<usize>,
    pub origin: Origin,
}

impl Row<'_> {
    /// Each glyph, with its byte in the row.
    pub fn glyphs(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.char_indices().filter(|&(_, c)| !is_style_mark(c))
    }
}

impl Compiler<'_> {
    /// The space round a row is dropped, unless spaces are squares.
    pub fn rows<'n>(&self, node: &'n Node, has_spaces: bool) -> Checked<Vec<Row<'n>>> {
        let mut rows = Vec::new();
        let mut gap = None;
        for item in node.items() {
            let mut start = 0;
            let written = self.reporter.written(&item.origin);
            let follows_quotes = written.contains('\n') && written.get(3..4) != Some("\n");
            let margin = has_spaces.then_some(margin(item.text()?));
            for line in item.text()?.split('\n') {
                let (indent, text) = match margin {
                    Some(None) => (0, line),
                    Some(Some(margin)) if !line.trim().is_empty() => {
                        (margin, line[margin..].trim_end())
                    }
                    _ => (line.len() - line.trim_start().len(), line.trim()),
                };
                let is_comparable = line[..indent].bytes().all(|byte| byte == b' ')
                    && !(follows_quotes && start == 0);
                let origin = item
                    .origin
                    .part(start + indent..start + indent + text.len());
                start += line.len() + 1;
                if text.is_empty() {
                    gap = gap.or(Some(origin).filter(|_| !rows.is_empty()));
                } else if let Some(gap) = &gap {
                    return self.fail(gap, "a blank line cannot stand inside the map");
                } else {
                    let indent = is_comparable.then_some(indent);
                    rows.push(Row {
                        text,
                        indent,
                        origin,
                    });
                    self.check_limit(&node.origin, "rows", rows.len(), limits::MAP_SIDE)?;
                }
            }
        }
        if rows.is_empty() {
            return self.fail(&node.origin, "the map has no rows");
        }
        Ok(rows)
    }

    /// Refuses cells with separators, as a spreadsheet writes them, unless that is a glyph.
    pub fn check_separators(
        &self,
        rows: &[Row<'_>],
        is_glyph: impl Fn(char) -> bool,
    ) -> Checked<()> {
        for (separator, name) in [('\t', "tabs"), (',', "commas"), (';', "semicolons")] {
            let is_cells = |row: &Row<'_>| {
                let mut cells = row.text.split(separator);
                cells.all(|cell| {
                    cell.trim_matches([' ', '"'])
                        .chars()
                        .filter(|&c| !is_style_mark(c))
                        .count()
                        <= 1
                })
            };
            let first = (rows.iter()).find_map(|row| Some((row, row.text.find(separator)?)));
            if let Some((row, at)) = first
                && !is_glyph(separator)
                && rows.iter().all(is_cells)
            {
                let message =
                    format!("the map has {name} between its squares, as a spreadsheet writes it");
                let help = format!(
                    "take out the {name}: write one glyph for each square, with `.` for the floor"
                );
                let problem = row.origin.part(at..at + 1).problem(message);
                return self.reporter.fail(problem.help(help));
            }
        }
        Ok(())
    }

    /// The length of the longest row.
    pub fn widest(&self, rows: &[Row<'_>]) -> Checked<usize> {
        let lengths = rows.iter().map(|row| (row.glyphs().count(), &row.origin));
        let (width, origin) = lengths.max_by_key(|&(length, _)| length).ok_or(Reported)?;
        self.check_width(width, origin)
    }

    fn check_width(&self, width: usize, origin: &Origin) -> Checked<usize> {
        self.check_limit(origin, "columns", width, limits::MAP_SIDE)?;
        if width == 0 {
            return self.fail(origin, "the map has no columns");
        }
        Ok(width)
    }

    /// The length that most rows have, and whether all have it.
    pub fn width(&self, rows: &[Row<'_>]) -> Checked<(usize, Checked<()>)> {
        let lengths: Vec<usize> = rows.iter().map(|row| row.glyphs().count()).collect();
        let popularity = |length: &&usize| lengths.iter().filter(|other| other == length).count();
        let width = *lengths
            .iter()
            .rev()
            .max_by_key(popularity)
            .ok_or(Reported)?;
        self.check_width(width, &rows[0].origin)?;
        let mut even = Ok(());
        for (row, length) in rows.iter().zip(lengths).filter(|&(_, n)| n != width) {
            let problem = row.origin.problem(format!(
                "the map is ragged: this row has {length} squares, and most have {width}"
            ));
            let help = "every row must be as long; spaces at a row's ends are not squares";
            even = self.reporter.fail(problem.help(help).help(ASK_FOR_SPACES));
        }
        Ok((width, even.and_then(|()| self.check_indents(rows))))
    }

    /// A row that is set in from the others may be meant to start with blank squares.
    fn check_indents(&self, rows: &[Row<'_>]) -> Checked<()> {
        let mut comparable = rows.iter().filter(|row| row.indent.is_some());
        let first = comparable.next().and_then(|row| row.indent);
        let Some(odd) = comparable.find(|row| row.indent != first) else {
            return Ok(());
        };
        let message = "this row of the map is not indented as those above it are";
        let help = "spaces at a row's ends are not squares: line the rows up";
        self.reporter
            .fail(odd.origin.problem(message).help(help).help(ASK_FOR_SPACES))
    }
}

/// The indent that all the lines of a text share, if it has several lines.
pub(in crate::quest) fn margin(text: &str) -> Option<usize> {
    let lines = text.split('\n').filter(|line| !line.trim().is_empty());
    let indents = lines.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
    indents.min().filter(|_| text.contains('\n'))
}
