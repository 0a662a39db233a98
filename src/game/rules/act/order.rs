//! Puts the creatures in the order in which they act in one turn.

use std::mem::take;

use super::engine::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::event::Observer;
use crate::quest::model::{NOBODY, StatId, Ties};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Whether chance may have a part in it.
    pub(super) fn draws_order(&self) -> bool {
        self.rules.order_by.is_some() && self.rules.ties == Ties::Random
    }

    #[inline(always)]
    pub(super) fn put_in_order(&mut self, stat: StatId) {
        let mut has_moved = self.board.sort_by_stat(stat);
        if self.rules.ties == Ties::Random {
            has_moved |= self.shuffle_equals(stat);
        }
        self.note_change(has_moved && self.program.endings_read.order);
    }

    /// Shuffles each run of the living that have the same `stat`, and tells whether anyone moved.
    #[inline(never)]
    fn shuffle_equals(&mut self, stat: StatId) -> bool {
        self.begin_act(Key::TIES);
        self.context.begin_script(NOBODY, NOBODY);
        // No rule is running, so the scratch stack is free to hold the places of the living.
        let (mut places, roster) = (
            take(&mut self.context.scratch.slots),
            &self.board.world.roster,
        );
        places.extend(roster.living().map(|slot| u32::from(roster[slot].place)));
        self.context.count(places.len() as u64);
        let (mut first, mut has_moved) = (0, false);
        for (index, &place) in places.iter().enumerate() {
            let roster = &self.world().roster;
            let value = |place: u32| roster.stats.get(roster.order[place as usize], stat);
            if value(place) != value(places[first]) {
                first = index;
            } else if index > first {
                let other =
                    places[first + self.reader().pick("place among equals", index - first + 1)];
                self.board.world.roster.swap(place as usize, other as usize);
                has_moved |= other != place;
            }
        }
        places.clear();
        self.context.scratch.slots = places;
        self.board.note_new_order();
        has_moved
    }
}
