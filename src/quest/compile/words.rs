//! The `words` of a stat, a counter or a deck, as names for its values.

use super::Compiler;
use super::expression::Term;
use super::names::Meaning;
use super::scope::LocalSort;
use crate::quest::diagnostic::Checked;
use crate::quest::model::{DeckId, KindSet, Number, StatId};

/// Where to find the words of a number, if it has any.
#[derive(Clone, Copy, Debug)]
pub(super) enum Words {
    Counter(u16),
    Stat(KindSet, StatId),
    Deck(DeckId),
}

/// The place in `words` of the one that is written `name`, where a space or a hyphen is `_`.
pub(super) fn place_of(name: &str, words: &[String]) -> Option<i32> {
    let is_it = |word: &String| word.replace([' ', '-'], "_") == name;
    words.iter().position(is_it).map(|place| place as i32)
}

impl Compiler<'_> {
    /// Its words. A stat has none unless all the kinds meant have the same.
    pub fn word_list(&self, words: Words) -> &[String] {
        match words {
            Words::Counter(counter) => &self.rules.counters[usize::from(counter)].variable.words,
            Words::Deck(deck) => &self.rules.decks[usize::from(deck)].words,
            Words::Stat(kinds, stat) => {
                let mut lists = kinds.iter().map(|kind| {
                    let variable = self.rules.kind(kind).variable(stat);
                    variable.map_or(&[][..], |variable| &variable.words)
                });
                let first = lists.next().unwrap_or_default();
                if lists.all(|other| other == first) {
                    first
                } else {
                    &[]
                }
            }
        }
    }

    /// The words that a name could be, here.
    pub fn words_in_reach(&self) -> &[String] {
        self.scope.words.map_or(&[], |words| self.word_list(words))
    }

    /// A number that is compared with, or assigned to, one that has `words`.
    pub fn number_among(&mut self, words: Option<Words>, term: Term<'_>) -> Checked<Number> {
        let outer = std::mem::replace(&mut self.scope.words, words);
        let number = self.number(term);
        self.scope.words = outer;
        number
    }

    /// A card keeps its word where it meets other `words`, though its number changes. Between stats
    /// and counters the number is kept, as stored quests expect.
    pub fn reworded(
        &mut self,
        number: Number,
        own: Words,
        wanted: Words,
        term: Term<'_>,
    ) -> Checked<Number> {
        let (from, to) = (self.word_list(own), self.word_list(wanted));
        let [is_card, meets_card] = [own, wanted].map(|words| matches!(words, Words::Deck(_)));
        if !(is_card || meets_card) || from.is_empty() || to.is_empty() || from == to {
            return Ok(number);
        }
        let place = |word: &String| to.iter().position(|other| other == word);
        if let Some(word) = from
            .iter()
            .find(|word| !meets_card && place(word).is_none())
        {
            let message =
                format!("this card may be `{word}`, which is not among the `words` that it meets");
            return self.fail(&term.origin(), message);
        }
        let places = from
            .iter()
            .map(|word| place(word).map_or(-1, |place| place as i32));
        let (places, work) = (
            places.map(Number::Const).collect(),
            from.len() * (1 + to.len() / 64),
        );
        self.spend(work)?;
        Ok(Number::Item(Box::new(number), places))
    }

    /// The value that `name` has as a word, unless it names a number already.
    pub fn word_value(&self, name: &str) -> Option<i32> {
        self.scope.words.filter(|_| !self.is_a_number(name))?;
        place_of(name, self.words_in_reach())
    }

    /// A word may also name a kind or a place, since that could not stand for a number.
    pub fn is_a_number(&self, name: &str) -> bool {
        let local = self.scope.locals.iter().rfind(|(local, _)| local == name);
        match self.names.declared.get(name).map(|found| &found.meaning) {
            Some(Meaning::Kind(_) | Meaning::Tag(_) | Meaning::Zone(_)) => false,
            Some(Meaning::List(..) | Meaning::Deck(_)) => false,
            Some(_) => true,
            None => name == "turn" || matches!(local, Some((_, LocalSort::Number(_)))),
        }
    }
}
