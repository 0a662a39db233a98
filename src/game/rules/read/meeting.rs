//! The places in a script where enumerated branches may meet again.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::Label;
use crate::game::rules::context::{Halt, Step};

/// A place where no temporary value is in use, so that the frame holds all that a script knows.
#[derive(Clone, Copy)]
pub(in crate::game::rules) enum Site {
    /// After an effect, before this node.
    Effect(Label),
    /// At the end of a repeat, in this node.
    Repeat(Label),
    /// After this body has run for one member of an `each`.
    Member(Label),
}

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Breaks off the act if its branch is set aside here. A sampled game does nothing.
    #[inline(always)]
    pub(in crate::game::rules) fn meet_others(&mut self, site: Site) -> Step {
        match self.context.chance.may_meet_others() {
            true => Err(self.lend().set_aside(site)),
            false => Ok(()),
        }
    }

    #[cold]
    fn set_aside(self, site: Site) -> Halt {
        let (sort, Label(label)) = match site {
            Site::Effect(label) => (0, label),
            Site::Repeat(label) => (1, label),
            Site::Member(label) => (2, label),
        };
        let mut key = vec![sort, label.into()];
        self.world().write_exactly(self.rules(), &mut key);
        let context = self.context;
        key.extend(context.registers.frame().map(i64::from));
        let scratch = &context.scratch;
        key.extend([scratch.endings_are_stale.into(), scratch.slots.len() as i64]);
        key.extend(scratch.slots.iter().map(|&slot| i64::from(slot)));
        let dying = scratch.dying.iter();
        key.extend(dying.flat_map(|&(dead, killer)| [dead, killer].map(i64::from)));
        context.chance.set_aside(key);
        context.is_broken_off = true;
        Halt
    }
}
