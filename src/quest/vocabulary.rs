//! The words of the quest language, each with its description, for an editor to complete.
//!
//! They are read from the tables that the loader checks a quest against.

use super::compile::FUNCTIONS;
use super::document::{BUILT_IN, TRIGGERS, VERBS, about_trigger, keys_at};
use crate::movement::MOVEMENTS;

/// One word of the language.
///
/// ```
/// let title = gridquest::vocabulary::keys(&[])[1];
/// assert_eq!((title.name, title.about), ("title", "The name of the game."));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The word as it is written.
    pub name: &'static str,
    /// What it means, in a sentence or two, with other words of the language in backticks.
    pub about: &'static str,
    /// The ways to call it, if it is a function.
    pub usage: Option<&'static str>,
}

fn word(name: &'static str, about: &'static str) -> Word {
    let usage = None;
    Word { name, about, usage }
}

/// The keys of the table that `path` leads to from the top of a file.
///
/// The path has every key on the way, the author's own names included, and nothing for a place in
/// a list. There are no keys if it leads to no table, or to one whose keys are the author's names.
///
/// ```
/// use gridquest::vocabulary::keys;
///
/// let has = |path, name| keys(path).iter().any(|key| key.name == name);
/// assert!(has(&["creatures", "troll"], "glyph"));
/// assert!(has(&["rules", "do"], "chance"));
/// assert!(keys(&["creatures"]).is_empty());
/// ```
pub fn keys(path: &[&str]) -> Vec<Word> {
    let keys = keys_at(path).into_iter();
    keys.map(|key| word(key.name, key.about)).collect()
}

/// The keys that say what an effect does, besides the movements.
///
/// ```
/// assert!(gridquest::vocabulary::verbs().iter().any(|verb| verb.name == "spawn"));
/// ```
pub fn verbs() -> Vec<Word> {
    VERBS.map(|(_, key)| word(key.name, key.about)).into()
}

/// The keys of an effect that move a creature.
///
/// ```
/// assert!(gridquest::vocabulary::movements().iter().any(|way| way.name == "wander"));
/// ```
pub fn movements() -> Vec<Word> {
    let movements = MOVEMENTS.iter();
    movements.map(|way| word(way.word, way.about)).collect()
}

/// What the `on` of a rule can be.
///
/// ```
/// assert!(gridquest::vocabulary::triggers().iter().any(|on| on.name == "turn-end"));
/// ```
pub fn triggers() -> Vec<Word> {
    let describe = |(trigger, name)| word(name, about_trigger(trigger));
    TRIGGERS.map(describe).into()
}

/// The functions that an expression can call.
///
/// ```
/// let functions = gridquest::vocabulary::functions();
/// let roll = functions.iter().find(|function| function.name == "roll").unwrap();
/// assert_eq!(roll.usage, Some("roll(dice, sides)"));
/// ```
pub fn functions() -> Vec<Word> {
    let describe = |(_, name, usage, about)| Word {
        usage: Some(usage),
        ..word(name, about)
    };
    FUNCTIONS.map(describe).into()
}

/// The built-in names of expressions.
///
/// ```
/// assert!(gridquest::vocabulary::names().iter().any(|name| name.name == "here"));
/// ```
pub fn names() -> Vec<Word> {
    BUILT_IN.map(|(name, about)| word(name, about)).into()
}
