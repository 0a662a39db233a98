//! Searches among the creatures: by looking at each, or through the indexes of a crowd.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::board::Board;
use super::crowd::Crowd;
use crate::grid::{Layout, Spot};
use crate::quest::model::{KindSet, NOBODY, Slot};

/// Each search that takes `looks` adds to it how many creatures it looked at.
impl Board {
    /// The living of `kinds`, in order.
    #[inline(always)]
    pub fn members(&self, kinds: KindSet) -> impl Iterator<Item = Slot> {
        let mut place = 0;
        std::iter::from_fn(move || self.next_member(kinds, &mut place))
    }

    /// The first of those from this `place` in the order on. The place moves on past it.
    #[inline(always)]
    pub fn next_member(&self, kinds: KindSet, place: &mut usize) -> Option<Slot> {
        let roster = &self.world.roster;
        loop {
            let slot = *roster.order.get(*place)?;
            *place += 1;
            if roster[slot].is_living_member(kinds) {
                return Some(slot);
            }
            if let Some(crowd) = &self.crowd {
                *place = crowd.members.next_place(kinds, *place)?;
            }
        }
    }

    /// Adds the living of `kinds` that stand on `spot`, in order.
    #[inline]
    pub fn add_occupants(&self, spot: Spot, kinds: KindSet, occupants: &mut Vec<Slot>) {
        let Some(crowd) = &self.crowd else {
            let is_there = |&slot: &Slot| self.world.roster[slot].spot == spot;
            return occupants.extend(self.members(kinds).filter(is_there));
        };
        let start = occupants.len();
        occupants.extend(crowd.locator.on(spot, kinds));
        occupants[start..].sort_unstable_by_key(|&slot| self.world.roster[slot].place);
    }

    /// Adds the living of `kinds` at just this `distance`, in order. It returns how many creatures it
    /// looked at.
    pub fn add_ring(
        &self,
        layout: &Layout,
        (from, kinds): (Spot, KindSet),
        distance: i32,
        ring: &mut Vec<Slot>,
    ) -> u64 {
        let roster = &self.world.roster;
        let Some(crowd) = &self.crowd else {
            let is_in_ring = |&slot: &Slot| layout.distance(from, roster[slot].spot) == distance;
            ring.extend(self.members(kinds).filter(is_in_ring));
            return roster.order.len() as u64;
        };
        let start = ring.len();
        crowd.locator.search(from, kinds, distance, |slot, apart| {
            let place =
                ring[start..].binary_search_by_key(&roster[slot].place, |&s| roster[s].place);
            if let (true, Err(place)) = (apart == distance, place) {
                ring.insert(start + place, slot);
            }
            distance
        })
    }

    /// Any one of the living of `kinds` that stands on `spot`, besides `newcomer`.
    #[inline(always)]
    pub fn any_occupant(&self, spot: Spot, kinds: KindSet, newcomer: Slot) -> Option<Slot> {
        match &self.crowd {
            Some(crowd) => crowd.locator.on(spot, kinds).find(|&slot| slot != newcomer),
            None => (0..)
                .zip(self.world.roster.all())
                .find_map(|(slot, other)| {
                    (other.spot == spot && other.is_living_member(kinds) && slot != newcomer)
                        .then_some(slot)
                }),
        }
    }

    /// Whether any of `kinds` that `accept` passes stands on `from`, or else beside it.
    #[inline(always)]
    pub fn has_any_near<const BESIDE: bool>(
        &self,
        layout: &Layout,
        (from, kinds): (Spot, KindSet),
        looks: &mut u64,
        mut accept: impl FnMut(Slot) -> bool,
    ) -> bool {
        if let Some(crowd) = &self.crowd {
            let reach = BESIDE.into()..=BESIDE.into();
            return self.nearest_in(crowd, (from, kinds), reach, looks, accept) != NOBODY;
        }
        *looks += self.world.roster.order.len() as u64;
        let is_near = |spot| {
            if BESIDE {
                layout.are_beside(from, spot)
            } else {
                from == spot
            }
        };
        (0..).zip(self.world.roster.all()).any(|(slot, creature)| {
            creature.is_living_member(kinds) && is_near(creature.spot) && accept(slot)
        })
    }

    /// The nearest of `kinds` that `accept` passes, or nobody. Of equals it is the earliest in the
    /// order. `accept` is told whether one would be the nearest so far, and must pass no other.
    #[inline(always)]
    pub fn nearest(
        &self,
        layout: &Layout,
        (from, kinds): (Spot, KindSet),
        looks: &mut u64,
        mut accept: impl FnMut(Slot, bool) -> bool,
    ) -> Slot {
        if !from.is_somewhere() {
            return NOBODY;
        }
        if let Some(crowd) = &self.crowd {
            return self.nearest_in(crowd, (from, kinds), 0..=Layout::FAR, looks, |slot| {
                accept(slot, true)
            });
        }
        let (roster, mut least) = (&self.world.roster, u64::MAX);
        *looks += roster.order.len() as u64;
        for (slot, creature) in roster.all().iter().enumerate() {
            if kinds.has(creature.kind) {
                // As one number, the least is found with no branch for a processor to guess.
                let distance = layout.steps_between(from, creature.spot) as u64;
                let rank = distance << 32 | u64::from(creature.place) << 16 | slot as u64;
                let is_nearer = (rank < least) & creature.alive;
                least = select_unpredictable(accept(slot as Slot, is_nearer), rank, least);
            }
        }
        if least == u64::MAX {
            NOBODY
        } else {
            least as u16 as Slot
        }
    }

    #[inline(never)]
    fn nearest_in(
        &self,
        crowd: &Crowd,
        (from, kinds): (Spot, KindSet),
        reach: RangeInclusive<i32>,
        looks: &mut u64,
        mut accept: impl FnMut(Slot) -> bool,
    ) -> Slot {
        let (least, most) = reach.into_inner();
        let (mut nearest, mut to_beat) = (NOBODY, most);
        if from.is_somewhere() {
            *looks += crowd.locator.search(from, kinds, most, |slot, distance| {
                let place = |slot| self.world.roster[slot].place;
                let wins_tie = || nearest == NOBODY || place(slot) < place(nearest);
                let is_nearer = distance < to_beat || (distance == to_beat && wins_tie());
                if is_nearer && distance >= least && accept(slot) {
                    // Whoever asked will need the rest of it.
                    self.world.roster.prefetch(slot);
                    (nearest, to_beat) = (slot, distance);
                }
                to_beat
            });
        }
        nearest
    }
}
