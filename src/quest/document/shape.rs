//! Checks a file's keys, and the sorts of its values, against the vocabulary.

use super::vocabulary::{FILE, FORMAT, Form, Key, Shape};
use super::{Entry, Node, Value, check_length};
use crate::quest::diagnostic::{Checked, Origin, Reported, Reporter, closest};
use crate::quest::limits;

/// Fails only if nothing else can be judged: the format is not this one, or faults abound.
pub(super) fn check_file(root: &mut Node, reporter: &Reporter<'_>) -> Checked<()> {
    if let Some(format) = root.get("format")
        && let Value::Number(number) = &format.value
        && number
            .parse()
            .is_ok_and(|number: i64| number != i64::from(FORMAT))
    {
        let message = format!("this gridquest reads format {FORMAT}, not format {number}");
        let problem = format.origin.problem(message);
        return reporter.fail(problem.help("a later format needs a later gridquest"));
    }
    check(root, &Form::Table(&FILE), "the file", reporter);
    if root.is_broken() || reporter.is_full() {
        return Err(Reported);
    }
    Ok(())
}

fn check(node: &mut Node, form: &Form, name: &str, reporter: &Reporter<'_>) {
    if node.is_broken() || reporter.is_full() {
        return;
    }
    let Some(fitting) = fit(form, &node.value) else {
        let (wanted, found) = (describe(form), sort(&node.value));
        let mut problem = node
            .origin
            .problem(format!("{name} must be {wanted}, but this is {found}"));
        if let Some(remedy) = remedy(form, &node.value) {
            problem = problem.help(remedy);
        }
        reporter.report(problem);
        node.value = Value::Broken;
        return;
    };
    match (fitting, &mut node.value) {
        (Form::Word(words), Value::Text(word)) if !words.contains(&word.as_str()) => {
            let problem = node.origin.problem(format!("{name} cannot be `{word}`"));
            reporter.unknown(problem, word, words.iter().copied());
            node.value = Value::Broken;
        }
        (Form::Text | Form::Expression, Value::Text(text)) => {
            let length = check_length(text, name, limits::TEXT, &node.origin, reporter);
            if length.is_err() {
                node.value = Value::Broken;
            }
        }
        (Form::List(form), Value::List(items)) => {
            for item in items {
                check(item, form, &format!("each of {name}"), reporter);
            }
        }
        (Form::Named(form), Value::Table(entries)) => {
            for entry in entries {
                check(&mut entry.node, form, &format!("`{}`", entry.key), reporter);
            }
        }
        (Form::Table(shape), Value::Table(entries)) => {
            check_table(entries, shape, &node.origin, reporter);
        }
        _ => {}
    }
}

fn check_table(entries: &mut [Entry], shape: &Shape, origin: &Origin, reporter: &Reporter<'_>) {
    let keys = shape.keys();
    let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
    let mut given: Vec<String> = entries.iter().map(|entry| entry.key.clone()).collect();
    for entry in entries.iter_mut() {
        if !names.contains(&entry.key.as_str()) && !reporter.is_full() {
            report_unknown_key(entry, shape, &names, reporter);
            // Reading a slip as the key that was meant spares the author its echoes.
            match closest(&entry.key, &names).filter(|meant| !given.iter().any(|k| k == meant)) {
                Some(meant) => {
                    entry.key = meant.into();
                    given.push(meant.into());
                }
                // Only a stray section can have held names that the rest of the file misses.
                None if std::ptr::eq(shape, &FILE) && !entry.node.is_table() => {}
                None => entry.node.value = Value::Broken,
            }
        }
        if let Some(key) = keys.iter().find(|key| key.name == entry.key) {
            let name = format!("`{}`", key.name);
            check(&mut entry.node, key.form, &name, reporter);
        }
    }
    let is_missing = |key: &&Key| key.required && !given.iter().any(|name| name == key.name);
    for key in keys.iter().filter(is_missing) {
        let problem = origin.problem(format!("{} needs the key `{}`", shape.what, key.name));
        reporter.report(problem.help(key.about));
    }
}

fn report_unknown_key(entry: &Entry, shape: &Shape, names: &[&str], reporter: &Reporter<'_>) {
    let mut problem = (entry.origin).problem(format!("{} has no key `{}`", shape.what, entry.key));
    let belongs_on_top = FILE.keys().iter().any(|key| key.name == entry.key);
    if belongs_on_top && closest(&entry.key, names).is_none() {
        reporter.report(problem.help("it belongs at the top of the file, above every [table]"));
    } else {
        let may_be_stat = names.contains(&"stats") && matches!(entry.node.value, Value::Number(_));
        if may_be_stat && closest(&entry.key, names).is_none() {
            problem = problem.help(format!(
                "a stat is written stats = {{ {} = ... }}",
                entry.key
            ));
        }
        reporter.unknown(problem, &entry.key, names.iter().copied());
    }
}

fn remedy(form: &Form, value: &Value) -> Option<&'static str> {
    Some(match (form, value) {
        (Form::List(Form::Table(_)), Value::Table(_)) => {
            "each table of a list is headed [[with_double_brackets]]"
        }
        (Form::Table(_) | Form::Named(_), Value::List(items))
            if items.iter().any(Node::is_table) =>
        {
            "a table that is not one of a list is headed [with_single_brackets]"
        }
        (Form::List(Form::Text), Value::Text(_)) => "a list of one is written [\"like this\"]",
        (Form::Flag, Value::Text(_)) => "write true or false in lower case, without quotes",
        (Form::Whole, Value::Text(_)) => "write it without quotes",
        _ => return None,
    })
}

/// The form, or its alternative, that takes this sort of value.
fn fit<'f>(form: &'f Form, value: &Value) -> Option<&'f Form> {
    let fits = match (form, value) {
        (Form::Either(forms), _) => return forms.iter().find_map(|form| fit(form, value)),
        (Form::Whole, Value::Number(number)) => number.parse::<i64>().is_ok(),
        (Form::Text | Form::Drawing | Form::Word(_), Value::Text(_))
        | (Form::Flag, Value::Flag(_))
        | (Form::Expression, Value::Text(_) | Value::Number(_) | Value::Flag(_))
        | (Form::List(_), Value::List(_))
        | (Form::Table(_) | Form::Named(_), Value::Table(_)) => true,
        _ => false,
    };
    fits.then_some(form)
}

fn describe(form: &Form) -> String {
    match form {
        Form::Text | Form::Drawing => "text in quotes".into(),
        Form::Word(words) => format!("one of \"{}\"", words.join("\", \"")),
        Form::Flag => "true or false".into(),
        Form::Whole => "a whole number".into(),
        Form::Expression => "a number or an expression in quotes".into(),
        Form::List(_) => "a list".into(),
        Form::Table(_) | Form::Named(_) => "a table".into(),
        Form::Either(forms) => {
            let each: Vec<String> = forms.iter().map(|form| describe(form)).collect();
            each.join(", or ")
        }
    }
}

fn sort(value: &Value) -> &'static str {
    match value {
        Value::Text(_) => "text",
        Value::Number(number) if number.parse::<i64>().is_err() => "a decimal number",
        Value::Number(_) => "a number",
        Value::Flag(_) => "true or false",
        Value::List(_) => "a list",
        Value::Table(_) | Value::Broken => "a table",
    }
}
