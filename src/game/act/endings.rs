//! Finds out whether a game is over, and ends it.

use std::ops::ControlFlow::{Break, Continue};

use super::Engine;
use super::turn::Onward;
use crate::game::Ending;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::program::Check;
use crate::game::world::{Phase, Watch};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    pub(super) fn end(&mut self, ending: usize) {
        self.world.ending = Some(ending);
        self.context.halted = true;
    }

    #[inline(always)]
    pub(super) fn unless_halted(&self) -> Onward {
        if self.context.halted {
            Break(())
        } else {
            Continue(())
        }
    }

    #[inline(always)]
    pub(super) fn check_endings(&mut self) -> Onward {
        if self.world.endings.are_stale {
            self.find_ending();
        }
        self.unless_halted()
    }

    #[inline(never)]
    fn find_ending(&mut self) {
        if self.context.halted {
            return;
        }
        let (endings, mut read_squares) = (&self.program.endings, false);
        let mut reader = self.reader();
        let first = endings.iter().position(|condition| {
            let note = |check: &Check| read_squares |= check.may_read_squares();
            reader.holds(condition, note) || reader.context.halted
        });
        if let Some(index) = first {
            self.end(index);
            self.context.blame(&endings[index].source);
        }
        self.world.endings = Watch::checked(read_squares);
    }

    #[inline(never)]
    pub(super) fn end_game(&mut self) {
        self.world.go_to(Phase::Over);
        if self.context.trouble.is_some() {
            self.world.ending = None;
        }
        if let Some(index) = self.world.ending {
            self.report(|reader| Event::Ended {
                ending: Ending::new(reader.rules, index),
            });
        }
    }
}
