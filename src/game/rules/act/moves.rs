//! Moves a creature, showing its movement just what that may know.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::rules::code::Move;
use crate::game::rules::context::Step;
use crate::game::rules::read::Reader;
use crate::game::space::{Board, Cell};
use crate::game::state::Creature;
use crate::grid::{Direction, Heading, Layout, Spot, Ways};
use crate::movement::{Bearing, Movement, Mover, UsesMovement};
use crate::quest::model::{Bounds, KindId, Map, NOBODY, Slot, Ties};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(always)]
    pub(super) fn make_move(&mut self, order: &Move) -> Step {
        order.movement.hand_to((self, order))
    }

    #[inline(never)]
    fn move_by(&mut self, order: &Move, movement: &impl Movement) -> Step {
        let slot = self.context.slot(order.who);
        let Creature {
            kind,
            spot,
            leg,
            alive,
            ..
        } = self.world().roster[slot];
        if !alive {
            return Ok(());
        }
        let obstacles = self.program.masks.kinds[kind].obstacles_when(order.share);
        let (map, reader) = (&self.rules.map, self.reader());
        let mut walker = Walker {
            way: Way {
                map,
                board: reader.board,
                obstacles,
                bounds: order.bounds.as_ref(),
            },
            reader,
            order,
            slot,
            spot,
            leg,
            bumped: spot,
        };
        let next = movement.next(&mut walker);
        let (next_leg, bumped) = (walker.leg, walker.bumped);
        if next_leg != leg {
            self.board.world.roster[slot].leg = next_leg;
        }
        let Some(to) = next.filter(|&to| to != spot) else {
            if bumped != spot && !self.program.kinds[kind].bumps.is_empty() {
                return self.on_bump(order, slot, bumped);
            }
            return self.context.unless_broken_off();
        };
        if !self.program.kinds[kind].departures.is_empty() && !self.may_still_go(order, slot, to)? {
            return Ok(());
        }
        match self.put(slot, kind, to) {
            Some(reached) => self.interrupt_for_arrival(slot, kind, to, reached),
            None => Ok(()),
        }
    }

    /// Runs the rules for leaving, and tells whether they have left the mover and its way alone.
    #[inline(never)]
    fn may_still_go(&mut self, order: &Move, slot: Slot, to: Spot) -> Step<bool> {
        let Creature { kind, spot, .. } = self.world().roster[slot];
        self.on_aim(&self.program.kinds[kind].departures, slot, to, NOBODY)?;
        let obstacles = self.program.masks.kinds[kind].obstacles_when(order.share);
        Ok(self.stands_on(slot, spot) && !self.board.cells[to].has(obstacles))
    }

    /// `into` may be in the margin.
    #[inline(never)]
    fn on_bump(&mut self, order: &Move, slot: Slot, into: Spot) -> Step {
        self.context.unless_broken_off()?;
        let (rules, Creature { kind, spot, .. }) = (self.rules, self.world().roster[slot]);
        let reaches = order.movement.jumps() || self.board.lets_step(&rules.map.layout, spot, into);
        let is_solid = |kind: &KindId| rules.kind(*kind).solid;
        let solid = rules.all_kinds().iter().filter(is_solid).collect();
        let (there, met) = match self.world().ground.terrain[into] {
            Map::EDGE => (Spot::NOWHERE, None),
            _ if reaches && is_solid(&kind) && !order.share => {
                (into, self.board.any_occupant(into, solid, slot))
            }
            _ => (into, None),
        };
        self.on_aim(
            &self.program.kinds[kind].bumps,
            slot,
            there,
            met.unwrap_or(NOBODY),
        )
    }

    #[inline(never)]
    fn interrupt_for_arrival(&mut self, slot: Slot, kind: KindId, to: Spot, reached: Cell) -> Step {
        self.interrupt(|this| this.on_arrival(slot, kind, to, reached))
    }

    /// Puts a creature on another square, and gives the cell that it found if that may set off rules.
    #[inline(always)]
    pub fn put(&mut self, slot: Slot, kind: KindId, to: Spot) -> Option<Cell> {
        let (masks, from) = (
            &self.program.masks.kinds[kind],
            self.world().roster[slot].spot,
        );
        let (left, reached) = self.board.put(slot, masks.presence, to);
        self.note_change((left | reached).has(masks.endings));
        self.report(|reader| Event::Moved {
            who: reader.identity(slot),
            from: reader.program.layout.square(from),
            to: reader.program.layout.square(to),
        });
        Some(reached).filter(|cell| cell.has(masks.company | masks.triggers))
    }
}

impl<C: Chance, O: Observer> UsesMovement for (&mut Engine<'_, C, O>, &Move) {
    type Output = Step;

    #[inline(always)]
    fn with(self, movement: &impl Movement) -> Step {
        self.0.move_by(self.1, movement)
    }
}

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
struct Walker<'r, C, O> {
    reader: Reader<'r, C, O>,
    way: Way<'r>,
    order: &'r Move,
    slot: Slot,
    spot: Spot,
    leg: u8,
    /// The closed square that it has aimed at, or else its own.
    bumped: Spot,
}

impl<C: Chance, O: Observer> Mover for Walker<'_, C, O> {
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
            Some((who, stat)) => self.reader.facing(who, stat),
            None => self.reader.context.aim.facing(),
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
        self.way.board.lets_step(self.layout(), self.spot, spot)
    }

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

    fn pick_weighted(&mut self, weights: &[u64]) -> usize {
        self.reader.pick_weighted("direction", weights)
    }

    #[inline(always)]
    fn draws_ties(&self) -> bool {
        self.order.ties == Ties::Random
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
            move |spot| way.is_open(spot) && way.board.lets_step(layout, from, spot),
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
        let (from, mut reader) = (self.order.point(), self.reader.lend());
        let nearest = match self.order.ties {
            Ties::First => reader.nearest_square(from, target),
            Ties::Random => reader.any_nearest_square(from, target),
        };
        nearest.ok().filter(|spot| spot.is_somewhere())
    }

    #[inline(always)]
    fn ways(&mut self, heading: Heading) -> Ways {
        let Some(target) = &self.order.target else {
            return Ways::NONE;
        };
        let ways = (self.reader).ways((self.spot, self.slot), heading, target, self.way.bounds);
        ways.unwrap_or_default()
    }
}
