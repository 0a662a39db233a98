//! What befalls a creature: its stats change, and it dies or leaves.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::rules::code::StatChange;
use crate::game::rules::context::Step;
use crate::game::state::Creature;
use crate::quest::model::{Range, Slot, StatId};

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
        if change.is_blow(from, wanted) {
            self.strike(
                slot,
                |this| this.context.culprit(slot),
                from.abs_diff(wanted),
                to,
            );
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

    pub(super) fn range(&self, slot: Slot, stat: StatId) -> Range {
        self.program.kinds[self.world().roster[slot].kind].ranges[usize::from(stat)]
    }

    /// Tells of a blow that has left `victim` with this `health`, and kills it if that is none.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        victim: Slot,
        culprit: impl Fn(&Self) -> Slot,
        damage: u32,
        health: i32,
    ) {
        if self.reader().has_observer() {
            let culprit = culprit(self);
            self.report(|reader| Event::Struck {
                who: reader.identity(victim),
                by: reader.somebody(culprit),
                damage,
                health,
            });
        }
        if health == 0 {
            self.kill(victim, culprit(self));
        }
    }

    #[inline(never)]
    fn kill(&mut self, victim: Slot, culprit: Slot) {
        self.take_off(victim);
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
            let Creature {
                kind, spot, key, ..
            } = self.world().roster[slot];
            self.report(|reader| Event::Died {
                who: reader.identity(slot),
                by: (reader.somebody(killer))
                    .or_else(|| reader.world().spared_by(reader.rules(), slot)),
                at: reader.program.layout.square(spot),
            });
            if let Some(glyph) = self.rules.kind(kind).grave {
                self.board.world.dig_grave(spot, glyph);
            }
            self.board
                .world
                .spared
                .retain(|spared| spared.victim != key);
            so_far = so_far.and_then(|()| self.on_death(slot, killer));
            self.board.world.roster.forget_square(slot);
            buried += 1;
        }
        self.context.scratch.dying.clear();
        self.is_burying = false;
        so_far
    }
}
