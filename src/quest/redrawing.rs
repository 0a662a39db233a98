//! Reads and rewrites the rows of a quest's map, and leaves the rest of its text as it is.

use std::ops::Range;

use super::compile::{is_style_mark, margin};
use super::diagnostic::{Origin, Reporter};
use super::document::{self, Value};
use super::model::Map;
use super::{LegendEntry, Quest, QuestFile};

/// One string of `map.rows`.
struct Piece {
    /// Where it is written, with its quotes.
    span: Range<usize>,
    /// What it holds before its first row and after its last, but for the indent.
    padding: [String; 2],
    indent: String,
    rows: Vec<String>,
}

impl Piece {
    fn new(span: Range<usize>, text: &str, has_spaces: bool) -> Option<Self> {
        let start = text[..text.find(|c: char| !c.is_whitespace())?].rfind('\n');
        let start = start.map_or(0, |at| at + 1);
        let end = text.trim_end().len();
        let end = end + text[end..].find('\n').unwrap_or(text.len() - end);
        let body = &text[start..end];
        let indent = match has_spaces {
            true => margin(text).unwrap_or(0),
            false => body.len() - body.trim_start().len(),
        };
        let row = |line: &str| {
            let row = match has_spaces {
                true if !text.contains('\n') => line,
                true => line.get(indent..).unwrap_or_default().trim_end(),
                false => line.trim(),
            };
            row.replace(is_style_mark, "")
        };
        Some(Self {
            span,
            padding: [text[..start].into(), text[end..].into()],
            indent: body[..indent].into(),
            rows: body.split('\n').map(row).collect(),
        })
    }

    /// A string that holds `rows`, in the quotes that this one has in `file` if those can hold them.
    fn rewritten(&self, file: &str, rows: &[String]) -> String {
        let ([before, after], written) = (&self.padding, &file[self.span.clone()]);
        let lines = Vec::from_iter(rows.iter().map(|row| format!("{}{row}", self.indent)));
        let text = format!("{before}{}{after}", lines.join("\n"));
        let is_long = text.contains('\n');
        let is_literal =
            written.starts_with('\'') && !text.contains(if is_long { "'''" } else { "'" });
        let escaped = || text.replace('\\', "\\\\").replace('"', "\\\"");
        match (is_long, is_literal) {
            (true, true) => format!("'''\n{text}'''"),
            (true, false) => format!("\"\"\"\n{}\"\"\"", escaped()),
            (false, true) => format!("'{text}'"),
            (false, false) => format!("\"{}\"", escaped()),
        }
    }

    /// Where it is written in `file`, and with it any comma that follows, but no comment between.
    fn spans_with_comma(&self, file: &str) -> Vec<Range<usize>> {
        let mut rest = file[self.span.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').unwrap_or_default().1.trim_start();
        }
        let at = file.len() - rest.len();
        let comma = rest.starts_with(',').then_some(at..at + 1);
        [self.span.clone()].into_iter().chain(comma).collect()
    }
}

impl QuestFile {
    /// The rows of the map as they are written, with a character for each square. The quest need not
    /// load, but there are none unless it is TOML and has some.
    pub fn map_rows(&self) -> Option<Vec<String>> {
        let (pieces, _) = self.pieces()?;
        Some(pieces.into_iter().flat_map(|piece| piece.rows).collect())
    }

    /// This quest with other rows for its map, and all its comments. There must be a row at least,
    /// in `rows` and in [`QuestFile::map_rows`].
    ///
    /// ```
    /// use gridquest::QuestFile;
    ///
    /// let file = QuestFile::new("den.toml", "format = 1\ntitle = 'Den'\nmap.rows = ['..'] # tiny");
    /// let wider = file.with_map_rows(&["...".into(), "...".into()]).unwrap();
    /// assert!(wider.text().ends_with("map.rows = ['...', '...'] # tiny"));
    /// ```
    pub fn with_map_rows(&self, mut rows: &[String]) -> Option<Self> {
        let (pieces, is_list) = self.pieces().filter(|_| !rows.is_empty())?;
        let (file, mut edits) = (self.text(), Vec::new());
        for (place, piece) in pieces.iter().enumerate() {
            let is_last = place + 1 == pieces.len();
            let count = if is_last {
                rows.len()
            } else {
                piece.rows.len()
            };
            let own;
            (own, rows) = rows.split_at(count.min(rows.len()));
            if own.is_empty() {
                let spans = piece.spans_with_comma(file).into_iter();
                edits.extend(spans.map(|span| (span, String::new())));
            } else if own != piece.rows {
                let each = if is_list && piece.rows.len() == 1 {
                    1
                } else {
                    own.len()
                };
                let strings = own.chunks(each).map(|rows| piece.rewritten(file, rows));
                let separator = separator_before(&file[..piece.span.start]);
                edits.push((piece.span.clone(), Vec::from_iter(strings).join(&separator)));
            }
        }
        let mut text = String::from(file);
        for (span, written) in edits.into_iter().rev() {
            text.replace_range(span, &written);
        }
        Some(Self::new(self.name(), &text))
    }

    /// The strings that hold rows, and whether they are in a list.
    fn pieces(&self) -> Option<(Vec<Piece>, bool)> {
        let root = document::read(self.text(), &Reporter::new(self.name(), self.text())).ok()?;
        let (map, mut pieces) = (root.get("map")?, Vec::new());
        for item in map.list("rows") {
            let (Origin::File(span), Value::Text(text)) = (&item.origin, &item.value) else {
                return None;
            };
            pieces.extend(Piece::new(span.clone(), text, map.get("spaces").is_some()));
        }
        let is_list = matches!(map.get("rows")?.value, Value::List(_));
        (!pieces.is_empty()).then_some((pieces, is_list))
    }
}

/// What parts a string that follows `text` from the next: a new line, if it starts one itself.
fn separator_before(text: &str) -> String {
    match text.rsplit_once('\n') {
        Some((_, indent)) if indent.trim().is_empty() => format!(",\n{indent}"),
        _ => ", ".into(),
    }
}

impl Quest {
    /// Each character that the rows of the map can hold: the terrains, and then the creatures that
    /// have a glyph to themselves. A `tile` is how it is shown, which may be another character.
    pub fn map_legend(&self) -> Vec<LegendEntry> {
        let rules = &self.rules;
        let terrains = rules.map.terrains.iter().zip(&rules.palette.terrains);
        let terrains = terrains.skip(usize::from(Map::FLOOR));
        let terrains = terrains.map(|(terrain, &tile)| (terrain.glyph, &terrain.name, tile));
        let kinds = rules.kinds.iter().zip(&rules.palette.kinds);
        let all =
            Vec::from_iter(terrains.chain(kinds.map(|(it, &tile)| (it.glyph, &it.name, tile))));
        // The floor gives way to anything else that has its glyph.
        let is_sole = |place: usize| {
            let mut others = (1..all.len()).filter(|&other| other != place);
            others.all(|other| all[other].0 != all[place].0)
        };
        let entry = |(glyph, name, tile): (char, &String, _)| LegendEntry {
            glyph,
            name: name.clone(),
            tile,
        };
        let places = (0..all.len()).filter(|&place| is_sole(place));
        places.map(|place| entry(all[place])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::QuestFile;

    const START: &str = "format = 1\ntitle = 'T'\n";

    fn redrawn(map: &str, rows: &[&str]) -> String {
        let rows = Vec::from_iter(rows.iter().map(|&row| row.into()));
        let file = QuestFile::new("t.toml", &format!("{START}{map}"));
        let file = file.with_map_rows(&rows).unwrap();
        assert_eq!(file.map_rows().unwrap(), rows);
        file.text()[START.len()..].into()
    }

    #[test]
    fn each_way_to_write_rows_keeps_its_layout_and_comments() {
        let list = "map.rows = [\n  '..', # top\n  '..' # bottom\n  ,\n]";
        for (map, rows, expected) in [
            (
                "map.rows = '''\n  ..\n  ..\n  ''' # a",
                &["#.", "..", ".#"][..],
                "map.rows = '''\n  #.\n  ..\n  .#\n  ''' # a",
            ),
            (
                "map = { rows = \"..\" }",
                &["..", ".#"],
                "map = { rows = \"\"\"\n..\n.#\"\"\" }",
            ),
            ("map.rows = '..'", &["'\\"], "map.rows = \"'\\\\\""),
            (
                "map.rows = '''\n...\n'''",
                &["'''", "\"\"\""],
                "map.rows = \"\"\"\n'''\n\\\"\\\"\\\"\n\"\"\"",
            ),
            (
                list,
                &["#.", "..", "##"],
                "map.rows = [\n  '#.', # top\n  '..',\n  '##' # bottom\n  ,\n]",
            ),
            (
                list,
                &["#."],
                "map.rows = [\n  '#.', # top\n   # bottom\n  \n]",
            ),
            (
                "[map]\nspaces = 'floor'\nrows = '''\n   #\n ###\n'''",
                &["  .", "#"],
                "[map]\nspaces = 'floor'\nrows = '''\n   .\n #\n'''",
            ),
        ] {
            assert_eq!(redrawn(map, rows), expected);
        }
    }

    #[test]
    fn a_bundled_map_can_be_drawn_from_its_legend_and_put_back() {
        for name in QuestFile::bundled_names() {
            let file = QuestFile::bundled(name).unwrap();
            let (rows, quest) = (file.map_rows().unwrap(), file.load().unwrap());
            let legend = quest.map_legend();
            let is_listed = |glyph| glyph == ' ' || legend.iter().any(|entry| entry.glyph == glyph);
            assert!(rows.concat().chars().all(is_listed), "{name}");
            assert_eq!(rows.len(), quest.board_size().0, "{name}");
            let mirrored = Vec::from_iter(rows.iter().rev().cloned());
            let mirrored = file.with_map_rows(&mirrored).unwrap();
            assert_eq!(mirrored.with_map_rows(&rows), Some(file), "{name}");
        }
    }

    #[test]
    fn a_file_with_no_rows_has_none_to_redraw() {
        for text in ["", "map.rows = ", "map.rows = 7", "map.rows = ' '"] {
            let file = QuestFile::new("t.toml", &format!("{START}{text}"));
            assert_eq!(file.with_map_rows(&[".".into()]), None, "{text}");
        }
    }
}
