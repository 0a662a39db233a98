//! Whatever the loader is given, it refuses it in words or makes a quest that plays.

use gridquest::{LoadError, Quest, QuestFile, printable};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::room::{self, play};
use crate::support::{functions, parse_toml, seeded, write_toml};

/// A fault in play is an answer too: only a panic or a hang is none.
fn check(loaded: Result<Quest, LoadError>) {
    let told = match loaded {
        Ok(quest) => match play(&quest, 3, 0) {
            Ok((game, said)) => format!("{}{}{}", game.board(), said.concat(), game.epilogue()),
            Err(fault) => fault.to_string(),
        },
        Err(error) => error.to_string(),
    };
    assert!(!told.is_empty());
    assert_eq!(told, printable(&told));
}

fn bundled_text() -> impl Strategy<Value = String> {
    let names = select(Vec::from_iter(QuestFile::bundled_names()));
    names.prop_map(|name| QuestFile::bundled(name).unwrap().text().into())
}

fn scrap() -> impl Strategy<Value = Vec<u8>> {
    let marks = "\"|'''|[|]]|{|}|=|,|.|#|\\|\n|\r|\0|\u{1B}|é|🐉|-|0|99999999999|d|%|(|self";
    prop_oneof![
        select(Vec::from_iter(marks.split('|'))).prop_map(|mark| mark.as_bytes().to_vec()),
        prop::collection::vec(any::<u8>(), 0..3),
    ]
}

/// The JSON pointer of each value inside `value`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let entries = value.as_object().into_iter().flatten();
    let items = value.as_array().into_iter().flatten().enumerate();
    let inner = (entries.map(|(key, inner)| (format!("{at}/{key}"), inner)))
        .chain(items.map(|(index, inner)| (format!("{at}/{index}"), inner)));
    let with_its_own = |(at, inner): (String, _)| [pointers(inner, &at), vec![at]].concat();
    inner.flat_map(with_its_own).collect()
}

fn odd_value() -> impl Strategy<Value = Value> {
    let values = json!([
        0,
        -1,
        1,
        2147483647,
        -2147483648,
        1e300,
        0.5,
        true,
        "",
        [],
        {},
        [[]],
        [0, 0]
    ]);
    select(values.as_array().unwrap().clone())
}

/// Well-formed, but with no regard for types or ranges.
fn expression() -> impl Strategy<Value = String> {
    let atoms = "0 1 2 -1 7 2147483647 2147483648 0.5 50% d6 0d1 1000d1000000 true turn self here \
        it other ahead hero ogre rat anyone wall water floor self.health ogre.row";
    let operators = "+ - * / < <= == != and or where";
    let words = |list: &'static str| select(Vec::from_iter(list.split(' ')));
    (words(atoms).prop_map(String::from)).prop_recursive(4, 12, 2, move |inner| {
        let arguments = prop::collection::vec(inner.clone(), 1..=3);
        prop_oneof![
            3 => (inner.clone(), words(operators), inner.clone())
                .prop_map(|(a, operator, b)| format!("({a} {operator} {b})")),
            3 => (select(functions()), arguments)
                .prop_map(|(name, arguments)| format!("{name}({})", arguments.join(", "))),
            1 => (words("- not"), inner.clone()).prop_map(|(sign, a)| format!("({sign} {a})")),
            1 => (inner, words("health row col")).prop_map(|(a, field)| format!("{a}.{field}")),
        ]
    })
}

fn check_expression(text: &str) {
    for effect in [
        json!(format!("let x = {text}")),
        json!({ "chance": text, "say": "Hi" }),
        json!({ "seek": text }),
        json!({ "each": text, "remove": "it" }),
        json!({ "say": format!("{{{text}}}") }),
    ] {
        let turn = write_toml(&json!({ "turn": effect }));
        check(room::with(&format!("creatures.ogre.{turn}")).load());
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_bundled_file_with_bytes_changed(
        text in bundled_text(),
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, scrap()), 1..4),
    ) {
        let mut bytes = text.into_bytes();
        for (at, cut, scrap) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + cut), scrap);
        }
        check(QuestFile::from_bytes("", &bytes).and_then(|file| file.load()));
    }

    #[test]
    fn a_bundled_file_with_a_line_lost_or_moved(
        text in bundled_text(),
        from: Index,
        to: Option<Index>,
    ) {
        let mut lines = Vec::from_iter(text.lines());
        let line = lines.remove(from.index(lines.len()));
        if let Some(to) = to {
            lines.insert(to.index(lines.len()), line);
        }
        check(QuestFile::new("", &lines.join("\n")).load());
    }

    #[test]
    fn a_bundled_file_with_a_value_replaced(
        text in bundled_text(),
        (from, to) in any::<(Index, Index)>(),
        odd in prop::option::of(odd_value()),
    ) {
        let mut file = parse_toml(&text);
        let places = pointers(&file, "");
        let value = odd.unwrap_or_else(|| file.pointer(from.get::<String>(&places)).unwrap().clone());
        *file.pointer_mut(to.get::<String>(&places)).unwrap() = value;
        check(QuestFile::new("", &write_toml(&file)).load());
    }

    #[test]
    fn any_expression_gives_a_value_or_an_error(text in expression()) {
        check_expression(&text);
    }

    #[test]
    fn any_text_gives_a_value_or_an_error(text in "[-+*/<>=!(),.%{} d0-9a-cé🐉]{0,12}|\\PC{0,8}") {
        check_expression(&text);
    }
}
