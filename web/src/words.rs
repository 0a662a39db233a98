//! The vocabulary, for completion and help.

use gridquest::vocabulary::{self, Word};
use serde::{Deserialize, Serialize};

/// Where the cursor is.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    KeyOf(Vec<String>),
    Trigger,
    Expression,
}

#[derive(Serialize)]
pub struct Entry {
    name: &'static str,
    about: &'static str,
    usage: Option<&'static str>,
}

pub fn words(place: &Place) -> Vec<Entry> {
    let words = match place {
        Place::KeyOf(path) => vocabulary::keys(&Vec::from_iter(path.iter().map(String::as_str))),
        Place::Trigger => vocabulary::triggers(),
        Place::Expression => [vocabulary::functions(), vocabulary::names()].concat(),
    };
    let entry = |Word {
                     name, about, usage, ..
                 }| Entry { name, about, usage };
    words.into_iter().map(entry).collect()
}
