//! Questions about lines of sight, and about what is ahead.

use std::cell::Cell;

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Label, Place, Point, Register};
use crate::game::rules::context::Step;
use crate::game::rules::work::Cost;
use crate::grid::{Direction, Spot};
use crate::quest::model::{Map, StatId};

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Whether any square of a place is in sight. Of a group, the one who looks is left out.
    #[inline(never)]
    pub(super) fn sees(&mut self, from: Point, place: &Place) -> Step<bool> {
        let (eye, subject) = self.locate(from);
        if !eye.is_somewhere() {
            return Ok(false);
        }
        let (map, terrain, looks) = (
            &self.rules().map,
            &self.world().ground.terrain,
            Cell::new(0),
        );
        let is_opaque = |spot| {
            looks.set(looks.get() + 1);
            map.is_opaque(terrain[spot])
        };
        self.with_squares(place, subject, |this, spots| {
            for &spot in spots.all {
                let is_seen = map.layout.sees(eye, spot, is_opaque);
                this.context.spend(Cost::SQUARE + looks.take())?;
                if is_seen {
                    return Ok(true);
                }
            }
            Ok(false)
        })?
    }

    /// Adds the squares between two points, if both are somewhere.
    pub(super) fn add_between(
        &mut self,
        start: Label,
        ends: [Point; 2],
        to: &mut Vec<Spot>,
    ) -> Step {
        self.look(start)?;
        let [a, b] = ends.map(|end| self.spot(end));
        if a.is_somewhere() && b.is_somewhere() {
            self.program.layout.add_between(a, b, to);
        }
        Ok(())
    }

    /// The direction that a creature's `stat` holds.
    #[inline]
    pub(in crate::game::rules) fn facing(&self, who: Register, stat: StatId) -> Direction {
        let place = self.world().roster.stats.get(self.context.slot(who), stat);
        let facing = self.program.layout.compass().get(place as usize);
        facing.copied().unwrap_or(Direction::North)
    }

    /// The rows and columns from a creature to a square, unless one is nowhere or they are together.
    fn offset(&self, who: Register, target: Point) -> Option<(i32, i32)> {
        let (from, to) = (
            self.world().roster[self.context.slot(who)].spot,
            self.spot(target),
        );
        let are_apart = from.is_somewhere() && to.is_somewhere() && from != to;
        are_apart.then(|| self.program.layout.offset(from, to))
    }

    #[inline(never)]
    pub(super) fn faces(&self, who: Register, stat: StatId, target: Point) -> bool {
        let offset = self.offset(who, target);
        offset.is_some_and(|offset| self.facing(who, stat).has_in_arc(90, offset))
    }

    #[inline(never)]
    pub(super) fn facing_toward(&self, who: Register, stat: StatId, target: Point) -> i32 {
        let layout = &self.program.layout;
        let way = (self.offset(who, target)).and_then(|offset| layout.direction_nearest(offset));
        layout.place_in_compass(way.unwrap_or_else(|| self.facing(who, stat)))
    }

    #[inline(always)]
    pub(super) fn here(&self) -> Spot {
        self.world().roster[self.context.slot(Register::SELF)].spot
    }

    /// One step from `self`, or nowhere if that is off the map.
    #[inline(always)]
    pub(super) fn ahead(&self, way: Direction) -> Spot {
        let (layout, terrain) = (&self.program.layout, &self.world().ground.terrain);
        let ahead = Some(self.here()).filter(|here| here.is_somewhere());
        let ahead = ahead.map(|here| layout.step(here, way));
        (ahead.filter(|&ahead| terrain[ahead] != Map::EDGE)).unwrap_or(Spot::NOWHERE)
    }

    /// Whether the square in the chosen direction is free.
    #[inline(always)]
    pub(super) fn is_free_ahead(&self) -> bool {
        let (here, way) = (self.here(), self.context.aim.facing());
        here.is_somewhere() && self.is_free(self.program.layout.step(here, way))
    }

    /// Whether the square that is faced, or else chosen, is free and has no barrier before it.
    #[inline(never)]
    pub(super) fn is_free_step(&self, facing: Option<StatId>) -> bool {
        let way = facing.map_or(self.context.aim.facing(), |stat| {
            self.facing(Register::SELF, stat)
        });
        let (ahead, layout) = (self.ahead(way), &self.program.layout);
        self.is_free(ahead) && self.board.lets_step(layout, self.here(), ahead)
    }
}
