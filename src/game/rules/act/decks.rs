//! Takes cards out of a deck, and puts them back.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::Register;
use crate::game::rules::context::Step;
use crate::quest::model::DeckId;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(never)]
    pub(super) fn draw(&mut self, to: Register, deck: DeckId) -> Step {
        if self.reader().cards_left(deck) == 0 {
            self.shuffle(deck)?;
        }
        let card = self.reader().pick_card(deck);
        self.board.world.counters[usize::from(card.counter)] -= 1;
        self.context.registers[to] = card.value;
        self.note_change(self.program.endings_read.counters.contains(&card.counter));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn shuffle(&mut self, deck: DeckId) -> Step {
        let cards = &self.rules.decks[usize::from(deck)].cards;
        for card in cards {
            self.board.world.counters[usize::from(card.counter)] = card.copies;
        }
        self.note_change(
            self.program
                .endings_read
                .counters
                .contains(&cards[0].counter),
        );
        self.context.spend(cards.len() as u64)
    }
}
