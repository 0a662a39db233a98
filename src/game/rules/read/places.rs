//! Questions about places: what is in, beside or nearest them.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Label, Place, Point, Register};
use crate::game::rules::context::Step;
use crate::game::rules::work::Cost;
use crate::game::space::Cell;
use crate::grid::{Spot, Spots};
use crate::quest::model::{Map, NOBODY, Slot, Zone};

/// Where a place is a group, `subject` is the creature that asks, and is left out of it.
impl<C: Chance, O: Observer> Reader<'_, C, O> {
    #[inline(always)]
    pub(super) fn is_free(&self, spot: Spot) -> bool {
        !self.board.cells[spot].has(Cell::obstacles(true))
    }

    #[inline(always)]
    pub(in crate::game::rules) fn is_in_zone(&self, spot: Spot, zone: Zone) -> bool {
        self.world().ground.covers(&self.rules().map, zone, spot)
    }

    /// The square of a place that is one point.
    #[inline(always)]
    pub(in crate::game::rules) fn find(&mut self, start: Label, point: Point) -> Step<Spot> {
        self.look(start).map(|_| self.spot(point))
    }

    #[inline(always)]
    pub(super) fn is_at(&mut self, point: Point, place: &Place) -> Step<bool> {
        let (spot, subject) = self.locate(point);
        let is_deserted =
            matches!(place, Place::Group(_)) && !self.board.cells[spot].has(Cell::CREATURES);
        Ok(spot.is_somewhere() && !is_deserted && self.lend().covers(place, spot, subject)?)
    }

    #[inline(never)]
    fn covers(&mut self, place: &Place, spot: Spot, subject: Slot) -> Step<bool> {
        match place {
            Place::Zone(zone) => Ok(self.is_in_zone(spot, *zone)),
            Place::Group(group) => self.has_member_near::<false>((spot, subject), group),
            Place::Anywhere => Ok(true),
            Place::Where(inner, it, test) => {
                Ok(self.covers(inner, spot, subject)? && self.square_passes(spot, *it, *test)?)
            }
            Place::Point(..) | Place::Around(_) | Place::Between(..) => {
                self.has_square(place, subject, |square| square == spot)
            }
        }
    }

    #[inline(never)]
    pub(super) fn is_beside(&mut self, point: Point, place: &Place) -> Step<bool> {
        let ((spot, subject), layout) = (self.locate(point), &self.program.layout);
        match place {
            Place::Zone(zone) => Ok(spot.is_somewhere()
                && layout
                    .neighbours(spot)
                    .any(|square| self.is_in_zone(square, *zone))),
            Place::Group(group) => self.has_member_near::<true>((spot, subject), group),
            Place::Point(..)
            | Place::Around(_)
            | Place::Between(..)
            | Place::Anywhere
            | Place::Where(..) => {
                self.has_square(place, subject, |square| layout.are_beside(spot, square))
            }
        }
    }

    #[inline(never)]
    fn has_square(
        &mut self,
        place: &Place,
        subject: Slot,
        wanted: impl Fn(Spot) -> bool,
    ) -> Step<bool> {
        self.with_squares(place, subject, |_, spots| {
            spots.all.iter().copied().any(wanted)
        })
    }

    /// Of equals, it is the earliest creature in the order, or the first square in reading order.
    #[inline(never)]
    pub(in crate::game::rules) fn nearest_square(
        &mut self,
        point: Point,
        place: &Place,
    ) -> Step<Spot> {
        let (from, subject) = self.locate(point);
        match place {
            Place::Point(start, point) => self.find(*start, *point),
            _ if !from.is_somewhere() => Ok(Spot::NOWHERE),
            Place::Group(group) => Ok(self.world().roster[self.nearest_member(point, group)?].spot),
            Place::Zone(_)
            | Place::Around(_)
            | Place::Between(..)
            | Place::Anywhere
            | Place::Where(..) => self.with_squares(place, subject, |this, spots| {
                this.context.spend(spots.all.len() as u64)?;
                let distance = |&spot: &Spot| this.program.layout.distance(from, spot);
                Ok(spots
                    .all
                    .iter()
                    .copied()
                    .min_by_key(distance)
                    .unwrap_or(Spot::NOWHERE))
            })?,
        }
    }

    #[inline(never)]
    pub(super) fn count_squares(&mut self, place: &Place) -> Step<i32> {
        self.with_squares(place, NOBODY, |_, spots| spots.all.len() as i32)
    }

    #[inline(never)]
    pub(super) fn random_square(&mut self, place: &Place) -> Step<Spot> {
        self.with_squares(place, NOBODY, |this, spots| {
            this.pick_spot(spots, |_| true).unwrap_or(Spot::NOWHERE)
        })
    }

    /// Puts a place's squares on the scratch stack, and gives their number.
    #[inline(never)]
    pub(super) fn remember_squares(&mut self, place: &Place) -> Step<i32> {
        self.with_squares(place, NOBODY, |this, Spots { all, .. }| {
            this.context.count(all.len() as u64);
            this.context
                .scratch
                .slots
                .extend(all.iter().map(|spot| spot.0));
            all.len() as i32
        })
    }

    fn square_passes(&mut self, spot: Spot, it: Register, test: Label) -> Step<bool> {
        self.context.spend(1)?;
        self.context.registers[it] = spot.0 as i32;
        self.holds(test)
    }

    /// Calls `look` with a place's squares: each once, in reading order.
    #[inline(always)]
    pub(in crate::game::rules) fn with_squares<T>(
        &mut self,
        place: &Place,
        subject: Slot,
        look: impl FnOnce(&mut Self, Spots<'_>) -> T,
    ) -> Step<T> {
        match *place {
            Place::Zone(zone) if self.world().ground.is_as_mapped(zone) => {
                Ok(look(self, self.rules().map.squares(zone).spots()))
            }
            Place::Point(start, point) => match self.find(start, point)? {
                Spot::NOWHERE => Ok(look(self, [][..].into())),
                only => Ok(look(self, [only][..].into())),
            },
            _ => {
                let listed = self.lend().list_squares(place, subject)?;
                let seen = look(self, listed[..].into());
                self.context.scratch.spare_squares.push(listed);
                Ok(seen)
            }
        }
    }

    /// A place's squares in a buffer, which should go back to the spare ones.
    #[inline(never)]
    pub(in crate::game::rules) fn list_squares(
        &mut self,
        place: &Place,
        subject: Slot,
    ) -> Step<Vec<Spot>> {
        let (map, world) = (&self.rules().map, self.world());
        let mut squares = self.context.scratch.spare_squares.pop().unwrap_or_default();
        squares.clear();
        match place {
            Place::Point(start, point) => {
                squares.extend(Some(self.find(*start, *point)?).filter(|spot| spot.is_somewhere()))
            }
            Place::Zone(zone) => {
                (self.context).count(world.ground.add_squares(map, *zone, &mut squares) as u64)
            }
            Place::Group(group) => {
                for slot in self.board.members(group.kinds) {
                    if self.passes(group, slot) && slot != subject {
                        squares.push(world.roster[slot].spot);
                    }
                }
                self.end_search(world.roster.population(group.kinds).into())?;
            }
            Place::Between(start, ends) => self.add_between(*start, *ends, &mut squares)?,
            Place::Anywhere => squares.extend(map.layout.spots()),
            Place::Where(inner, it, test) => {
                self.with_squares(inner, subject, |this, spots| {
                    spots.all.iter().try_for_each(|&spot| {
                        let passes = this.square_passes(spot, *it, *test);
                        passes.map(|passes| squares.extend(passes.then_some(spot)))
                    })
                })??
            }
            Place::Around(inner) => {
                self.with_squares(inner, subject, |_, Spots { all, .. }| {
                    let neighbours = all.iter().flat_map(|&spot| map.layout.neighbours(spot));
                    let on_map = neighbours.filter(|&spot| map.terrain[spot] != Map::EDGE);
                    squares.extend(on_map.filter(|spot| all.binary_search(spot).is_err()));
                })?
            }
        }
        self.context.spend(Cost::SQUARE * squares.len() as u64)?;
        squares.sort_unstable();
        squares.dedup();
        Ok(squares)
    }
}
