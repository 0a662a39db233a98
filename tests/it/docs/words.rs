//! The reference has an example of every word of the language.

use super::yard;
use crate::support::{functions, parse_toml, unused_words};

#[test]
fn every_key_in_the_schema_has_an_example() {
    let examples = yard::blocks().into_iter().filter(|b| b.language == "toml");
    let missing = unused_words(examples.map(|block| parse_toml(&block.text)));
    assert!(missing.is_empty(), "no example of {missing:#?}");
}

#[test]
fn every_function_has_an_example() {
    let expressions = yard::expressions();
    for function in functions() {
        let call = format!("{function}(");
        // These need what the Yard lacks, so their examples are blocks.
        let is_shown = match &*function {
            "draw" | "faces" => yard::blocks()
                .iter()
                .any(|block| block.text.contains(&call)),
            _ => expressions.iter().any(|[text, _]| text.contains(&call)),
        };
        assert!(is_shown, "no example calls `{call}`");
    }
}
