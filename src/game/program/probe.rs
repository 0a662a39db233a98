//! A stand-in for a creature, which finds out what a movement does on an empty board.

use std::cell::Cell;

use crate::grid::{Direction, Layout, Routes, Spot};
use crate::movement::{Bearing, Mover};
use crate::quest::model::{Map, Move};

/// One question put to a movement, and what it turned out to depend on.
pub(super) struct Probe<'a> {
    map: &'a Map,
    order: &'a Move,
    from: Spot,
    facing: Direction,
    /// The answer to the first draw.
    pick: usize,
    pub leg: u8,
    /// What the first draw picked among, if there was one.
    pub picks: Option<usize>,
    /// Whether it wanted a second draw, or to know more than the map tells.
    pub is_unsure: bool,
    /// Whether the square that it drew is closed on the map, so that it would draw again.
    pub draws_again: bool,
    /// The open square that it asked about. A creature there could change its mind.
    asked: Cell<Option<Spot>>,
    asked_twice: Cell<bool>,
}

impl<'a> Probe<'a> {
    pub fn new(map: &'a Map, order: &'a Move, from: Spot, facing: Direction, pick: usize) -> Self {
        Self {
            map,
            order,
            from,
            facing,
            pick,
            leg: 0,
            picks: None,
            is_unsure: false,
            draws_again: false,
            asked: Cell::new(None),
            asked_twice: Cell::new(false),
        }
    }

    /// Where the move ends, if only a creature on that very square could make it end elsewhere.
    pub fn landing(&mut self) -> Option<Spot> {
        let to = self.order.movement.next(self).unwrap_or(self.from);
        let asked_elsewhere = self.asked_twice.get() || self.asked.get().is_some_and(|s| s != to);
        (!self.is_unsure && !asked_elsewhere).then_some(to)
    }

    fn give_up(&mut self) -> Option<Spot> {
        self.is_unsure = true;
        None
    }

    /// Sampled chance first tries a square blindly, and draws again only if that one is closed.
    fn first_try(&mut self, spot: Spot) -> Option<Spot> {
        if spot == self.from || self.can_enter(spot) {
            Some(spot)
        } else {
            self.draws_again = !self.is_unsure;
            self.give_up()
        }
    }

    fn fixed_target(&self) -> Option<&'a [Spot]> {
        self.map.fixed_squares(self.order.target.as_ref()?)
    }
}

impl Mover for Probe<'_> {
    fn layout(&self) -> &Layout {
        &self.map.layout
    }

    fn spot(&self) -> Spot {
        self.from
    }

    fn facing(&self) -> Direction {
        self.facing
    }

    fn leg(&mut self) -> &mut u8 {
        &mut self.leg
    }

    fn can_enter(&self, spot: Spot) -> bool {
        let terrain = &self.map.terrain;
        let is_open =
            !self.map.blocks(terrain[spot]) && self.order.bounds.allow(self.map, terrain, spot);
        if is_open
            && self
                .asked
                .replace(Some(spot))
                .is_some_and(|earlier| earlier != spot)
        {
            self.asked_twice.set(true);
        }
        is_open
    }

    fn pick(&mut self, count: usize) -> usize {
        self.is_unsure |= self.picks.replace(count).is_some() || self.pick >= count;
        self.pick.min(count - 1)
    }

    fn pick_open_step(&mut self, bearings: &[Bearing]) -> Option<Spot> {
        let bearing = bearings[self.pick(bearings.len())];
        self.first_try(self.along(bearing))
    }

    fn pick_target_square(&mut self) -> Option<Spot> {
        let Some(squares) = self.fixed_target().filter(|squares| !squares.is_empty()) else {
            return self.give_up();
        };
        let spot = squares[self.pick(squares.len())];
        self.first_try(spot)
    }

    fn nearest_target(&mut self) -> Option<Spot> {
        self.give_up()
    }

    fn choose_by_route(
        &mut self,
        _: impl FnOnce(&Routes, &[Spot]) -> Option<Spot>,
    ) -> Option<Spot> {
        self.give_up()
    }
}
