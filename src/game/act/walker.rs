//! Moves a creature, showing its movement just what that may know.

use std::mem::replace;

use super::Engine;
use crate::game::chance::Chance;
use crate::game::crowd::Cell;
use crate::game::event::{Event, Observer};
use crate::game::read::Reader;
use crate::game::roster::Creature;
use crate::game::world::World;
use crate::grid::{Direction, Layout, Routes, Spot};
use crate::movement::{Bearing, Mover};
use crate::quest::model::{Bounds, KindId, Map, Move, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(never)]
    pub(super) fn make_move(&mut self, order: &Move) {
        let slot = self.reader().who(&order.who);
        let creature = self.world.roster[slot];
        if !creature.alive {
            return;
        }
        let (from, habits) = (creature.spot, &self.program.habits[creature.kind]);
        let reader = self.reader();
        let mut walker = Walker {
            way: Way {
                map: &reader.rules.map,
                world: reader.world,
                obstacles: habits.obstacles_to(order),
                bounds: &order.bounds,
            },
            reader,
            order,
            slot,
            spot: from,
            leg: creature.leg,
        };
        let next = order.movement.next(&mut walker);
        self.world.roster[slot].leg = walker.leg;
        if let Some(to) = next {
            self.arrive_in_script(slot, to, habits.is_watched);
        }
    }

    /// Ends a move that a script has made, and runs the rules that it sets off.
    #[inline(always)]
    pub(super) fn arrive_in_script(&mut self, slot: Slot, to: Spot, is_watched: bool) {
        let Creature { kind, spot, .. } = self.world.roster[slot];
        if to == spot || self.context.halted {
            return;
        }
        let company = self.put(slot, to, is_watched);
        if company != Cell::EMPTY || !self.program.reactions.arrivals[kind].enter.is_empty() {
            self.interrupt_for_arrival(slot, kind, to, company);
        }
    }

    #[inline(never)]
    fn interrupt_for_arrival(&mut self, slot: Slot, kind: KindId, to: Spot, company: Cell) {
        let outer = self.context.frame.save();
        self.on_arrival(slot, kind, to, company);
        self.context.frame.restore(&outer);
    }

    /// Puts a creature on another square, and counts those there whom it may meet. The move
    /// `is_watched` if an ending may depend on it.
    #[inline(always)]
    pub(super) fn put(&mut self, slot: Slot, to: Spot, is_watched: bool) -> Cell {
        let World {
            roster,
            cells,
            endings,
            ..
        } = &mut self.world;
        let (creature, tracker) = roster.track(slot);
        let habits = &self.program.habits[creature.kind];
        let (from, company) = (
            replace(&mut creature.spot, to),
            cells.at(to).only(habits.company),
        );
        cells.add(to, habits.presence);
        cells.remove(from, habits.presence);
        tracker.follow(to);
        endings.note_move(is_watched);
        self.report(|reader| Event::Moved {
            who: reader.identity(slot),
            from: reader.rules.map.layout.square(from),
            to: reader.rules.map.layout.square(to),
        });
        company
    }
}

/// Which squares one move may enter.
#[derive(Clone, Copy)]
struct Way<'r> {
    map: &'r Map,
    world: &'r World,
    obstacles: Cell,
    bounds: &'r Bounds,
}

impl Way<'_> {
    #[inline(always)]
    fn is_open(&self, spot: Spot) -> bool {
        !self.world.cells.at(spot).has(self.obstacles)
            && self
                .bounds
                .allow(self.map, &self.world.ground.terrain, spot)
    }
}

/// A creature in the middle of one move.
struct Walker<'r, C, O> {
    reader: Reader<'r, C, O>,
    way: Way<'r>,
    order: &'r Move,
    slot: Slot,
    spot: Spot,
    leg: u8,
}

impl<C: Chance, O: Observer> Mover for Walker<'_, C, O> {
    #[inline]
    fn layout(&self) -> &Layout {
        &self.way.map.layout
    }

    #[inline]
    fn spot(&self) -> Spot {
        self.spot
    }

    #[inline]
    fn facing(&self) -> Direction {
        self.reader.context.frame.facing
    }

    #[inline]
    fn leg(&mut self) -> &mut u8 {
        &mut self.leg
    }

    #[inline]
    fn can_enter(&self, spot: Spot) -> bool {
        self.way.is_open(spot)
    }

    #[inline]
    fn pick(&mut self, count: usize) -> usize {
        self.reader.pick("direction", count)
    }

    #[inline]
    fn pick_open_step(&mut self, bearings: &[Bearing]) -> Option<Spot> {
        let (way, from, facing) = (self.way, self.spot, self.facing());
        let step = |index: usize| bearings[index].step(&way.map.layout, from, facing);
        self.reader
            .pick_square(bearings.len(), step, |spot| way.is_open(spot))
    }

    #[inline]
    fn pick_target_square(&mut self) -> Option<Spot> {
        let (way, own, target) = (self.way, self.spot, self.order.target.as_ref()?);
        self.reader.with_spots(target, self.slot, |reader, spots| {
            reader.pick_spot(spots, |spot| spot == own || way.is_open(spot))
        })
    }

    #[inline]
    fn nearest_target(&mut self) -> Option<Spot> {
        let target = self.order.target.as_ref()?;
        Some(self.reader.nearest_square(self.spot, self.slot, target)).filter(|s| s.is_somewhere())
    }

    fn choose_by_route(
        &mut self,
        choose: impl FnOnce(&Routes, &[Spot]) -> Option<Spot>,
    ) -> Option<Spot> {
        let (mut open, mut count) = ([Spot::NOWHERE; 8], 0);
        for spot in self.way.map.layout.neighbours(self.spot) {
            open[count] = spot;
            count += usize::from(self.way.is_open(spot));
        }
        let (target, bounds) = (self.order.target.as_ref()?, self.order.bounds);
        let choose = |routes: &Routes| choose(routes, &open[..count]);
        self.reader.with_routes(target, self.slot, bounds, choose)
    }
}
