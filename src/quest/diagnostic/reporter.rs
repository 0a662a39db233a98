//! Collects the problems of one file, each once.

use std::cell::RefCell;
use std::collections::HashSet;

use super::page::Page;
use super::render::render;
use super::{Checked, Diagnostic, LoadError, Origin, Problem, Reported, Severity};

const MOST_PROBLEMS: usize = 100;

/// The faults and warnings found so far.
#[derive(Debug)]
pub(in crate::quest) struct Reporter<'a> {
    page: Page<'a>,
    errors: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
    /// Tags and routines are compiled more than once, but their faults are told once.
    seen: RefCell<HashSet<(Origin, String)>>,
}

impl<'a> Reporter<'a> {
    pub fn new(path: &'a str, text: &'a str) -> Self {
        Self {
            page: Page::new(path, text),
            errors: RefCell::default(),
            warnings: RefCell::default(),
            seen: RefCell::default(),
        }
    }

    pub fn report(&self, problem: Problem) -> Reported {
        self.report_with(problem, |problem| problem)
    }

    pub fn fail<T>(&self, problem: Problem) -> Checked<T> {
        Err(self.report(problem))
    }

    /// Reports that `found` is none of `known`, with the likeliest of them, or else a list.
    pub fn unknown<'k>(
        &self,
        problem: Problem,
        found: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Reported {
        self.report_with(problem, |problem| {
            problem.suggest(found, &Vec::from_iter(known))
        })
    }

    /// Help can be slow to find, so it is added only to a problem that will be told.
    fn report_with(&self, problem: Problem, add_help: impl FnOnce(Problem) -> Problem) -> Reported {
        if !self.is_full() && self.is_new(&problem) {
            self.errors.borrow_mut().push(add_help(problem));
        }
        Reported
    }

    pub fn warn(&self, problem: Problem) {
        if self.warnings.borrow().len() < MOST_PROBLEMS && self.is_new(&problem) {
            self.warnings.borrow_mut().push(problem);
        }
    }

    /// One word of an expression has one fault, however it reads for each kind that inherits it.
    fn is_new(&self, problem: &Problem) -> bool {
        let message = match problem.origin {
            Origin::InString { .. } => String::new(),
            _ => problem.message.clone(),
        };
        (self.seen.borrow_mut()).insert((problem.origin.clone(), message))
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().is_empty()
    }

    /// Whether there are more faults than will be told, so that looking for others is a waste.
    pub fn is_full(&self) -> bool {
        self.errors.borrow().len() > MOST_PROBLEMS
    }

    /// The line, from 1, on which something starts.
    pub fn line(&self, origin: &Origin) -> usize {
        match origin {
            Origin::File(span) | Origin::InString { span, .. } => self.page.line_at(span.start),
            Origin::Setting(_) | Origin::Whole => 0,
        }
    }

    /// The text of the file at `origin`.
    pub fn written(&self, origin: &Origin) -> &str {
        let span = self.page.span(origin);
        (span.and_then(|span| self.page.text.get(span))).unwrap_or_default()
    }

    pub fn into_error(self) -> LoadError {
        let mut diagnostics = self.render_all(&self.errors.borrow(), Severity::Error);
        if self.is_full() {
            let rest = Origin::Whole.problem("there are more faults than these");
            diagnostics.push(render(&rest, Severity::Error, &self.page));
        }
        LoadError { diagnostics }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        self.render_all(&self.warnings.borrow(), Severity::Warning)
    }

    fn render_all(&self, problems: &[Problem], severity: Severity) -> Vec<Diagnostic> {
        let told = problems.iter().take(MOST_PROBLEMS);
        let mut all = Vec::from_iter(told.map(|problem| render(problem, severity, &self.page)));
        all.sort_by_key(|diagnostic| diagnostic.position);
        all
    }
}
