//! Makes simple moves from their tables, when nobody watches.

use std::ops::Range;

use super::Engine;
use crate::game::chance::Chance;
use crate::game::crowd::Cell;
use crate::game::event::Observer;
use crate::game::program::{Landing, Stride};
use crate::game::roster::{Creature, Roster};
use crate::quest::model::Who;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Makes one move of a script. False if it must be made in full, and nothing has changed.
    #[inline(always)]
    pub(super) fn try_stride(&mut self, stride: &Stride, who: &Who) -> bool {
        if self.context.observer.is_listening() {
            return false;
        }
        let Some(pick) = self.context.chance.peek(None, stride.picks.into()) else {
            return false;
        };
        let slot = self.reader().who(who);
        let world = &mut *self.world;
        let creature = &mut world.roster[slot];
        let from = creature.spot;
        let index = stride.index(from, creature.leg, pick)
            + stride.facing_offset(self.context.frame.facing);
        if !creature.alive
            || !land(
                creature,
                stride,
                self.program.landings[index],
                world.cells.values_mut(),
            )
        {
            return false;
        }
        world.roster.note_move(slot, from);
        world.endings_are_stale |= stride.is_watched;
        if stride.draws {
            self.context.chance.skip();
        }
        true
    }

    /// Takes the turns of the creatures that are next, for as long as each is one simple move.
    #[inline(always)]
    pub(super) fn stride_on(&mut self) {
        if self.context.observer.is_listening() {
            return;
        }
        let (program, world) = (self.program, &mut *self.world);
        let (chance, places) = (&self.context.chance, world.index..world.acting);
        let (strides, landings) = (&program.whole_turns, &program.landings[..]);
        world.index = stride_while(
            &mut world.roster,
            places,
            world.cells.values_mut(),
            strides,
            landings,
            chance,
        );
    }
}

/// This loop is most of the time that a crowded game takes. It stands alone, and takes its parts
/// one by one, so that they all stay in registers.
#[inline(never)]
fn stride_while(
    roster: &mut Roster,
    places: Range<usize>,
    cells: &mut [Cell],
    strides: &[Stride; 256],
    landings: &[Landing],
    chance: &impl Chance,
) -> usize {
    roster.move_while(
        places,
        #[inline(always)]
        |creature| {
            // The dead are nowhere, and no table has an answer for nowhere.
            let stride = &strides[usize::from(creature.kind)];
            chance
                .peek(Some(creature.key), stride.picks.into())
                .is_some_and(|pick| {
                    let landing = landings[stride.index(creature.spot, creature.leg, pick)];
                    land(creature, stride, landing, cells)
                })
        },
    )
}

/// Moves the creature, unless something is there. Nowhere is a wall, so it stops here too.
#[inline(always)]
fn land(creature: &mut Creature, stride: &Stride, landing: Landing, cells: &mut [Cell]) -> bool {
    let to = &mut cells[landing.spot().0 as usize];
    if to.has(stride.wary_of) {
        return false;
    }
    to.add(stride.presence);
    cells[creature.spot.0 as usize].remove(stride.presence);
    (creature.spot, creature.leg) = (landing.spot(), landing.leg());
    true
}
