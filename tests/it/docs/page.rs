//! Reads the fenced blocks and the tables of a Markdown page.

use std::fs;
use std::path::Path;

/// One page of the documentation.
pub struct Page {
    path: &'static str,
    text: String,
}

/// A fenced block.
pub struct Block {
    /// The page and line, for a failure's message.
    pub place: String,
    pub language: String,
    pub text: String,
}

impl Page {
    pub fn read(path: &'static str) -> Self {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
        let text = text.unwrap_or_else(|error| panic!("{path}: {error}"));
        Self { path, text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut lines = self.text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            if let Some(language) = line.strip_prefix("```") {
                let inside = lines.by_ref().take_while(|&(line, _)| line != "```");
                blocks.push(Block {
                    place: format!("{}:{number}", self.path),
                    language: language.into(),
                    text: inside.flat_map(|(line, _)| [line, "\n"]).collect(),
                });
            }
        }
        blocks
    }

    /// The last two cells, without backticks, of each row of the tables that end in `headings`.
    pub fn column_pairs(&self, headings: [&str; 2]) -> Vec<[String; 2]> {
        let last_two = |line: &str| {
            let mut cells = line.strip_suffix('|')?.rsplit('|');
            let (last, before) = (cells.next()?, cells.next()?);
            Some([before, last].map(|cell| cell.trim().replace('`', "")))
        };
        let mut pairs = Vec::new();
        let mut rows = self.text.lines().map(last_two);
        while let Some(row) = rows.next() {
            if row.is_some_and(|cells| cells == headings) {
                pairs.extend(rows.by_ref().skip(1).map_while(|row| row));
            }
        }
        pairs
    }
}
