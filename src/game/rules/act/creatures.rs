//! What befalls a creature: its stats change, and it dies or leaves.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::rules::code::StatChange;
use crate::game::rules::context::Step;
use crate::game::state::Creature;
use crate::quest::model::{Operator, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(always)]
    pub(super) fn set_stat(&mut self, change: &StatChange) -> Step {
        let (context, roster) = (&mut self.context, &mut self.board.world.roster);
        let (slot, operator) = (context.slot(change.who), change.operator);
        let Creature { kind, alive, .. } = roster[slot];
        if !alive {
            return Ok(());
        }
        let stat = roster.stats.get_mut(slot, change.stat);
        let wanted = context.combine(*stat, operator, context.registers[change.value])?;
        let to = self.program.kinds[kind].ranges[usize::from(change.stat)].clamp(wanted);
        let from = std::mem::replace(stat, to);
        self.note_change(change.affects_endings);
        // Subtracting makes it a blow even if no health is lost.
        let is_blow = || wanted < from || (wanted == from && operator == Some(Operator::Subtract));
        if change.is_health && is_blow() {
            self.report(|reader| Event::Struck {
                who: reader.identity(slot),
                by: reader.somebody(reader.context.culprit(slot)),
                damage: from.abs_diff(wanted),
                health: to,
            });
            if to == 0 {
                self.kill(slot);
            }
        } else if to != from {
            self.report(|reader| Event::Changed {
                who: Some(reader.identity(slot)),
                name: &reader.rules().stat_names[usize::from(change.stat)],
                from,
                to,
            });
        }
        Ok(())
    }

    #[inline(never)]
    fn kill(&mut self, victim: Slot) {
        self.take_off(victim);
        let culprit = self.context.culprit(victim);
        self.context.scratch.dying.push((victim, culprit));
    }

    #[inline(always)]
    fn take_off(&mut self, slot: Slot) {
        self.board.take_off(&self.program.masks, slot);
        self.note_change(self.program.kinds[self.world().roster[slot].kind].affects_endings);
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, slot: Slot) -> Step {
        let Creature { spot, alive, .. } = self.world().roster[slot];
        if alive {
            self.report(|reader| Event::Left {
                who: reader.identity(slot),
                at: reader.program.layout.square(spot),
            });
            self.take_off(slot);
            self.board.world.roster.forget_square(slot);
        }
        Ok(())
    }

    /// Tells of each death, in the order of dying, and runs its rules unless play has halted
    /// `so_far`. The deaths that those rules cause join the end of the queue.
    #[inline(never)]
    pub(super) fn bury_the_dead(&mut self, mut so_far: Step) -> Step {
        if std::mem::replace(&mut self.is_burying, true) {
            return so_far;
        }
        let mut buried = 0;
        while let Some(&(slot, killer)) = self.context.scratch.dying.get(buried) {
            let Creature { kind, spot, .. } = self.world().roster[slot];
            self.report(|reader| Event::Died {
                who: reader.identity(slot),
                by: reader.somebody(killer),
                at: reader.program.layout.square(spot),
            });
            if let Some(glyph) = self.rules.kind(kind).grave {
                self.board.world.dig_grave(spot, glyph);
            }
            so_far = so_far.and_then(|()| self.on_death(slot, killer));
            self.board.world.roster.forget_square(slot);
            buried += 1;
        }
        self.context.scratch.dying.clear();
        self.is_burying = false;
        so_far
    }
}
