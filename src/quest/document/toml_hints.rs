//! Names the cause when a file is not TOML.

use toml::de::{DeTable, Error};

use super::too_deep;
use crate::quest::diagnostic::{Origin, Reported, Reporter};
use crate::quest::source::is_control;

/// In a longer file, listing every fault could take too much memory.
const LONGEST_SEARCHED: usize = 200_000;

const CURLY_QUOTES: [char; 7] = ['“', '”', '‘', '’', '„', '«', '»'];

/// Reports the first fault on each line that has one: the others on it are mostly its echoes.
pub(super) fn report(text: &str, first: Error, reporter: &Reporter<'_>) -> Reported {
    let mut errors = vec![first];
    if text.len() <= LONGEST_SEARCHED {
        errors.extend(DeTable::parse_recoverable(text).1);
    }
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    let mut last_line = None;
    for error in errors {
        if let Some(opening) = unclosed_quotes(text, &error) {
            return reporter.report(opening.problem("these three quotes are never closed"));
        }
        let origin = error.span().map_or(Origin::Whole, Origin::File);
        if error.message().contains("recursion") {
            return reporter.report(too_deep(&origin));
        }
        let line = reporter.line(&origin);
        if last_line.replace(line) == Some(line) {
            continue;
        }
        let mut problem = origin.problem(format!("this is not TOML: {}", error.message()));
        let written = line.checked_sub(1).and_then(|line| text.lines().nth(line));
        let written = written.unwrap_or_default();
        if let Some(cause) = likely_cause(written, error.message()) {
            problem = problem.help(cause);
        }
        reporter.report(problem);
        if reporter.is_full() || !is_self_contained(written) {
            break;
        }
    }
    Reported
}

/// The parser notices only at the end of the file that a long string has not ended.
fn unclosed_quotes(text: &str, error: &Error) -> Option<Origin> {
    let quotes = match error.message() {
        _ if error.span()?.start < text.len() => return None,
        message if message.contains("multi-line literal") => "'''",
        message if message.contains("multi-line basic") => "\"\"\"",
        _ => return None,
    };
    let start = text.rfind(quotes)?;
    Some(Origin::File(start..start + quotes.len()))
}

/// After a faulty line that opens or closes something, the parser misreads those that follow.
fn is_self_contained(line: &str) -> bool {
    let bare = outside_strings(line);
    let count = |marks: &[char]| bare.matches(marks).count();
    bare.contains('=')
        && !line.starts_with([' ', '\t'])
        && count(&['[', '{']) == count(&[']', '}'])
        && count(&CURLY_QUOTES) % 2 == 0
        && line.matches(['"', '\'']).count().is_multiple_of(2)
}

fn likely_cause(line: &str, message: &str) -> Option<String> {
    if line.contains(is_control) {
        return Some("the line holds a control character: delete it".into());
    }
    let bare = outside_strings(line);
    let (key, value) = bare.split_once('=').unwrap_or((&bare, ""));
    let (key, value) = (key.trim(), value.trim());
    let cause = if bare.contains(CURLY_QUOTES) {
        "these are curly quotes, as a word processor makes them; use straight ones (\")"
    } else if bare.contains(|c: char| is_unseen(c) && !c.is_ascii()) {
        "the line holds a no-break space or another unseen character; use plain spaces"
    } else if key.starts_with("```") {
        "this line is a Markdown fence, and no part of the quest: delete it"
    } else if value.contains(['−', '–']) {
        "this dash is not a minus sign; use -"
    } else if has_decimal_comma(&bare) {
        "a decimal comma? Write 0.6, not 0,6; and write 1000 without a comma"
    } else if message.contains("duplicate") {
        "a key or a [table] may be given only once; a list of tables is written [[like_this]]"
    } else if message.contains("escape") {
        "a backslash is special between double quotes; use 'single quotes' or '''three'''"
    } else if line.matches('"').count() % 2 == 1 && !line.contains("\"\"\"") {
        "a double quote on this line has no partner"
    } else if !key.is_ascii() {
        "a key with accents or in another script goes in quotes, as in [creatures.\"éowyn\"]"
    } else if key.starts_with("//") || key.starts_with(';') {
        "a comment starts with #"
    } else if key.contains(':') {
        "write key = value, with an equals sign"
    } else if has_miswritten_flag(&bare) {
        "write true or false, in lower case"
    } else if value.starts_with('.') {
        "write a 0 before the decimal point"
    } else if (1..=60).contains(&value.len())
        && key.len() <= 60
        && !line.contains(['"', '\'', '[', '{'])
    {
        return Some(format!(
            "text, dice, percentages and fractions go in quotes: {key} = \"{value}\""
        ));
    } else if message.contains("must be quoted") || message.contains("invalid float") {
        "text, dice, percentages and fractions go in quotes, as in \"1d6\" or \"60%\""
    } else {
        return None;
    };
    Some(cause.into())
}

fn is_unseen(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}'..='\u{200F}' | '\u{FEFF}')
}

/// The line without its comment and without the contents of its strings.
fn outside_strings(line: &str) -> String {
    let mut bare = String::new();
    let mut open_quote = None;
    for character in line.chars() {
        match (open_quote, character) {
            (None, '#') => break,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, _) => bare.push(character),
            (Some(quote), _) if quote == character => open_quote = None,
            (Some(_), _) => {}
        }
    }
    bare
}

/// What follows each `=` of a line, which has several if it holds a table.
fn values(bare: &str) -> impl Iterator<Item = &str> {
    bare.split('=').skip(1).map(str::trim)
}

fn has_decimal_comma(bare: &str) -> bool {
    let is_split_number = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    let mut plain = values(bare).filter(|value| !value.starts_with('['));
    plain.any(|value| value.as_bytes().windows(3).any(is_split_number))
}

fn has_miswritten_flag(bare: &str) -> bool {
    let words = values(bare).filter_map(|value| value.split([',', '}']).next());
    let mut words = words
        .map(str::trim)
        .filter(|word| !["true", "false"].contains(word));
    words.any(|word| ["true", "false", "yes", "no"].contains(&&*word.to_lowercase()))
}
