//! Makes simple moves from their tables, when nobody watches.

use super::Engine;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::program::{Landing, Stride};
use crate::game::roster::Creature;
use crate::grid::Spot;
use crate::quest::model::{SELF, Slot};

/// How far a table could take a move.
pub(super) enum Lookup {
    /// The move is made, and nothing came of it.
    Made,
    /// The creature is to arrive here, where something may happen.
    Leads(Slot, Spot),
    /// The move must be made in full. Nothing has changed.
    Unknown,
}

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Makes one move of a script's `self`.
    #[inline(always)]
    pub(super) fn stride(&mut self, stride: &Stride) -> Lookup {
        let (world, context) = (&mut self.world, &mut self.context);
        let slot = context.frame.get(SELF);
        let creature = &mut world.roster[slot];
        let look_up = || {
            let offset = stride.facing_offset(context.frame.facing);
            let attempt = |attempt| {
                let pick = context.chance.peek_attempt(attempt, stride.picks)? as usize;
                stride.landing(creature.spot, creature.leg, pick + offset)
            };
            match attempt(0)? {
                Landing::DRAW_AGAIN => (1..).map_while(attempt).find(|&l| l != Landing::DRAW_AGAIN),
                landing => Some(landing),
            }
        };
        let is_usable = creature.alive && !context.observer.is_listening();
        let Some(landing) = is_usable.then(look_up).flatten() else {
            return Lookup::Unknown;
        };
        let (from, to) = (creature.spot, landing.quiet_spot());
        let lookup = match world
            .cells
            .try_move(from, to, stride.presence, stride.wary_of)
        {
            Some(()) => Lookup::Made,
            None if world.cells.at(landing.spot()).has(stride.obstacles) => return Lookup::Unknown,
            None => Lookup::Leads(slot, landing.spot()),
        };
        creature.leg = landing.leg();
        if stride.picks > 0 {
            context.chance.skip();
        }
        if matches!(lookup, Lookup::Made) {
            world.roster.relocate(slot, to);
            world.endings.note_move(stride.is_watched);
        }
        lookup
    }

    /// Takes the turns of the creatures that are next, for as long as each is one quiet move.
    #[inline(always)]
    pub(super) fn stride_on(&mut self) {
        match self.world.roster.is_crowded() {
            _ if self.context.observer.is_listening() => {}
            true => self.stride_while_quiet::<true>(),
            false => self.stride_while_quiet::<false>(),
        }
    }

    /// This loop is most of the time that many games take. It stands alone to keep its registers.
    #[inline(never)]
    fn stride_while_quiet<const IS_CROWDED: bool>(&mut self) {
        let (chance, world) = (&self.context.chance, &mut self.world);
        let (strides, cells) = (&self.program.whole_turns, &mut world.cells);
        let step = |creature: &mut Creature| {
            // The dead are nowhere, and no table has an answer for nowhere.
            let stride = &strides[creature.kind];
            let pick = chance.peek(Some(creature.key), stride.picks)?;
            let landing = stride.landing(creature.spot, creature.leg, pick as usize)?;
            cells.try_move(
                creature.spot,
                landing.quiet_spot(),
                stride.presence,
                stride.wary_of,
            )?;
            (creature.spot, creature.leg) = (landing.quiet_spot(), landing.leg());
            Some(())
        };
        world.index = world
            .roster
            .move_while::<IS_CROWDED>(world.index..world.acting, step);
    }
}
