//! Counts, sums and choices over groups of creatures.

use std::ops::{Range, RangeInclusive};

use super::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::grid::{Layout, Spot};
use crate::quest::model::*;

/// Every distance at which two things on the map can be.
pub(super) const ANY_DISTANCE: RangeInclusive<i32> = 0..=Layout::FAR - 1;

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    #[inline]
    pub(super) fn passes(&mut self, group: &Group, slot: Slot) -> bool {
        let Some(filter) = &group.filter else {
            return true;
        };
        self.context.frame.set(group.it, slot);
        !self.context.halted && self.test(filter)
    }

    /// Puts the members on the scratch stack, in order, and returns where they lie on it.
    /// The caller takes them off again.
    pub fn push_members(&mut self, group: &Group) -> Range<usize> {
        let slots = &mut self.context.scratch.slots;
        let start = slots.len();
        self.world.roster.add_members(group.kinds, slots);
        let candidates = start..slots.len();
        self.context.spend(candidates.len());
        let mut end = start;
        for index in candidates {
            let slot = self.context.scratch.slots[index];
            if self.passes(group, slot) {
                self.context.scratch.slots[end] = slot;
                end += 1;
            }
        }
        self.context.scratch.slots.truncate(end);
        start..end
    }

    /// Calls `visit` for each member in order, with the member as `it`.
    pub(super) fn for_each_member(
        &mut self,
        group: &Group,
        mut visit: impl FnMut(&mut Self, Slot),
    ) {
        let members = self.push_members(group);
        for index in members.clone() {
            let slot = self.context.scratch.slots[index];
            self.context.frame.set(group.it, slot);
            if !self.context.halted {
                visit(self, slot);
            }
        }
        self.context.scratch.slots.truncate(members.start);
    }

    #[inline(never)]
    pub(super) fn count(&mut self, group: &Group) -> i32 {
        if group.filter.is_none() {
            return self.world.roster.population(group.kinds) as i32;
        }
        let mut count = 0;
        self.for_each_member(group, |_, _| count += 1);
        count
    }

    #[inline(never)]
    pub(super) fn sum(&mut self, group: &Group, term: &Number) -> i32 {
        let mut sum = 0;
        self.for_each_member(group, |this, _| {
            let term = this.number(term);
            sum = this.calculate(Operator::Add, sum, term);
        });
        sum
    }

    #[inline(never)]
    pub(super) fn choose_member(&mut self, selection: &Selection, group: &Group) -> Slot {
        match selection {
            Selection::Nearest(from) => {
                let (from, subject) = self.locate(from);
                self.nearest_member(from, subject, group, ANY_DISTANCE)
            }
            Selection::Lowest(score) => self.best_member(group, score, Comparison::LESS),
            Selection::Highest(score) => self.best_member(group, score, Comparison::GREATER),
            Selection::Random => {
                let members = self.push_members(group);
                let mut slot = NOBODY;
                if !members.is_empty() {
                    let index = members.start + self.pick("creature", members.len());
                    slot = self.context.scratch.slots[index];
                }
                self.context.scratch.slots.truncate(members.start);
                slot
            }
        }
    }

    /// Of equals, it is the earliest in the order.
    fn best_member(&mut self, group: &Group, score: &Number, beats: Comparison) -> Slot {
        let (mut best, mut best_score) = (NOBODY, 0);
        self.for_each_member(group, |this, slot| {
            let score = this.number(score);
            if best == NOBODY || beats.holds(score, best_score) {
                (best, best_score) = (slot, score);
            }
        });
        best
    }

    /// The nearest member other than `subject`, at a distance from `from` that is within `reach`.
    #[inline(never)]
    pub(super) fn nearest_member(
        &mut self,
        from: Spot,
        subject: Slot,
        group: &Group,
        reach: RangeInclusive<i32>,
    ) -> Slot {
        let (roster, layout) = (&self.world.roster, &self.rules.map.layout);
        roster.nearest(layout, from, group.kinds, reach, |slot| {
            slot != subject && self.context.spend(1) && self.passes(group, slot)
        })
    }
}
