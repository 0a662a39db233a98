//! A quest file as a tree of TOML values, each with its place, and the shape that it must have.

mod bulk;
mod schema;
mod shape;
mod toml_hints;
mod vocabulary;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagnostic::{Checked, Origin, Problem, Reported, Reporter};
use super::{limits, source};

pub use schema::schema;
pub(super) use vocabulary::{BUILT_IN, OPTIONS, TRIGGERS, VERBS, Verb, about_trigger, keys_at};

/// One value of the file.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub origin: Origin,
    pub value: Value,
}

/// The sorts of value that a quest file holds.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    /// As written, so that `0.6` stays exact.
    Number(String),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// A value whose fault has been reported.
    Broken,
}

/// A key of a table, and its value.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub origin: Origin,
    pub node: Node,
}

/// Parses `text` and checks its shape. Faulty values are reported and left as [`Value::Broken`],
/// so that the rest of the file can still be checked.
pub(super) fn read(text: &str, reporter: &Reporter<'_>) -> Checked<Node> {
    if bulk::structure_bytes(text) > limits::STRUCTURE_BYTES {
        let limit = limits::STRUCTURE_BYTES >> 20;
        let message =
            format!("outside its strings and comments, the file is past the limit of {limit} MiB");
        return reporter.fail(Origin::Whole.problem(message));
    }
    let root = DeTable::parse(text).map_err(|first| toml_hints::report(text, first, reporter))?;
    let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let mut root = Node {
        origin: Origin::Whole,
        value: node(root, 0, reporter).value,
    };
    shape::check_file(&mut root, reporter)?;
    Ok(root)
}

fn too_deep(origin: &Origin) -> Problem {
    let limit = limits::NESTING;
    origin.problem(format!(
        "lists and tables are nested past the limit of {limit} deep"
    ))
}

fn table(table: DeTable<'_>, depth: usize, reporter: &Reporter<'_>) -> Value {
    let mut entries = Vec::new();
    for (key, value) in table {
        let origin = Origin::File(key.span());
        let text = key.get_ref();
        if check_printable(text, &origin, reporter).is_ok()
            && check_length(text, "a key", limits::NAME, &origin, reporter).is_ok()
        {
            entries.push(Entry {
                key: key.into_inner().into_owned(),
                origin,
                node: node(value, depth + 1, reporter),
            });
        }
    }
    Value::Table(entries)
}

fn node(value: Spanned<DeValue<'_>>, depth: usize, reporter: &Reporter<'_>) -> Node {
    let origin = Origin::File(value.span());
    let value = convert(value.into_inner(), depth, &origin, reporter).unwrap_or(Value::Broken);
    Node { origin, value }
}

fn convert(
    value: DeValue<'_>,
    depth: usize,
    origin: &Origin,
    reporter: &Reporter<'_>,
) -> Checked<Value> {
    let entries = match &value {
        DeValue::Array(items) => items.len(),
        DeValue::Table(entries) => entries.len(),
        _ => 0,
    };
    if entries > limits::ENTRIES {
        let limit = limits::ENTRIES;
        let message = format!("this has {entries} entries, and the limit is {limit}");
        return reporter.fail(origin.problem(message));
    }
    if depth > limits::NESTING {
        return reporter.fail(too_deep(origin));
    }
    Ok(match value {
        DeValue::String(text) => {
            check_printable(&text, origin, reporter)?;
            Value::Text(text.into_owned())
        }
        DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
            Ok(number) => Value::Number(number.to_string()),
            Err(_) => return reporter.fail(origin.problem("this number is too large")),
        },
        DeValue::Float(number) if number.as_str().ends_with(['f', 'n']) => {
            return reporter.fail(origin.problem("a quest's numbers must be finite"));
        }
        DeValue::Float(number) => Value::Number(number.as_str().trim_start_matches('+').into()),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Datetime(_) => {
            let problem = origin.problem("a quest has no use for a date or a time");
            return reporter.fail(problem.help("if this is text, put it in quotes"));
        }
        DeValue::Array(items) => {
            let items = items.into_iter();
            Value::List(items.map(|item| node(item, depth + 1, reporter)).collect())
        }
        DeValue::Table(entries) => table(entries, depth, reporter),
    })
}

fn check_printable(text: &str, origin: &Origin, reporter: &Reporter<'_>) -> Checked<()> {
    match text.char_indices().find(|&(_, c)| source::is_control(c)) {
        None => Ok(()),
        Some((at, control)) => {
            let code = u32::from(control);
            let message = format!("text may not hold the control character U+{code:04X}");
            let problem = origin.part(at..at + control.len_utf8()).problem(message);
            reporter.fail(problem.help("a backslash is written \\\\ between double quotes"))
        }
    }
}

pub(super) fn check_length(
    text: &str,
    what: &str,
    limit: usize,
    origin: &Origin,
    reporter: &Reporter<'_>,
) -> Checked<()> {
    if text.chars().count() > limit {
        let message = format!("{what} is longer than the limit of {limit} characters");
        return reporter.fail(origin.problem(message));
    }
    Ok(())
}

/// Readers for a tree whose shape has been checked: a value of the wrong sort has been reported.
impl Node {
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// A copy that lacks these keys, if it is a table.
    pub fn without(&self, keys: &[&str]) -> Self {
        let mut copy = self.clone();
        if let Value::Table(entries) = &mut copy.value {
            entries.retain(|entry| !keys.contains(&&*entry.key));
        }
        copy
    }

    /// The value of a key that the vocabulary requires.
    pub fn required(&self, key: &str) -> Checked<&Node> {
        self.get(key).ok_or(Reported)
    }

    /// The entries of the table under `key`, if there is one.
    pub fn section(&self, key: &str) -> &[Entry] {
        self.get(key).map_or(&[], Node::entries)
    }

    /// A list's items. Any other value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The items under `key`, if there are any.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// A string's text, or a number or flag as an expression would write it.
    pub fn text(&self) -> Checked<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(text) => Ok(text),
            Value::Flag(flag) => Ok(if *flag { "true" } else { "false" }),
            _ => Err(Reported),
        }
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text().ok()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key)?.value {
            Value::Flag(flag) => Some(flag),
            _ => None,
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.value, Value::Broken)
    }
}
