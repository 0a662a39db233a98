//! Makes a script's simple moves from the atlas, when nobody watches.

use super::Engine;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::program::{Landing, Stride};
use crate::grid::Spot;
use crate::quest::model::SELF;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Makes one move of `self`, if nothing comes of it. Or else nothing has changed, and the error
    /// is what [`Self::finish_stride`] needs.
    #[inline(always)]
    pub(super) fn stride(&mut self, stride: &Stride) -> Result<(), Landing> {
        let (world, context) = (&mut self.world, &mut self.context);
        if context.observer.is_listening() {
            return Err(Landing::UNKNOWN);
        }
        let (atlas, gait) = (self.program.atlas.pages(), &stride.gait);
        let (creature, tracker) = world.roster.track(context.frame.get(SELF));
        let from = creature.spot;
        let column = stride.column(context.frame.facing, creature.leg);
        let attempt = |attempt| {
            let pick = context.chance.peek(attempt, gait.picks)?;
            atlas.landing(from, column + pick as u32)
        };
        let mut landing = attempt(0)
            .filter(|_| creature.alive)
            .ok_or(Landing::UNKNOWN)?;
        if landing.draws_again() {
            let next = (1..).map_while(attempt).find(|next| !next.draws_again());
            landing = next.ok_or(Landing::UNKNOWN)?;
        }
        let mut traffic = world.cells.traffic(atlas.spots());
        creature.spot = traffic
            .try_move(from, landing.quiet_spot(), gait)
            .ok_or(landing)?;
        creature.leg = landing.leg();
        tracker.follow(creature.spot);
        if gait.picks > 0 {
            context.chance.skip();
        }
        world.endings.note_move(stride.is_watched);
        Ok(())
    }

    /// Makes a move of `self` that was not quiet: to its landing if that holds, or else in full.
    #[inline(never)]
    pub(super) fn finish_stride(&mut self, stride: &Stride, landing: Landing) {
        let is_open = |&to: &Spot| !self.world.cells.at(to).has(stride.obstacles);
        let Some(to) = landing.spot().filter(is_open) else {
            return self.make_move(&stride.order);
        };
        if stride.gait.picks > 0 {
            self.context.chance.skip();
        }
        let slot = self.context.frame.get(SELF);
        self.world.roster[slot].leg = landing.leg();
        self.arrive_in_script(slot, to, stride.is_watched || landing.is_eventful());
    }
}
