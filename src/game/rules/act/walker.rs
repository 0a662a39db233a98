//! Shows a movement just what it may know of the creature that moves.

use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::Move;
use crate::game::rules::read::Reader;
use crate::game::space::{Board, Cell};
use crate::game::state::Creature;
use crate::grid::{Direction, Heading, Layout, Spot, Ways};
use crate::movement::{Bearing, Mover};
use crate::quest::model::{Bounds, Map, Slot, Ties};

/// Which squares one move may enter.
#[derive(Clone, Copy)]
struct Way<'r> {
    map: &'r Map,
    board: &'r Board,
    obstacles: Cell,
    bounds: Option<&'r Bounds>,
}

impl Way<'_> {
    #[inline(always)]
    fn is_open(&self, spot: Spot) -> bool {
        !self.board.cells[spot].has(self.obstacles)
            && (self.bounds)
                .is_none_or(|bounds| bounds.allow(self.map, &self.board.world.ground.terrain, spot))
    }
}

/// A creature in the middle of one move. If its target has a fault, it finds no square.
/// A `PLAIN` one is that of a [plain move](crate::game::rules::code::Effect::PlainMove).
pub(super) struct Walker<'r, C, O, const PLAIN: bool> {
    reader: Reader<'r, C, O>,
    way: Way<'r>,
    order: &'r Move,
    slot: Slot,
    spot: Spot,
    pub leg: u8,
    /// The closed square that it has aimed at, or else its own.
    pub bumped: Spot,
}

impl<'r, C: Chance, O: Observer, const PLAIN: bool> Walker<'r, C, O, PLAIN> {
    #[inline(always)]
    pub fn new(reader: Reader<'r, C, O>, order: &'r Move, slot: Slot) -> Self {
        let Creature {
            kind, spot, leg, ..
        } = reader.world().roster[slot];
        Self {
            way: Way {
                map: &reader.rules().map,
                board: reader.board,
                obstacles: reader.program.masks.kinds[kind].obstacles_when(order.share),
                bounds: order.bounds.as_ref(),
            },
            reader,
            order,
            slot,
            spot,
            leg,
            bumped: spot,
        }
    }
}

impl<C: Chance, O: Observer, const PLAIN: bool> Mover for Walker<'_, C, O, PLAIN> {
    const MAY_WEIGH: bool = !PLAIN;

    #[inline(always)]
    fn layout(&self) -> &Layout {
        &self.reader.program.layout
    }

    #[inline(always)]
    fn spot(&self) -> Spot {
        self.spot
    }

    #[inline(always)]
    fn facing(&self) -> Direction {
        match self.order.facing {
            Some((who, stat)) if !PLAIN => self.reader.facing(who, stat),
            _ => self.reader.context.aim.facing(),
        }
    }

    #[inline(always)]
    fn leg(&mut self) -> &mut u8 {
        &mut self.leg
    }

    #[inline(always)]
    fn can_enter(&self, spot: Spot) -> bool {
        self.way.is_open(spot)
    }

    #[inline(always)]
    fn can_cross_to(&self, spot: Spot) -> bool {
        PLAIN || self.way.board.lets_step(self.layout(), self.spot, spot)
    }

    #[inline(always)]
    fn offset(&mut self) -> Option<(i32, i32)> {
        let offset = self.order.offset?;
        Some(
            offset
                .map(|part| self.reader.context.registers[part])
                .into(),
        )
    }

    #[inline(always)]
    fn bump(&mut self, into: Spot) -> Option<Spot> {
        self.bumped = into;
        None
    }

    #[inline(always)]
    fn pick(&mut self, count: usize) -> usize {
        self.reader.pick("direction", count)
    }

    #[inline(always)]
    fn pick_weighted(&mut self, weights: &[u64]) -> usize {
        self.reader.pick_weighted("direction", weights)
    }

    #[inline(always)]
    fn draws_ties(&self) -> bool {
        !PLAIN && self.order.ties == Ties::Random
    }

    #[inline(always)]
    fn pick_open_step(&mut self, bearings: &[Bearing]) -> Option<Spot> {
        let (way, layout, from, facing) = (
            self.way,
            &self.reader.program.layout,
            self.spot,
            self.facing(),
        );
        let step = move |index: usize| bearings[index].step(layout, from, facing);
        (self.reader).pick_square(
            bearings.len(),
            step,
            #[inline(always)]
            move |spot| way.is_open(spot) && (PLAIN || way.board.lets_step(layout, from, spot)),
        )
    }

    #[inline(always)]
    fn pick_target_square(&mut self) -> Option<Spot> {
        let (way, own, target) = (self.way, self.spot, self.order.target.as_ref()?);
        let picked = self.reader.with_squares(
            target,
            self.slot,
            #[inline(always)]
            move |reader, spots| {
                reader.pick_spot(
                    spots,
                    #[inline(always)]
                    move |spot| spot == own || way.is_open(spot),
                )
            },
        );
        picked.ok()?
    }

    #[inline(always)]
    fn nearest_target(&mut self) -> Option<Spot> {
        let target = self.order.target.as_ref()?;
        let from = self.order.point();
        let nearest = match self.draws_ties() {
            true => self.reader.lend().any_nearest_square(from, target),
            false => self.reader.lend().nearest_square(from, target),
        };
        nearest.ok().filter(|spot| spot.is_somewhere())
    }

    #[inline(always)]
    fn ways(&mut self, heading: Heading) -> Ways {
        let Some(target) = &self.order.target else {
            return Ways::NONE;
        };
        let (from, bounds) = ((self.spot, self.slot), self.way.bounds);
        let ways = match !PLAIN && bounds.is_some_and(|bounds| bounds.detour) {
            true => self
                .reader
                .lend()
                .ways_by_detour(from, heading, target, bounds),
            false => self.reader.ways(from, heading, target, bounds),
        };
        ways.unwrap_or_default()
    }
}
