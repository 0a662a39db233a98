//! Columns of text that line up on a terminal, and paragraphs that fit it.

use std::collections::BTreeMap;
use std::fmt;

use unicode_width::UnicodeWidthStr;

/// The columns of a narrow terminal.
pub const PAGE_WIDTH: usize = 80;

/// `text` in lines that fit, each with its end.
pub fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < PAGE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}

/// Rows of cells. It displays with two spaces between columns.
pub struct Table {
    /// For each column, `l` to align it left or `r` to align it right.
    alignments: String,
    rows: Vec<Vec<String>>,
    /// The run that a cell names, by its row and column.
    runs: BTreeMap<(usize, usize), u64>,
}

impl Table {
    pub fn new(alignments: &str) -> Self {
        Self {
            alignments: alignments.into(),
            rows: Vec::new(),
            runs: BTreeMap::new(),
        }
    }

    pub fn row<const N: usize>(&mut self, cells: [&str; N]) {
        self.rows.push(cells.map(String::from).into());
    }

    /// Adds a row whose length is not known in advance.
    pub fn push(&mut self, cells: Vec<String>) {
        self.rows.push(cells);
    }

    /// Notes that this column of the last row names `run`, which a page can then offer to play.
    pub fn name_run(&mut self, column: usize, run: Option<u64>) {
        let cell = (self.rows.len() - 1, column);
        self.runs.extend(run.map(|run| (cell, run)));
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.width()).max().unwrap_or(0)
    }

    /// Each row in full: the text of each cell, with its alignment and any run that it names.
    pub fn cells(&self) -> impl Iterator<Item = impl Iterator<Item = (&str, char, Option<u64>)>> {
        self.rows.iter().enumerate().map(move |(row, texts)| {
            let columns = self.alignments.chars().enumerate();
            columns.map(move |(column, alignment)| {
                let text = texts.get(column).map_or("", String::as_str);
                (text, alignment, self.runs.get(&(row, column)).copied())
            })
        })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = (0..self.alignments.len()).map(|column| self.width(column));
        let columns: Vec<(usize, char)> = widths.zip(self.alignments.chars()).collect();
        for row in &self.rows {
            let cells = row.iter().zip(&columns).map(|(cell, &(width, alignment))| {
                let padding = " ".repeat(width - cell.width());
                match alignment {
                    'r' => padding + cell,
                    _ => format!("{cell}{padding}"),
                }
            });
            writeln!(f, "{}", Vec::from_iter(cells).join("  ").trim_end())?;
        }
        Ok(())
    }
}
