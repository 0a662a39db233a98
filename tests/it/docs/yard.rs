//! The quest that the reference lays its examples over.

use gridquest::{Event, Game, Player, Quest, QuestFile, Scenario};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::page::{Block, Page};

/// The blocks of the reference's three pages. The first is the Yard itself.
pub fn blocks() -> Vec<Block> {
    let pages = [
        "docs/language.md",
        "docs/expressions.md",
        "docs/order-of-play.md",
    ];
    let blocks = pages.map(|path| Page::read(path).blocks());
    blocks.into_iter().flatten().collect()
}

/// Each expression in the reference's tables, and what it is said to give.
pub fn expressions() -> Vec<[String; 2]> {
    Page::read("docs/expressions.md").column_pairs(["Example", "Gives"])
}

pub fn parse(toml: &str) -> Value {
    let table = DeTable::parse(toml).unwrap_or_else(|error| panic!("{error}"));
    to_json(&DeValue::Table(table.into_inner()))
}

/// Loads the Yard with `example` laid over it. The Yard itself is loaded as it stands.
pub fn load(place: &str, example: &str) -> Quest {
    let yard = &blocks()[0].text;
    let text = if example == yard {
        yard.clone()
    } else {
        let mut quest = parse(yard);
        lay_over(&mut quest, parse(example));
        pairs(&quest).join("\n")
    };
    let quest = QuestFile::new(place, &text).load();
    quest.unwrap_or_else(|faults| panic!("{faults}"))
}

/// What is said in the first `turns` of one game.
pub fn sayings(quest: &Quest, turns: u32, run: u64) -> Vec<String> {
    let mut game = Game::new(&Scenario::new(quest).with_max_turns(Some(turns)), 1, run);
    let mut said = Vec::new();
    let mut listen = |event: Event<'_>| {
        if let Event::Said { text, .. } = event {
            said.push(text.to_owned());
        }
    };
    let played = Player::default_for(quest).finish(&mut game, &mut listen);
    played.unwrap_or_else(|fault| panic!("{fault}"));
    said
}

fn lay_over(under: &mut Value, over: Value) {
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
