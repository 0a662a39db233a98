//! The words of the language, as the schema and the loader list them.

use std::collections::BTreeSet;

use gridquest::QuestFile;
use serde_json::Value;

/// The keys and fixed words of the schema that none of `quests` uses.
pub fn unused_words(quests: impl IntoIterator<Item = Value>) -> Vec<String> {
    let schema: Value = serde_json::from_str(&gridquest::schema()).unwrap();
    let (mut declared, mut used) = (Words::new(), Words::new());
    let definitions = schema["definitions"].as_object().unwrap().values();
    for table in definitions.chain([&schema]) {
        add_declared(table, &mut declared);
    }
    for quest in quests {
        add_used(&quest, &schema, &schema, &mut used);
    }
    declared.difference(&used).cloned().collect()
}

/// The name of every function.
pub fn functions() -> Vec<String> {
    // The loader lists its functions when it is asked for one that is like none of them.
    let text = "format = 1\ntitle = 'T'\nmap.rows = '.'\nmeasures.m = 'zzzzzzzz()'";
    let refusal = QuestFile::new("", text).load().unwrap_err().to_string();
    let (_, choices) = refusal.split_once("the choices are: ").unwrap();
    let names = choices.lines().next().unwrap().split(", ");
    names.map(String::from).collect()
}

/// Keys, and the fixed words that they take. A key's description tells it from its namesakes.
type Words = BTreeSet<String>;

fn word(key: &str, property: &Value) -> String {
    format!("{key}: {}", property["description"])
}

fn add_declared(table: &Value, words: &mut Words) {
    for (key, property) in table["properties"].as_object().unwrap() {
        words.insert(word(key, property));
        let choices = property["enum"].as_array().into_iter().flatten();
        words.extend(choices.map(|choice| format!("{key} = {choice}")));
    }
}

/// Adds the words that `value` uses, where the part `form` of `schema` describes it.
fn add_used(value: &Value, form: &Value, schema: &Value, words: &mut Words) {
    if let Some(pointer) = form["$ref"].as_str() {
        add_used(value, schema.pointer(&pointer[1..]).unwrap(), schema, words);
    }
    let alternatives = ["anyOf", "allOf"].map(|key| form[key].as_array());
    for alternative in alternatives.into_iter().flatten().flatten() {
        add_used(value, alternative, schema, words);
    }
    for item in value.as_array().into_iter().flatten() {
        add_used(item, &form["items"], schema, words);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let property = form["properties"].get(key);
        if let Some(property) = property {
            words.extend([word(key, property), format!("{key} = {inner}")]);
        }
        let form = property.unwrap_or(&form["additionalProperties"]);
        add_used(inner, form, schema, words);
    }
}
