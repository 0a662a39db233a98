//! A look at the board from inside one rule.

use crate::game::chance::Chance;
use crate::game::event::{Event, Identity, Observer, Scene};
use crate::game::rules::code::{Point, Register};
use crate::game::rules::context::Context;
use crate::game::rules::program::Program;
use crate::game::space::Board;
use crate::game::state::World;
use crate::grid::Spot;
use crate::quest::model::{NOBODY, Rules, Slot};

/// The board, the code that reads it, and the context in which that runs.
pub(crate) struct Reader<'r, C, O> {
    pub program: &'r Program,
    pub board: &'r Board,
    pub context: &'r mut Context<C, O>,
}

impl<'r, C: Chance, O: Observer> Reader<'r, C, O> {
    /// A copy to make a call with. Only that has to be put in memory, and only if the call is made.
    #[inline(always)]
    pub fn lend(&mut self) -> Reader<'_, C, O> {
        Reader {
            context: self.context,
            ..*self
        }
    }

    #[inline(always)]
    pub fn rules(&self) -> &'r Rules {
        &self.program.rules
    }

    #[inline(always)]
    pub fn world(&self) -> &'r World {
        &self.board.world
    }

    #[inline(always)]
    pub(in crate::game::rules) fn spot(&self, point: Point) -> Spot {
        self.locate(point).0
    }

    /// A point's square, and the creature that it is the square of, or nobody.
    #[inline(always)]
    pub(super) fn locate(&self, point: Point) -> (Spot, Slot) {
        match self.context.slot(point.register) {
            slot if point.is_creature => (self.world().roster[slot].spot, slot),
            spot => (Spot(spot), NOBODY),
        }
    }

    pub(in crate::game::rules) fn identity(&self, slot: Slot) -> Identity<'r> {
        self.world().identity(self.rules(), slot)
    }

    /// The creature in `slot`, unless that is nobody.
    pub(in crate::game::rules) fn somebody(&self, slot: Slot) -> Option<Identity<'r>> {
        (slot != NOBODY).then(|| self.identity(slot))
    }

    /// Whether events are wanted. None is after a fault.
    #[inline(always)]
    pub(in crate::game::rules) fn has_observer(&self) -> bool {
        self.context.observer.is_listening() && self.context.fault.is_none()
    }

    /// Tells the observer, and builds the event only if it listens.
    #[inline(always)]
    pub(in crate::game::rules) fn report(&mut self, event: impl FnOnce(&Self) -> Event<'r>) {
        if self.has_observer() {
            let event = event(self);
            self.tell(event);
        }
    }

    /// Every event reaches the observer through this.
    #[inline(always)]
    pub(in crate::game::rules) fn tell(&mut self, event: Event<'_>) {
        let subjects = [Register::SELF, Register::OTHER].map(|who| self.context.slot(who));
        let world = self.world();
        (self.context.observer).observe_in(event, Scene { world, subjects });
    }
}
