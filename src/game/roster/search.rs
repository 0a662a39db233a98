//! Searches among the creatures: by looking at each, or through the locator once there is a crowd.

use std::ops::RangeInclusive;

use prefetch_index::prefetch_index;

use super::{CROWD, Locator, Roster};
use crate::grid::{Layout, Spot};
use crate::quest::model::{KindSet, NOBODY, Slot};

impl Roster {
    #[inline]
    fn members(&self, kinds: KindSet) -> impl Iterator<Item = Slot> {
        self.living()
            .filter(move |&slot| kinds.has(self[slot].kind))
    }

    /// Adds the living of `kinds`, in order.
    #[inline]
    pub fn add_members(&self, kinds: KindSet, members: &mut Vec<Slot>) {
        let population = self.population(kinds) as usize;
        let are_few = |_: &&Locator| population * CROWD < self.order.len();
        let Some(locator) = self.locator.as_deref().filter(are_few) else {
            return members.extend(self.members(kinds).take(population));
        };
        let start = members.len();
        locator.visit_all(kinds, |slot| members.push(slot));
        members[start..].sort_unstable_by_key(|&slot| self[slot].rank);
    }

    /// Adds the living of `kinds` that stand on `spot`, in order.
    #[inline]
    pub fn add_occupants(&self, spot: Spot, kinds: KindSet, occupants: &mut Vec<Slot>) {
        let is_there = |&slot: &Slot| self[slot].spot == spot;
        let Some(locator) = &self.locator else {
            for &slot in &self.order {
                if is_there(&slot) && self[slot].alive && kinds.has(self[slot].kind) {
                    occupants.push(slot);
                }
            }
            return;
        };
        let start = occupants.len();
        occupants.extend(locator.on(spot, kinds));
        occupants[start..].sort_unstable_by_key(|&slot| self[slot].rank);
    }

    /// Any one of the living of `kinds` that stands on `spot`, besides `newcomer`.
    #[inline(always)]
    pub fn any_occupant(&self, spot: Spot, kinds: KindSet, newcomer: Slot) -> Option<Slot> {
        if let Some(locator) = &self.locator {
            return locator.on(spot, kinds).find(|&slot| slot != newcomer);
        }
        for (slot, other) in self.creatures.iter().enumerate() {
            if other.spot == spot
                && other.alive
                && kinds.has(other.kind)
                && slot as Slot != newcomer
            {
                return Some(slot as Slot);
            }
        }
        None
    }

    /// Whether any of `kinds` stands beside the creature in `slot`.
    #[inline(never)]
    pub fn is_beside_any(&self, layout: &Layout, slot: Slot, kinds: KindSet) -> bool {
        let spot = self[slot].spot;
        if self.locator.is_some() {
            return self.nearest(layout, spot, kinds, 1..=1, |_| true) != NOBODY;
        }
        self.members(kinds)
            .any(|other| layout.are_beside(spot, self[other].spot))
    }

    /// The nearest of `kinds` that `accept` passes, among those at a distance within `reach`.
    /// Of equals it is the earliest in the order.
    #[inline]
    pub fn nearest(
        &self,
        layout: &Layout,
        from: Spot,
        kinds: KindSet,
        reach: RangeInclusive<i32>,
        mut accept: impl FnMut(Slot) -> bool,
    ) -> Slot {
        let (least, most) = reach.into_inner();
        let (mut nearest, mut to_beat) = (NOBODY, most);
        let mut consider = |slot: Slot, distance: i32| {
            let wins_tie = || nearest == NOBODY || self[slot].rank < self[nearest].rank;
            let is_nearer = distance < to_beat || (distance == to_beat && wins_tie());
            if is_nearer && distance >= least && accept(slot) {
                // A tie needs its rank, and whoever asked will need the rest.
                prefetch_index(&self.creatures, slot as usize);
                (nearest, to_beat) = (slot, distance);
            }
            to_beat
        };
        match &self.locator {
            Some(locator) if from.is_somewhere() => locator.search(from, kinds, most, consider),
            _ => (self.members(kinds))
                .for_each(|slot| _ = consider(slot, layout.distance(from, self[slot].spot))),
        }
        nearest
    }
}
