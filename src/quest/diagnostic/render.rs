//! Sets a problem out as a compiler does: the message, the place, the line and the help.

use annotate_snippets::{AnnotationKind, Group, Level, Origin as Heading, Renderer, Snippet};

use super::page::Page;
use super::{Diagnostic, Origin, Problem, Severity};
use crate::quest::source::printable;

/// The characters of a very long line that are kept on each side of a fault, and of the fault.
const KEPT: usize = 200;

pub(super) fn render(problem: &Problem, severity: Severity, page: &Page<'_>) -> Diagnostic {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let message = one_line(&match &problem.origin {
        Origin::Setting(setting) => format!("in the setting `{setting}`: {}", problem.message),
        _ => problem.message.clone(),
    });
    let mut group = Group::with_title(level.primary_title(&message));
    let path = one_line(page.path);
    let (mut position, mut headings) = (None, None);
    let range = page.span(&problem.origin);
    if let Some(span) = range.clone() {
        let line = page.line_at(span.start);
        let [before, marked, after] = page.split_line(span);
        let [column, cut_column] = [before, tail(before)].map(|text| text.chars().count() + 1);
        position = Some((line, column));
        headings = Some([cut_column, column].map(|column| format!("--> {path}:{line}:{column}")));
        let [before, marked, after] = [tail(before), head(marked), head(after)].map(printable);
        let underline = before.len()..before.len() + marked.len();
        group = group.element(
            Snippet::source(before + &marked + &after)
                .path(&path)
                .line_start(line)
                .annotation(AnnotationKind::Primary.span(underline)),
        );
    } else if problem.origin == Origin::Whole && !path.is_empty() {
        group = group.element(Heading::path(&path));
    }
    let help = Vec::from_iter(problem.help.iter().map(|help| one_line(help)));
    group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
    let mut rendered = Renderer::plain().render(&[group]);
    // The renderer counts the column in what it was given, which may be part of the line.
    if let Some([counted, true_heading]) = headings {
        rendered = rendered.replacen(&counted, &true_heading, 1);
    }
    Diagnostic {
        severity,
        message,
        help,
        range,
        position,
        rendered,
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

fn head(text: &str) -> &str {
    let end = text.char_indices().nth(KEPT);
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

fn tail(text: &str) -> &str {
    &text[text.char_indices().nth_back(KEPT).map_or(0, |(at, _)| at)..]
}
