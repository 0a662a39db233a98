//! The reference has an example of every word of the language.

use std::collections::BTreeSet;

use gridquest::QuestFile;
use serde_json::Value;

use super::yard;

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

#[test]
fn every_key_in_the_schema_has_an_example() {
    let schema: Value = serde_json::from_str(&gridquest::schema()).unwrap();
    let (mut declared, mut used) = (Words::new(), Words::new());
    let definitions = schema["definitions"].as_object().unwrap().values();
    for table in definitions.chain([&schema]) {
        add_declared(table, &mut declared);
    }
    for block in yard::blocks().iter().filter(|b| b.language == "toml") {
        add_used(&yard::parse(&block.text), &schema, &schema, &mut used);
    }
    let missing = Vec::from_iter(declared.difference(&used));
    assert!(missing.is_empty(), "no example of {missing:#?}");
}

#[test]
fn every_function_has_an_example() {
    // The loader lists its functions when it is asked for one that is like none of them.
    let text = format!("{}[measures]\nm = 'zzzzzzzz()'", yard::blocks()[0].text);
    let refusal = QuestFile::new("", &text).load().unwrap_err().to_string();
    let (_, choices) = refusal.split_once("the choices are: ").unwrap();
    let expressions = yard::expressions();
    for function in choices.lines().next().unwrap().split(", ") {
        let call = format!("{function}(");
        let is_shown = expressions.iter().any(|[text, _]| text.contains(&call));
        assert!(is_shown, "no example calls `{call}`");
    }
}
