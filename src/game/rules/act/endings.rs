//! Finds out whether a game is over, and ends it.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::ending::Ending;
use crate::game::event::{Event, Observer};
use crate::game::rules::code::Label;
use crate::game::rules::context::{Halt, Step};
use crate::game::state::Phase;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(never)]
    pub(super) fn end(&mut self, ending: usize) -> Halt {
        if let Some(payment) = self.program.payments.get(ending)
            && payment.start != Label::END
            && self.run_body(payment.start).is_err()
        {
            return self.context.blame(&payment.source);
        }
        self.board.world.ending = Some(ending);
        Halt
    }

    #[inline(always)]
    pub fn check_endings(&mut self) -> Step {
        if self.context.scratch.endings_are_stale {
            return self.find_ending();
        }
        Ok(())
    }

    #[inline(never)]
    fn find_ending(&mut self) -> Step {
        self.context.scratch.endings_are_stale = false;
        let endings = self.program.endings;
        match self.reader().look(endings)?.exit_number() {
            0 => Ok(()),
            number => Err(self.end(number as usize - 1)),
        }
    }

    /// Ends the game if an ending or a fault is why it has halted.
    #[inline]
    pub fn settle(&mut self) {
        let world = &mut self.board.world;
        if self.context.fault.is_some() {
            world.ending = None;
            world.go_to(Phase::Over);
        } else if let Some(index) = world.ending {
            world.go_to(Phase::Over);
            self.report(|reader| Event::Ended {
                ending: Ending::new(reader.rules(), index),
            });
        }
    }
}
