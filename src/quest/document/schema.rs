//! The vocabulary as a JSON Schema.

use serde_json::{Map, Value, json};

use super::vocabulary::{FILE, FORMAT, Form, Shape};

/// The JSON Schema of a quest file, with a description of each key, for editors.
pub fn schema() -> String {
    let mut definitions = Map::new();
    let mut root = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("A gridquest quest, format {FORMAT}"),
    });
    for (key, value) in table(&FILE, &mut definitions) {
        root[key] = value;
    }
    root["properties"]["format"]["const"] = FORMAT.into();
    root["definitions"] = definitions.into();
    format!("{root:#}")
}

fn table(shape: &Shape, definitions: &mut Map<String, Value>) -> Map<String, Value> {
    let keys = shape.keys();
    let mut properties = Map::new();
    for key in &keys {
        let mut property = of_form(key.form, definitions);
        // In this draft, whatever stands beside a `$ref` is ignored.
        if property.get("$ref").is_some() {
            property = json!({ "allOf": [property] });
        }
        property["description"] = key.about.into();
        properties.insert(key.name.into(), property);
    }
    let required = keys.iter().filter(|key| key.required).map(|key| key.name);
    Map::from_iter([
        ("type".into(), "object".into()),
        ("properties".into(), properties.into()),
        ("required".into(), required.collect()),
        ("additionalProperties".into(), false.into()),
    ])
}

fn of_form(form: &Form, definitions: &mut Map<String, Value>) -> Value {
    match form {
        Form::Text | Form::Drawing => json!({ "type": "string" }),
        Form::Word(words) => json!({ "enum": words }),
        Form::Flag => json!({ "type": "boolean" }),
        Form::Whole => json!({ "type": "integer" }),
        Form::Expression => json!({ "type": ["string", "number", "boolean"] }),
        Form::List(item) => json!({ "type": "array", "items": of_form(item, definitions) }),
        Form::Named(value) => {
            json!({ "type": "object", "additionalProperties": of_form(value, definitions) })
        }
        Form::Either(forms) => {
            let each: Value = forms.iter().map(|f| of_form(f, definitions)).collect();
            json!({ "anyOf": each })
        }
        Form::Table(shape) => {
            if !definitions.contains_key(shape.id) {
                // Holding the name first lets a shape contain itself.
                definitions.insert(shape.id.into(), Value::Null);
                definitions[shape.id] = table(shape, definitions).into();
            }
            json!({ "$ref": format!("#/definitions/{}", shape.id) })
        }
    }
}
