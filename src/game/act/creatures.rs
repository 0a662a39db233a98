//! What befalls a creature: its stats change, and it dies or leaves.

use super::Engine;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::program::StatChange;
use crate::game::roster::Creature;
use crate::quest::model::{Operator, Slot, Who};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(always)]
    pub(super) fn change_stat(&mut self, change: &StatChange) {
        let slot = self.reader().who(&change.who);
        let value = self.formula(&change.value);
        let Creature { kind, alive, .. } = self.world.roster[slot];
        if !alive || self.context.halted {
            return;
        }
        let stat = self.world.roster.stats.get_mut(slot, change.stat);
        let (from, operator) = (*stat, change.operator);
        let Some(wanted) = self.context.combine(from, operator, value) else {
            return;
        };
        let to = change.ranges[kind].clamp(wanted);
        *stat = to;
        self.world.endings.note(change.is_watched);
        // Subtracting makes it a blow even if no health is lost.
        let is_blow = wanted < from || (wanted == from && operator == Some(Operator::Subtract));
        if change.is_health && is_blow {
            self.report(|reader| Event::Struck {
                who: reader.identity(slot),
                by: reader.somebody(reader.context.frame.culprit(slot)),
                damage: from.abs_diff(wanted),
                health: to,
            });
        } else if to != from {
            self.report(|reader| Event::Changed {
                who: Some(reader.identity(slot)),
                name: &reader.rules.stat_names[usize::from(change.stat)],
                from,
                to,
            });
        }
        if to == 0 && change.is_health && is_blow {
            self.kill(slot);
        }
    }

    #[inline(never)]
    fn kill(&mut self, victim: Slot) {
        self.take_off(victim);
        let culprit = self.context.frame.culprit(victim);
        self.context.scratch.dying.push((victim, culprit));
    }

    #[inline(always)]
    fn take_off(&mut self, slot: Slot) {
        let Creature { kind, spot, .. } = self.world.roster[slot];
        let habits = &self.program.habits[kind];
        self.world.cells.remove(spot, habits.presence);
        self.world.endings.note(habits.life_is_watched);
        self.world.roster.take_off(slot);
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, who: &Who) {
        let slot = self.reader().who(who);
        if !self.world.roster[slot].alive || self.context.halted {
            return;
        }
        self.report(|reader| Event::Left {
            who: reader.identity(slot),
            at: reader
                .rules
                .map
                .layout
                .square(reader.world.roster[slot].spot),
        });
        self.take_off(slot);
        self.world.roster.forget_square(slot);
    }

    /// Tells of each death and runs its rules, in the order of dying. The deaths that those rules
    /// cause join the end of the queue.
    #[inline(never)]
    pub(super) fn bury_the_dead(&mut self) {
        if std::mem::replace(&mut self.is_burying, true) {
            return;
        }
        let mut buried = 0;
        while let Some(&(slot, killer)) = self.context.scratch.dying.get(buried) {
            let Creature { kind, spot, .. } = self.world.roster[slot];
            self.report(|reader| Event::Died {
                who: reader.identity(slot),
                by: reader.somebody(killer),
                at: reader.rules.map.layout.square(spot),
            });
            if let Some(glyph) = self.rules.kind(kind).grave {
                self.world.dig_grave(spot, glyph);
            }
            self.on_death(slot, killer);
            self.world.roster.forget_square(slot);
            buried += 1;
        }
        self.context.scratch.dying.clear();
        self.is_burying = false;
    }
}
