//! The indexes that a game needs once it has too many creatures to look through.

use super::locator::Locator;
use super::members::Members;
use crate::game::state::Roster;
use crate::quest::model::{Rules, Slot};

/// The living by where they stand, and by their kind.
#[derive(Clone, Debug)]
pub(super) struct Crowd {
    pub locator: Locator,
    pub members: Members,
}

impl Crowd {
    pub fn new(rules: &Rules) -> Self {
        Self {
            locator: Locator::new(&rules.map.layout),
            members: Members::new(rules.kinds.len()),
        }
    }

    /// Enters all the living in an empty crowd.
    pub fn fill(&mut self, roster: &Roster) {
        for slot in roster.living() {
            self.locator
                .insert(slot, roster[slot].kind, roster[slot].spot);
        }
        self.members.refill(roster);
    }

    pub fn empty(&mut self, roster: &Roster) {
        roster
            .living()
            .for_each(|slot| _ = self.locator.remove(slot));
    }

    #[inline(never)]
    pub fn insert(&mut self, roster: &Roster, slot: Slot) {
        self.locator
            .insert(slot, roster[slot].kind, roster[slot].spot);
        self.members.insert(&roster[slot]);
    }

    #[inline(never)]
    pub fn remove(&mut self, roster: &Roster, slot: Slot) {
        self.locator.remove(slot);
        self.members.remove(&roster[slot]);
    }
}
