//! What the loader tells an author: faults and warnings, each with its place.

mod page;
mod render;
mod reporter;
mod suggest;

use std::fmt;
use std::ops::Range;

pub(super) use reporter::Reporter;
pub(super) use suggest::closest;

/// Whether a [`Diagnostic`] keeps a quest from loading.
///
/// ```
/// use gridquest::{QuestFile, Severity};
///
/// let error = QuestFile::new("empty.toml", "").load().unwrap_err();
/// assert_eq!(error.diagnostics()[0].severity(), Severity::Error);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A fault: the quest does not load.
    Error,
    /// A likely slip in a quest that loads.
    Warning,
}

/// A fault or a likely slip in a quest. It displays as a compiler's message does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    help: Vec<String>,
    range: Option<Range<usize>>,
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

    /// What to underline, unless it concerns a setting or the whole file.
    ///
    /// It counts UTF-8 bytes of [`QuestFile::text`](crate::QuestFile::text), from 0, and leaves out
    /// its end. Both ends lie between characters. It may span lines, and may be empty where
    /// something is missing. That text has `\n` line ends, no byte-order mark and composed accents
    /// (NFC), so an editor should hold its own text in that form.
    ///
    /// ```
    /// let text = "format = 1\ntitle = 'Café'\nmap.rows = '.'\nmeasures.length = '2 * tunr'";
    /// let file = gridquest::QuestFile::new("cafe.toml", text);
    /// let range = file.load().unwrap_err().diagnostics()[0].range().unwrap();
    /// assert_eq!(&file.text()[range.clone()], "tunr");
    ///
    /// // JavaScript counts in UTF-16 units.
    /// let in_utf16 = |bytes: usize| file.text()[..bytes].encode_utf16().count();
    /// assert_eq!(in_utf16(range.start), range.start - 1);
    /// ```
    pub fn range(&self) -> Option<Range<usize>> {
        self.range.clone()
    }

    /// Whether it is a fault or a warning. See [`Severity`] for an example.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What may put it right, as one line for each piece of advice.
    ///
    /// ```
    /// let text = "format = 1\ntitle = 'T'\nmap.rows = '.'\nmeasures.length = 'tunr'";
    /// let error = gridquest::QuestFile::new("slip.toml", text).load().unwrap_err();
    /// assert_eq!(error.diagnostics()[0].help(), ["did you mean `turn`?"]);
    /// ```
    pub fn help(&self) -> &[String] {
        &self.help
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
    pub origin: Origin,
    message: String,
    help: Vec<String>,
}

impl Problem {
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }
}

/// Proof that a fault has been reported, so that its consequences need not be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reported;

/// A part of a quest, unless a fault in it has been reported.
pub(super) type Checked<T> = Result<T, Reported>;
