//! What the loader tells an author: faults and warnings, each with its place.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::source::printable;

/// A fault or a likely slip in a quest. It displays as a compiler's message does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    message: String,
    position: Option<(usize, usize)>,
    rendered: String,
}

impl Diagnostic {
    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line and the column, each from 1, unless it concerns a setting or the whole file.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

/// Every fault that kept a quest from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    diagnostics: Vec<Diagnostic>,
}

impl LoadError {
    /// The faults, in the order of the file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A fault that belongs to no line.
    pub(super) fn of_whole(problem: Problem) -> Self {
        let reporter = Reporter::new("", "");
        reporter.report(problem);
        reporter.into_error()
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<&str> = self.diagnostics.iter().map(|d| &*d.rendered).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

impl std::error::Error for LoadError {}

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// These bytes of the file.
    File(Range<usize>),
    /// Some bytes of the decoded string that stands at `span` in the file.
    InString {
        span: Range<usize>,
        part: Range<usize>,
    },
    /// A setting, as `NAME=VALUE`.
    Setting(String),
    Whole,
}

impl Origin {
    /// Narrows to some bytes of the string written here.
    pub fn part(&self, part: Range<usize>) -> Self {
        match self.clone() {
            Self::File(span) => Self::InString { span, part },
            Self::InString { span, part: outer } => Self::InString {
                span,
                part: outer.start + part.start..outer.start + part.end,
            },
            other => other,
        }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem {
            origin: self.clone(),
            message: message.into(),
            help: Vec::new(),
        }
    }
}

/// A diagnostic in the making.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    origin: Origin,
    message: String,
    help: Vec<String>,
}

impl Problem {
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Adds "did you mean" if one of `known` is close to `found`, or else lists them.
    pub fn suggest<'a>(self, found: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        match closest(found, &known) {
            Some(_) => self.did_you_mean(found, &known),
            None => self.choices(&known),
        }
    }

    pub fn did_you_mean(self, found: &str, known: &[&str]) -> Self {
        match closest(found, known) {
            Some(name) if name.to_lowercase() == found.to_lowercase() => {
                self.help(format!("upper and lower case differ: write `{name}`"))
            }
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn choices(self, known: &[&str]) -> Self {
        const LISTED: usize = 60;
        if known.is_empty() {
            return self;
        }
        let more = if known.len() > LISTED { ", ..." } else { "" };
        let listed = known[..known.len().min(LISTED)].join(", ");
        self.help(format!("the choices are: {listed}{more}"))
    }
}

/// The name that `found` is likeliest to be a slip for.
pub(super) fn closest<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 64;
    let length = found.chars().count();
    if length > LONGEST_WORTH_COMPARING {
        return None;
    }
    let found = found.to_lowercase();
    known
        .iter()
        .filter(|name| name.len() <= 4 * LONGEST_WORTH_COMPARING)
        .map(|&name| (strsim::osa_distance(&found, &name.to_lowercase()), name))
        .filter(|&(edits, _)| edits <= (length + 1) / 3)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, name)| name)
}

/// Proof that a fault has been reported, so that its consequences need not be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reported;

pub(super) type Checked<T> = Result<T, Reported>;

/// Collects the problems of one file.
#[derive(Debug)]
pub(super) struct Reporter<'a> {
    path: &'a str,
    text: &'a str,
    line_starts: Vec<usize>,
    errors: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
    /// Tags and routines are compiled more than once, but their faults are told once.
    seen: RefCell<HashSet<(Origin, String)>>,
    cut_short: Cell<bool>,
}

impl<'a> Reporter<'a> {
    const MOST_PROBLEMS: usize = 100;

    pub fn new(path: &'a str, text: &'a str) -> Self {
        let after_newlines = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            path,
            text,
            line_starts: std::iter::once(0).chain(after_newlines).collect(),
            errors: RefCell::default(),
            warnings: RefCell::default(),
            seen: RefCell::default(),
            cut_short: Cell::new(false),
        }
    }

    pub fn report(&self, problem: Problem) -> Reported {
        if self.is_full() {
            self.cut_short.set(true);
        } else if self.is_new(&problem) {
            self.errors.borrow_mut().push(problem);
        }
        Reported
    }

    pub fn fail<T>(&self, problem: Problem) -> Checked<T> {
        Err(self.report(problem))
    }

    pub fn warn(&self, problem: Problem) {
        if self.warnings.borrow().len() < Self::MOST_PROBLEMS && self.is_new(&problem) {
            self.warnings.borrow_mut().push(problem);
        }
    }

    fn is_new(&self, problem: &Problem) -> bool {
        let key = (problem.origin.clone(), problem.message.clone());
        self.seen.borrow_mut().insert(key)
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().is_empty()
    }

    /// Whether there are so many faults that looking for more is a waste.
    pub fn is_full(&self) -> bool {
        self.errors.borrow().len() >= Self::MOST_PROBLEMS
    }

    /// The line, from 1, on which something starts.
    pub fn line(&self, origin: &Origin) -> usize {
        match origin {
            Origin::File(span) | Origin::InString { span, .. } => self.line_at(span.start),
            Origin::Setting(_) | Origin::Whole => 0,
        }
    }

    /// The text of the file at `origin`.
    pub fn written(&self, origin: &Origin) -> &str {
        self.span(origin)
            .and_then(|span| self.text.get(span))
            .unwrap_or_default()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn into_error(self) -> LoadError {
        let mut diagnostics = self.render_all(&self.errors.borrow(), &Level::ERROR);
        if self.cut_short.get() {
            let rest = Origin::Whole.problem("there are more faults than these");
            diagnostics.push(self.render(&rest, &Level::ERROR));
        }
        LoadError { diagnostics }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        self.render_all(&self.warnings.borrow(), &Level::WARNING)
    }

    fn render_all(&self, problems: &[Problem], level: &Level<'_>) -> Vec<Diagnostic> {
        let mut all: Vec<_> = problems.iter().map(|p| self.render(p, level)).collect();
        all.sort_by_key(|diagnostic| diagnostic.position);
        all
    }

    fn render(&self, problem: &Problem, level: &Level<'_>) -> Diagnostic {
        let message = printable(&match &problem.origin {
            Origin::Setting(setting) => format!("in the setting `{setting}`: {}", problem.message),
            _ => problem.message.clone(),
        });
        let mut group = Group::with_title(level.clone().primary_title(&message));
        let mut position = None;
        if let Some(span) = self.span(&problem.origin) {
            let line = self.line_at(span.start);
            let [before, marked, after] = self.split_line(line, span);
            position = Some((line, before.chars().count() + 1));
            let underline = before.len()..before.len() + marked.len();
            group = group.element(
                Snippet::source(before + &marked + &after)
                    .path(printable(self.path))
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(underline)),
            );
        }
        let help = problem.help.iter();
        group = group.elements(help.map(|help| Level::HELP.message(printable(help))));
        Diagnostic {
            rendered: Renderer::plain().render(&[group]),
            message,
            position,
        }
    }

    /// A line's text before, in and after a span that starts on it.
    fn split_line(&self, line: usize, span: Range<usize>) -> [String; 3] {
        let start = self.line_starts[line - 1];
        let end = self
            .line_starts
            .get(line)
            .map_or(self.text.len(), |next| next - 1);
        let marked_end = span.end.clamp(span.start, end);
        [start..span.start, span.start..marked_end, marked_end..end]
            .map(|part| printable(&self.text[part]))
    }

    /// The bytes of the file that `origin` stands for, on character boundaries.
    fn span(&self, origin: &Origin) -> Option<Range<usize>> {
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
        Some(boundary(span.start)?..boundary(span.end)?)
    }
}

/// Where in a TOML string, as `written` with its quotes and escapes, a decoded byte comes from.
fn written_offset(written: &str, decoded_offset: usize) -> usize {
    let multiline = written.starts_with("\"\"\"") || written.starts_with("'''");
    let mut rest = &written[if multiline { 3 } else { 1 }..];
    if multiline {
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    let has_escapes = written.starts_with('"');
    let mut decoded = 0;
    while let Some(next) = rest.chars().next() {
        let (written_length, decoded_length) = match next {
            '\\' if has_escapes => escape_lengths(rest),
            _ => (next.len_utf8(), next.len_utf8()),
        };
        decoded += decoded_length;
        if decoded > decoded_offset {
            break;
        }
        rest = rest.get(written_length..).unwrap_or_default();
    }
    written.len() - rest.len()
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
