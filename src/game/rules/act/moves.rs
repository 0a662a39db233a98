//! Moves a creature, and sets off the rules that go with that.

use super::engine::Engine;
use super::walker::Walker;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::rules::code::Move;
use crate::game::rules::context::Step;
use crate::game::space::Cell;
use crate::game::state::Creature;
use crate::grid::Spot;
use crate::movement::{Movement, UsesMovement};
use crate::quest::model::{KindId, Map, NOBODY, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(always)]
    pub(super) fn make_move<const PLAIN: bool>(&mut self, order: &Move) -> Step {
        order.movement.hand_to(Moving::<C, O, PLAIN>(self, order))
    }

    #[inline(never)]
    fn move_by<const PLAIN: bool>(&mut self, order: &Move, movement: &impl Movement) -> Step {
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
        let mut walker = Walker::<C, O, PLAIN>::new(self.reader(), order, slot);
        let next = movement.next(&mut walker);
        let (next_leg, bumped) = (walker.leg, walker.bumped);
        if next_leg != leg {
            self.board.world.roster[slot].leg = next_leg;
        }
        let Some(to) = next.filter(|&to| to != spot) else {
            if !PLAIN && bumped != spot && !self.program.kinds[kind].bumps.is_empty() {
                return self.on_bump(order, slot, bumped);
            }
            return self.context.unless_broken_off();
        };
        if !PLAIN
            && !self.program.kinds[kind].departures.is_empty()
            && !self.may_still_go(order, slot, to)?
        {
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

/// A move that is about to be made.
struct Moving<'m, 'a, C, O, const PLAIN: bool>(&'m mut Engine<'a, C, O>, &'m Move);

impl<C: Chance, O: Observer, const PLAIN: bool> UsesMovement for Moving<'_, '_, C, O, PLAIN> {
    type Output = Step;

    #[inline(always)]
    fn with(self, movement: &impl Movement) -> Step {
        self.0.move_by::<PLAIN>(self.1, movement)
    }
}
