//! Goes through groups of creatures, and searches them by square.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Group, Label, Point, Register};
use crate::game::rules::context::Step;
use crate::grid::Spot;
use crate::quest::model::{KindSet, NOBODY, Slot};

/// Where a search starts from a creature, that one is left out.
impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Makes the next of `kinds` from the `place` in the order `it`, and moves that place past it.
    #[inline(always)]
    pub(super) fn next_member(
        &mut self,
        kinds: KindSet,
        place: Register,
        it: Register,
    ) -> Step<bool> {
        self.context.spend(0)?;
        let mut next = self.context.registers[place] as usize;
        let Some(member) = self.board.next_member(kinds, &mut next) else {
            return Ok(false);
        };
        (self.context.registers[place], self.context.registers[it]) = (next as i32, member as i32);
        Ok(true)
    }

    /// Puts a creature on the scratch stack, after so many others, and gives their number now.
    #[inline(always)]
    pub(super) fn remember(&mut self, slot: Slot, others: i32) -> i32 {
        self.context.scratch.slots.push(slot);
        others + 1
    }

    /// Takes so many off the scratch stack, and gives one of them at random, or nobody.
    #[inline(never)]
    pub(super) fn pick_remembered(&mut self, count: Register) -> Slot {
        let count = self.context.registers[count];
        let start = self.context.scratch.slots.len() - count as usize;
        let index = (count > 0).then(|| start + self.pick("creature", count as usize));
        let slot = index.map_or(NOBODY, |index| self.context.scratch.slots[index]);
        self.context.scratch.slots.truncate(start);
        slot
    }

    /// Whether one of a group's kinds passes its condition. It does not after a halt.
    #[inline(always)]
    pub(super) fn passes(&mut self, group: &Group, slot: Slot) -> bool {
        self.context.registers[group.it] = slot as i32;
        self.holds(group.filter) == Ok(true)
    }

    #[inline(always)]
    pub(super) fn nearest_member(&mut self, from: Point, group: &Group) -> Step<Slot> {
        match group.filter {
            Label::YES => self.nearest_where(from, group.kinds, |_, _, is_nearer| is_nearer),
            _ => self.nearest_where(from, group.kinds, |this, slot, is_nearer| {
                is_nearer && this.passes(group, slot)
            }),
        }
    }

    #[inline(never)]
    fn nearest_where(
        &mut self,
        from: Point,
        kinds: KindSet,
        accept: impl Fn(&mut Self, Slot, bool) -> bool,
    ) -> Step<Slot> {
        let (board, layout, mut looks) = (self.board, &self.program.layout, 0);
        let (from, subject) = self.locate(from);
        let nearest = board.nearest(layout, (from, kinds), &mut looks, |slot, is_nearer| {
            accept(self, slot, is_nearer & (slot != subject))
        });
        self.end_search(looks).map(|()| nearest)
    }

    /// Whether a member stands on a square, or else beside it.
    #[inline(always)]
    pub(super) fn has_member_near<const BESIDE: bool>(
        &mut self,
        (from, subject): (Spot, Slot),
        group: &Group,
    ) -> Step<bool> {
        let (board, layout, mut looks) = (self.board, &self.program.layout, 0);
        let accept = |slot| slot != subject && self.passes(group, slot);
        let found = board.has_any_near::<BESIDE>(layout, (from, group.kinds), &mut looks, accept);
        self.end_search(looks).map(|()| found)
    }

    #[inline(always)]
    pub(super) fn end_search(&mut self, looks: u64) -> Step {
        self.context.unless_broken_off()?;
        self.context.spend(looks)
    }
}
