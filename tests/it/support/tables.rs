//! Quest files as JSON values, which are easy to build and take apart.

use serde_json::Value;
use toml::de::{DeTable, DeValue};

pub fn parse_toml(toml: &str) -> Value {
    let table = DeTable::parse(toml).unwrap_or_else(|error| panic!("{error}"));
    to_json(&DeValue::Table(table.into_inner()))
}

/// One line for each top-level key.
pub fn write_toml(table: &Value) -> String {
    pairs(table).join("\n")
}

/// Sets the keys of `over` in the tables of `under`, and appends to its lists.
pub fn lay_over(under: &mut Value, over: Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            for (key, value) in over {
                lay_over(under.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(under), Value::Array(over)) => under.extend(over),
        (under, over) => *under = over,
    }
}

fn to_json(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(number) => Value::Number(number.as_str().parse().unwrap()),
        DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap()),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(date) => panic!("a quest has no dates, but here is {date}"),
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => (table.iter())
            .map(|(key, value)| (key.get_ref().as_ref(), to_json(value.get_ref())))
            .collect(),
    }
}

/// The `key = value` pairs of a table, in TOML.
fn pairs(table: &Value) -> Vec<String> {
    let entries = table.as_object().into_iter().flatten();
    let pair = |(key, value): (&String, _)| format!("{} = {}", Value::from(&**key), to_toml(value));
    entries.map(pair).collect()
}

fn to_toml(value: &Value) -> String {
    match value {
        Value::Object(_) => format!("{{ {} }}", pairs(value).join(", ")),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(to_toml)).join(", "))
        }
        plain => plain.to_string(),
    }
}
