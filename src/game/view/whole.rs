//! All of a game, as it stands.

use super::creatures::{Creature, Stat};
use crate::game::ending::Ending;
use crate::game::event::Identity;
use crate::game::play::Game;
use crate::grid::Square;
use crate::quest::model::{Side, Slot, Verdict};

impl Game {
    /// Whether a creature could stand on `square`, were nobody there.
    pub fn is_open(&self, square: Square) -> bool {
        let map = &self.scenario.rules().map;
        !map.blocks(self.world().ground.terrain[map.layout.spot(square)])
    }

    /// The living creatures, in their order of acting.
    pub fn creatures(&self) -> Vec<Creature<'_>> {
        self.view(None).creatures()
    }

    /// The quest's counters.
    pub fn counters(&self) -> Vec<Stat<'_>> {
        self.view(None).counters()
    }

    /// The side that has won, if one has. The opponent, if there is one, wins when the player loses.
    pub fn winner(&self) -> Option<Side> {
        match self.ending()?.verdict {
            Verdict::Win => Some(Side::Player),
            Verdict::Loss => self
                .scenario
                .quest()
                .has_opponent()
                .then_some(Side::Opponent),
            Verdict::Draw => None,
        }
    }

    /// How the game ended, once it has.
    pub fn ending(&self) -> Option<Ending<'_>> {
        Some(Ending::new(self.scenario.rules(), self.world().ending?))
    }

    /// What the quest says of the ending that was reached. It is empty if there is nothing to say.
    pub fn epilogue(&self) -> String {
        let endings = &self.scenario.program.epilogues;
        let message = self.world().ending.and_then(|index| endings.get(index));
        let told = message.and_then(|message| self.look(|reader| reader.text(message)).ok());
        told.unwrap_or_default()
    }

    pub(in crate::game) fn identity(&self, slot: Slot) -> Identity<'_> {
        self.world().identity(self.scenario.rules(), slot)
    }
}
