//! Moves creatures, and keeps the locator in step.

use std::ops::Range;

use super::{Creature, Locator, Roster};
use crate::grid::Spot;
use crate::quest::model::Slot;

/// Must be told where one creature has gone.
pub(in crate::game) struct Tracker<'r> {
    locator: &'r mut Option<Box<Locator>>,
    slot: Slot,
}

impl Tracker<'_> {
    #[inline(always)]
    pub fn follow(self, to: Spot) {
        if let Some(locator) = self.locator {
            locator.relocate(self.slot, to);
        }
    }
}

impl Roster {
    /// A creature to move.
    #[inline(always)]
    pub(in crate::game) fn track(&mut self, slot: Slot) -> (&mut Creature, Tracker<'_>) {
        let (creature, locator) = (&mut self.creatures[slot as usize], &mut self.locator);
        (creature, Tracker { locator, slot })
    }

    /// Asks for the memory that this creature's turn may need.
    #[inline(always)]
    pub(in crate::game) fn prefetch(&self, slot: Slot) {
        self.stats.prefetch(slot);
        if let Some(locator) = &self.locator {
            locator.prefetch(self[slot].spot);
        }
    }

    /// Those at these places in the order, to move at will, unless the roster is jumbled.
    #[inline(always)]
    pub(in crate::game) fn line(&mut self, places: Range<usize>) -> Option<&mut [Creature]> {
        match self.is_jumbled {
            true => None,
            false => Some(&mut self.creatures[1..][places]),
        }
    }
}
