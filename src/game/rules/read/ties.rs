//! Draws among creatures or squares that are as good as each other.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Group, Place, Point};
use crate::game::rules::context::Step;
use crate::grid::Spot;
use crate::quest::model::{NOBODY, Slot};

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Takes so many off the scratch stack, and gives 0.
    #[inline(always)]
    pub(super) fn forget(&mut self, count: i32) -> i32 {
        let slots = &mut self.context.scratch.slots;
        slots.truncate(slots.len() - count as usize);
        0
    }

    #[inline(never)]
    pub(super) fn any_nearest_member(&mut self, from: Point, group: &Group) -> Step<Slot> {
        let (centre, subject) = self.locate(from);
        let nearest = self.nearest_member(from, group)?;
        if nearest == NOBODY {
            return Ok(NOBODY);
        }
        let (layout, slots) = (&self.program.layout, &mut self.context.scratch.slots);
        let (start, distance) = (
            slots.len(),
            layout.distance(centre, self.board.world.roster[nearest].spot),
        );
        let looks = self
            .board
            .add_ring(layout, (centre, group.kinds), distance, slots);
        let mut end = start;
        for index in start..slots.len() {
            let slot = self.context.scratch.slots[index];
            if slot != subject && self.passes(group, slot) {
                self.context.scratch.slots[end] = slot;
                end += 1;
            }
        }
        self.end_search(looks)?;
        let index = start + self.pick("creature", end - start);
        let slot = self.context.scratch.slots[index];
        self.context.scratch.slots.truncate(start);
        Ok(slot)
    }

    #[inline(never)]
    pub(in crate::game::rules) fn any_nearest_square(
        &mut self,
        point: Point,
        place: &Place,
    ) -> Step<Spot> {
        let (from, subject) = self.locate(point);
        match place {
            Place::Point(start, point) => self.find(*start, *point),
            _ if !from.is_somewhere() => Ok(Spot::NOWHERE),
            Place::Group(group) => {
                Ok(self.world().roster[self.any_nearest_member(point, group)?].spot)
            }
            _ => self.with_squares(place, subject, |this, spots| {
                this.context.spend(3 * spots.all.len() as u64)?;
                let layout = &this.program.layout;
                let distance = |spot: &&Spot| layout.distance(from, **spot);
                let least = spots.all.iter().map(|spot| distance(&spot)).min();
                let mut nearest = spots
                    .all
                    .iter()
                    .filter(|spot| Some(distance(spot)) == least);
                let index = this.pick("square", nearest.clone().count().max(1));
                Ok(nearest.nth(index).copied().unwrap_or(Spot::NOWHERE))
            })?,
        }
    }
}
