//! Lists, weights and decks.

use tinyvec::TinyVec;

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::fault::Cause;
use crate::game::rules::code::{Expression, Register};
use crate::game::rules::context::Step;
use crate::quest::model::{Card, DeckId};

type Weights = TinyVec<[u64; 16]>;

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    #[inline(never)]
    pub(super) fn item(&mut self, place: Register, list: &[Expression]) -> Step<i32> {
        let (place, last) = (self.context.registers[place], list.len() - 1);
        match usize::try_from(place).ok().and_then(|at| list.get(at)) {
            Some(&entry) => self.evaluate(entry),
            None => Err(self.context.fail(Cause::NoEntry { place, last })),
        }
    }

    /// The place of one of `weights`, or -1 if none is above 0.
    #[inline(never)]
    pub(super) fn pick_by_weight(&mut self, weights: &[Expression]) -> Step<i32> {
        let weights = weights
            .iter()
            .map(|&weight| Ok(self.evaluate(weight)?.max(0) as u64));
        let weights: Weights = weights.collect::<Step<_>>()?;
        Ok(match weights.iter().any(|&weight| weight > 0) {
            true => self.pick_weighted("entry", &weights) as i32,
            false => -1,
        })
    }

    #[inline(never)]
    pub(in crate::game::rules) fn cards_left(&mut self, deck: DeckId) -> i32 {
        let (cards, counters) = (
            &self.rules().decks[usize::from(deck)].cards,
            &self.world().counters,
        );
        self.context.count(cards.len() as u64);
        cards
            .iter()
            .map(|card| counters[usize::from(card.counter)])
            .sum()
    }

    /// One of the cards that are left in a deck, or of them all if none is.
    #[inline(never)]
    pub(in crate::game::rules) fn pick_card(&mut self, deck: DeckId) -> Card {
        let (cards, counters) = (
            &self.rules().decks[usize::from(deck)].cards,
            &self.world().counters,
        );
        let is_empty = self.cards_left(deck) == 0;
        let left = |card: &Card| match is_empty {
            true => card.copies as u64,
            false => counters[usize::from(card.counter)] as u64,
        };
        cards[self.pick_weighted("card", &cards.iter().map(left).collect::<Weights>())]
    }
}
