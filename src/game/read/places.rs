//! Questions about places: what is in, beside or nearest them, and the walks that lead there.

use super::Reader;
use super::groups::ANY_DISTANCE;
use crate::game::chance::Chance;
use crate::game::crowd::Cell;
use crate::game::event::Observer;
use crate::game::route_cache::Goal;
use crate::grid::{Routes, Spot, Spots};
use crate::quest::model::*;

/// Finding a remembered walk takes about as long as this many simple moves.
const ROUTE_EFFORT: u64 = 12;

/// Where a place is a group, `subject` is the creature that asks, and is left out of it.
impl<C: Chance, O: Observer> Reader<'_, C, O> {
    #[inline(always)]
    pub(super) fn is_at(&mut self, point: &Point, place: &Place) -> bool {
        let (spot, subject) = self.locate(point);
        spot.is_somewhere()
            && match place {
                Place::Point(other) => self.point(other) == spot,
                Place::Zone(zone) => self.world.ground.covers(&self.rules.map, *zone, spot),
                Place::Group(group) => self.nearest_member(spot, subject, group, 0..=0) != NOBODY,
                Place::Around(_) => self.has_square(place, subject, |square| square == spot),
            }
    }

    #[inline(always)]
    pub(super) fn is_beside(&mut self, point: &Point, place: &Place) -> bool {
        let (spot, subject) = self.locate(point);
        let layout = &self.rules.map.layout;
        match place {
            Place::Point(other) => layout.are_beside(spot, self.point(other)),
            Place::Zone(zone) => self.is_beside_zone(spot, *zone),
            Place::Group(group) => self.nearest_member(spot, subject, group, 1..=1) != NOBODY,
            Place::Around(_) => self.has_square(place, subject, |s| layout.are_beside(spot, s)),
        }
    }

    #[inline(never)]
    fn is_beside_zone(&self, spot: Spot, zone: Zone) -> bool {
        let (map, ground) = (&self.rules.map, &self.world.ground);
        let mut neighbours = map.layout.neighbours(spot);
        spot.is_somewhere() && neighbours.any(|square| ground.covers(map, zone, square))
    }

    #[inline(never)]
    fn has_square(&mut self, place: &Place, subject: Slot, wanted: impl Fn(Spot) -> bool) -> bool {
        self.with_squares(place, subject, |_, all| all.iter().copied().any(wanted))
    }

    #[inline(never)]
    pub(super) fn distance(&mut self, point: &Point, place: &Place) -> i32 {
        let (from, subject) = self.locate(point);
        let nearest = self.nearest_square(from, subject, place);
        self.rules.map.layout.distance(from, nearest)
    }

    /// Of equals, it is the earliest creature in the order, or the first square in reading order.
    #[inline(never)]
    pub fn nearest_square(&mut self, from: Spot, subject: Slot, place: &Place) -> Spot {
        match place {
            Place::Point(point) => self.point(point),
            _ if !from.is_somewhere() => Spot::NOWHERE,
            Place::Group(group) => {
                self.world.roster[self.nearest_member(from, subject, group, ANY_DISTANCE)].spot
            }
            _ => self.with_squares(place, subject, |this, squares| {
                this.context.spend(squares.len());
                let distance = |&spot: &Spot| this.rules.map.layout.distance(from, spot);
                let nearest = squares.iter().copied().min_by_key(distance);
                nearest.unwrap_or(Spot::NOWHERE)
            }),
        }
    }

    #[inline(never)]
    pub(super) fn count_squares(&mut self, place: &Place) -> i32 {
        match place {
            Place::Zone(Zone::Terrain(terrain)) => self.world.ground.count(*terrain),
            _ => self.with_squares(place, NOBODY, |_, squares| squares.len() as i32),
        }
    }

    /// One of a place's squares that has none of `obstacles`, at random.
    pub(in crate::game) fn pick_open_square(
        &mut self,
        place: &Place,
        obstacles: Cell,
    ) -> Option<Spot> {
        let cells = &self.world.cells;
        self.with_spots(place, NOBODY, |this, spots| {
            this.pick_spot(spots, |spot| !cells.at(spot).has(obstacles))
        })
    }

    /// Calls `look` with a place's squares: each once, in reading order.
    #[inline]
    pub fn with_squares<T>(
        &mut self,
        place: &Place,
        subject: Slot,
        look: impl FnOnce(&mut Self, &[Spot]) -> T,
    ) -> T {
        self.with_spots(place, subject, |this, spots| look(this, spots.all))
    }

    /// The same, in a form to pick from.
    #[inline]
    pub fn with_spots<T>(
        &mut self,
        place: &Place,
        subject: Slot,
        look: impl FnOnce(&mut Self, Spots<'_>) -> T,
    ) -> T {
        let mut listed = None;
        let squares = match place {
            Place::Zone(zone) if self.world.ground.is_as_mapped(*zone) => {
                self.rules.map.squares(*zone).spots()
            }
            Place::Point(Point::Fixed(spot)) if spot.is_somewhere() => {
                std::slice::from_ref(spot).into()
            }
            _ => listed.insert(self.list_squares(place, subject))[..].into(),
        };
        let seen = look(self, squares);
        if let Some(listed) = listed {
            self.context.scratch.spare_squares.push(listed);
        }
        seen
    }

    /// A place's squares in a buffer, which should go back to the spare ones.
    #[inline(never)]
    pub fn list_squares(&mut self, place: &Place, subject: Slot) -> Vec<Spot> {
        let (map, world) = (&self.rules.map, self.world);
        let mut squares = self.context.scratch.spare_squares.pop().unwrap_or_default();
        squares.clear();
        match place {
            Place::Point(point) => squares.push(self.point(point)),
            Place::Zone(Zone::Terrain(id)) => world.ground.add_squares(map, *id, &mut squares),
            Place::Zone(region) => squares.extend_from_slice(map.squares(*region)),
            Place::Group(group) => self.for_each_member(group, |_, slot| {
                squares.extend((slot != subject).then_some(world.roster[slot].spot));
            }),
            Place::Around(inner) => self.with_squares(inner, subject, |_, inner| {
                let neighbours = inner.iter().flat_map(|&spot| map.layout.neighbours(spot));
                squares.extend(neighbours.filter(|spot| inner.binary_search(spot).is_err()));
            }),
        }
        if !self.context.spend(squares.len()) {
            squares.clear();
        }
        squares.retain(|&spot| map.terrain[spot] != Map::EDGE);
        squares.sort_unstable();
        squares.dedup();
        squares
    }

    /// Calls `look` with the walks to a place that keep within `bounds`.
    pub fn with_routes<T>(
        &mut self,
        place: &Place,
        subject: Slot,
        bounds: Bounds,
        look: impl FnOnce(&Routes) -> T,
    ) -> T {
        self.context.scratch.effort += ROUTE_EFFORT;
        let land = (&self.rules.map, &self.world.ground);
        if let Place::Zone(zone) = place {
            return look(
                self.context
                    .scratch
                    .routes
                    .toward_goal(land, Goal::Zone(*zone), bounds),
            );
        }
        self.with_squares(place, subject, |this, squares| {
            let cache = &mut this.context.scratch.routes;
            let (routes, work) = match squares {
                &[only] => (cache.toward_goal(land, Goal::Square(only), bounds), 0),
                _ => cache.toward_squares(land, squares, bounds),
            };
            let seen = look(routes);
            this.context.spend(work);
            seen
        })
    }
}
