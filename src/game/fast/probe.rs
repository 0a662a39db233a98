//! A stand-in for a creature, which finds out what a movement does on the empty map.

use std::cell::Cell;

use crate::game::rules::Move;
use crate::grid::{Direction, Heading, Layout, Spot, Ways};
use crate::movement::{Bearing, Movement, Mover, UsesMovement};
use crate::quest::model::Map;

/// One question put to a movement, and what it turned out to depend on.
pub(super) struct Probe<'a> {
    map: &'a Map,
    order: &'a Move,
    from: Spot,
    /// The answer to the first draw.
    pick: usize,
    pub leg: u8,
    /// What the first draw picked among, if there was one.
    pub picks: Option<usize>,
    /// Whether it wanted a second draw, or to know more than the map tells.
    is_unsure: bool,
    /// The open square that it asked about. A creature there could change its mind.
    asked: Cell<Option<Spot>>,
    asked_twice: Cell<bool>,
}

impl<'a> Probe<'a> {
    pub fn new(map: &'a Map, order: &'a Move, from: Spot, leg: u8, pick: usize) -> Self {
        Self {
            map,
            order,
            from,
            pick,
            leg,
            picks: None,
            is_unsure: false,
            asked: Cell::new(None),
            asked_twice: Cell::new(false),
        }
    }

    /// Where the move ends, if only a creature on that very square could make it end elsewhere.
    pub fn landing(&mut self) -> Option<Spot> {
        let to = self.order.movement.hand_to(&mut *self).unwrap_or(self.from);
        let asked_elsewhere = self.asked_twice.get() || self.asked.get().is_some_and(|s| s != to);
        (!self.is_unsure && !asked_elsewhere).then_some(to)
    }

    fn give_up<T>(&mut self) -> Option<T> {
        self.is_unsure = true;
        None
    }
}

impl UsesMovement for &mut Probe<'_> {
    type Output = Option<Spot>;

    fn with(self, movement: &impl Movement) -> Option<Spot> {
        movement.next(self)
    }
}

impl Mover for Probe<'_> {
    fn layout(&self) -> &Layout {
        &self.map.layout
    }

    fn spot(&self) -> Spot {
        self.from
    }

    /// No move that is probed depends on it.
    fn facing(&self) -> Direction {
        Direction::North
    }

    fn leg(&mut self) -> &mut u8 {
        &mut self.leg
    }

    fn can_enter(&self, spot: Spot) -> bool {
        let (map, terrain) = (self.map, &self.map.terrain);
        let is_open = !map.blocks(terrain[spot])
            && self
                .order
                .bounds
                .is_none_or(|bounds| bounds.allow(map, terrain, spot));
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

    fn can_cross_to(&self, spot: Spot) -> bool {
        let map = self.map;
        (map.layout).lets_step(self.from, spot, |corner| map.blocks(map.terrain[corner]))
    }

    fn offset(&mut self) -> Option<(i32, i32)> {
        self.give_up()
    }

    fn pick(&mut self, count: usize) -> usize {
        self.is_unsure |= self.picks.replace(count).is_some() || self.pick >= count;
        self.pick.min(count - 1)
    }

    fn pick_weighted(&mut self, _: &[u64]) -> usize {
        self.give_up().unwrap_or_default()
    }

    /// Only a move with a target has ties, and none of those is probed.
    fn draws_ties(&self) -> bool {
        false
    }

    /// Sampled chance first tries a square blindly, and draws again only if that one is closed.
    fn pick_open_step(&mut self, bearings: &[Bearing]) -> Option<Spot> {
        let bearing = bearings[self.pick(bearings.len())];
        self.open_along(bearing).or_else(|| self.give_up())
    }

    fn pick_target_square(&mut self) -> Option<Spot> {
        self.give_up()
    }

    fn nearest_target(&mut self) -> Option<Spot> {
        self.give_up()
    }

    fn ways(&mut self, _: Heading) -> Ways {
        self.give_up().unwrap_or_default()
    }
}
