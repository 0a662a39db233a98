//! `[decks]`, and the statements that draw from them.

use super::expression::Term;
use super::names::Meaning;
use super::scope::{LocalSort, Scope};
use super::value::Value;
use super::words::Words;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::Entry;
use crate::quest::limits;
use crate::quest::model::*;
use crate::quest::syntax::{Form, Infix};

impl Compiler<'_> {
    pub fn decks(&mut self) {
        for entry in self.file.section("decks") {
            let meaning = self.deck(entry).map_or(Meaning::Broken, |deck| {
                self.rules.decks.push(deck);
                Meaning::Deck(self.rules.decks.len() as DeckId - 1)
            });
            self.declare_name(&entry.key, &entry.origin, "deck", meaning);
        }
    }

    fn deck(&mut self, entry: &Entry) -> Checked<Deck> {
        self.scope = Scope::only_params("the number of a card");
        let faces = self.sorts_of_card(entry)?;
        let earlier: usize = self.rules.decks.iter().map(|deck| deck.cards.len()).sum();
        let what = "different cards in all decks";
        self.check_limit(&entry.origin, what, earlier + faces.len(), limits::CARDS)?;
        let total = (faces.iter()).try_fold(0_i32, |sum, (_, copies)| sum.checked_add(*copies));
        if total.is_none_or(|total| total == 0) {
            let message = format!("a deck has from 1 to {} cards", i32::MAX);
            return self.refuse(entry.origin.problem(message));
        }
        let numbers = Vec::from_iter(faces.iter().filter_map(|(face, _)| face.parse().ok()));
        let (values, words) = match numbers.len() {
            0 => (
                (0..faces.len() as i32).collect(),
                faces.iter().map(|(f, _)| f.clone()).collect(),
            ),
            all if all == faces.len() => (numbers, Vec::new()),
            _ => {
                let problem = entry
                    .origin
                    .problem("a deck's cards are all numbers, or all words");
                let help = "a word's value is its place from 0, so a list can give each a number";
                return self.reporter.fail(problem.help(help));
            }
        };
        let cards = faces.iter().zip(values);
        let cards = cards.map(|((face, copies), value)| Card {
            value,
            copies: *copies,
            counter: self.count_cards(entry, face, *copies),
        });
        let cards = cards.collect();
        Ok(Deck { cards, words })
    }

    /// What each sort of card shows, and how many there are of it.
    fn sorts_of_card(&mut self, deck: &Entry) -> Checked<Vec<(String, i32)>> {
        if deck.node.is_table() {
            return collect_all(deck.node.entries().iter().map(|card| {
                let copies = self.setting(&format!("{}.{}", deck.key, card.key), &card.node);
                match self.constant_at(&copies)? {
                    ..0 => {
                        self.refuse(copies.origin.problem("a number of cards cannot be below 0"))
                    }
                    copies => Ok((card.key.clone(), copies)),
                }
            }));
        }
        let values = deck.node.items().iter().map(|card| self.constant_at(card));
        let mut values = collect_all(values)?;
        values.sort_unstable();
        let alike = values.chunk_by(|a, b| a == b);
        Ok(alike
            .map(|run| (run[0].to_string(), run.len() as i32))
            .collect())
    }

    /// Adds the counter of how many such cards are left.
    fn count_cards(&mut self, deck: &Entry, face: &str, copies: i32) -> u16 {
        self.rules.counters.push(Counter {
            name: format!("{}.{face}", deck.key),
            variable: Variable {
                start: Number::Const(copies),
                range: Range {
                    min: 0,
                    max: copies,
                },
                words: Vec::new(),
            },
            shown: None,
            source: self.source(format!("the deck `{}`", deck.key), &deck.origin),
        });
        self.rules.counters.len() as u16 - 1
    }

    pub fn deck_named(&mut self, name: &str, origin: &Origin) -> Checked<DeckId> {
        match self.meaning(name) {
            Some(Meaning::Deck(deck)) => Ok(deck),
            _ => self.not_named(name, origin, &["deck"]),
        }
    }

    /// The deck that `term` is the name of, if it is one.
    pub fn as_deck(&mut self, term: Term<'_>) -> Option<DeckId> {
        match &term.expr.form {
            Form::Name(name) if self.scope.only_params_in.is_none() => match self.meaning(name)? {
                Meaning::Deck(deck) => Some(deck),
                _ => None,
            },
            _ => None,
        }
    }

    /// A draw changes its deck, which no expression can. So each that `term` is sure to make
    /// becomes an effect before it, and leaves its card in a local.
    pub fn draw_first(&mut self, term: Term<'_>, effects: &mut Vec<Effect>) -> Checked<()> {
        let form = &term.expr.form;
        let sure = match form {
            Form::Call(name, arguments) if name.text == "draw" => {
                if let [deck] = &arguments[..]
                    && let Form::Name(name) = &deck.form
                {
                    let deck = self.deck_named(name, &term.to(deck).origin())?;
                    let local = self.next_local(&term.origin())?;
                    let sort = LocalSort::Number(Some(Words::Deck(deck)));
                    self.scope.locals.push((String::new(), sort));
                    self.scope.draws.push((term.origin(), local));
                    effects.push(Effect::Draw(local, deck));
                }
                return Ok(());
            }
            Form::Call(name, all) if ["min", "max", "abs", "mod"].contains(&&*name.text) => all,
            Form::Call(..) | Form::Binary(Infix::And | Infix::Or | Infix::Where, _) => &[][..],
            _ => form.operands(),
        };
        (sure.iter()).try_for_each(|operand| self.draw_first(term.to(operand), effects))
    }

    /// The card of a `draw` that [`Self::draw_first`] has made.
    pub fn drawn_card(&self, call: Term<'_>) -> Checked<Value> {
        let origin = call.origin();
        if let Some(&(_, local)) = self.scope.draws.iter().find(|(at, _)| *at == origin) {
            return self.local_value(local);
        }
        let problem = origin.problem("`draw` changes its deck, so it cannot stand here");
        let help = "draw in an effect of its own, as in \"let card = draw(deck)\"; \
            random(deck) gives a card and leaves it there";
        self.reporter.fail(problem.help(help))
    }
}
