//! Finds the line and the bytes of a file that an [`Origin`] stands for.

use std::ops::Range;

use super::Origin;

/// A file's text, and where its lines start.
#[derive(Debug)]
pub(super) struct Page<'a> {
    pub path: &'a str,
    pub text: &'a str,
    line_starts: Vec<u32>,
}

impl<'a> Page<'a> {
    pub fn new(path: &'a str, text: &'a str) -> Self {
        let after_newlines = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self {
            path,
            text,
            line_starts: std::iter::once(0).chain(after_newlines).collect(),
        }
    }

    /// The line, from 1, that holds this byte.
    pub fn line_at(&self, offset: usize) -> usize {
        (self.line_starts).partition_point(|&start| start as usize <= offset)
    }

    /// A line's text before, in and after a span that starts on it.
    pub fn split_line(&self, span: Range<usize>) -> [&'a str; 3] {
        let line = self.line_at(span.start);
        let start = self.line_starts[line - 1] as usize;
        let next = self.line_starts.get(line);
        let end = next.map_or(self.text.len(), |&next| next as usize - 1);
        let marked_end = span.end.clamp(span.start, end);
        [start..span.start, span.start..marked_end, marked_end..end].map(|part| &self.text[part])
    }

    /// The bytes of the file that `origin` stands for, on character boundaries.
    pub fn span(&self, origin: &Origin) -> Option<Range<usize>> {
        let span = match origin {
            Origin::File(span) => span.clone(),
            Origin::InString { span, part } => {
                let written = self.text.get(span.clone())?;
                if written.starts_with(['"', '\'']) {
                    let at = |offset| span.start + written_offset(written, offset);
                    at(part.start)..at(part.end)
                } else {
                    span.clone()
                }
            }
            Origin::Setting(_) | Origin::Whole => return None,
        };
        let boundary = |offset: usize| {
            let mut earlier = (0..=offset.min(self.text.len())).rev();
            earlier.find(|&at| self.text.is_char_boundary(at))
        };
        Some(boundary(span.start)?..boundary(span.end.max(span.start))?)
    }
}

/// Where in a TOML string, as `written` with its quotes and escapes, a decoded byte comes from.
fn written_offset(written: &str, decoded_offset: usize) -> usize {
    let multiline = written.starts_with("\"\"\"") || written.starts_with("'''");
    let mut at = if multiline { 3 } else { 1 };
    at += usize::from(multiline && written[at..].starts_with('\n'));
    let has_escapes = written.starts_with('"');
    let mut to_go = decoded_offset;
    while has_escapes
        && let Some(plain) = written.get(at..).and_then(|rest| rest.find('\\'))
        && plain <= to_go
    {
        (at, to_go) = (at + plain, to_go - plain);
        let (written_length, decoded_length) = escape_lengths(&written[at..]);
        if decoded_length > to_go {
            return at;
        }
        (at, to_go) = (at + written_length, to_go - decoded_length);
    }
    written.len().min(at + to_go)
}

/// The bytes that the escape at the start of `text` takes, as written and as decoded.
fn escape_lengths(text: &str) -> (usize, usize) {
    let digits = match text.as_bytes().get(1) {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        Some(b' ' | b'\t' | b'\n') => {
            let next_word = text[1..].trim_start_matches([' ', '\t', '\n']);
            return (text.len() - next_word.len(), 0);
        }
        _ => return (2, 1),
    };
    let character = text
        .get(2..2 + digits)
        .and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
    (2 + digits, character.map_or(1, char::len_utf8))
}
