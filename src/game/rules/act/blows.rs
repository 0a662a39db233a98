//! A blow that names who dealt it, or that `hurt` rules may change.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Register, StatChange};
use crate::game::rules::context::Step;
use crate::game::state::Creature;
use crate::quest::model::{NOBODY, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    #[inline(never)]
    pub(super) fn set_health(&mut self, change: &StatChange, named: Option<Register>) -> Step {
        let (victim, value) = (
            self.context.slot(change.who),
            self.context.registers[change.value],
        );
        let Creature { key, alive, .. } = self.world().roster[victim];
        if !alive {
            return Ok(());
        }
        let health = |this: &Self| this.world().roster.stats.get(victim, change.stat);
        let from = health(self);
        let wanted = self.context.combine(from, change.operator, value)?;
        if !change.is_blow(from, wanted) {
            if wanted > from {
                self.board
                    .world
                    .spared
                    .retain(|spared| spared.victim != key);
            }
            return self.set_stat(change);
        }
        let culprit =
            named.map_or_else(|| self.context.culprit(victim), |by| self.context.slot(by));
        let damage = match change.operator {
            Some(_) => self
                .on_hurt(victim, culprit, from.saturating_sub(wanted))?
                .max(0),
            None => from.saturating_sub(wanted),
        };
        if self.world().roster[victim].alive {
            let to = self.range(victim, change.stat).clamp(health(self) - damage);
            *self.board.world.roster.stats.get_mut(victim, change.stat) = to;
            self.note_change(change.affects_endings);
            if wanted <= 0 && to > 0 && culprit != NOBODY {
                self.board.world.spare(victim, culprit);
            }
            self.strike(victim, |_| culprit, damage as u32, to);
        }
        Ok(())
    }

    /// Runs the rules for a blow, and gives what they make of its `damage`. A blow that those
    /// rules bring on the same victim sets off none.
    fn on_hurt(&mut self, victim: Slot, culprit: Slot, mut damage: i32) -> Step<i32> {
        if self.context.scratch.hurting.contains(&victim) {
            return Ok(damage);
        }
        self.context.scratch.hurting.push(victim);
        let ran = self.interrupt(|this| {
            for rule in &this.program.hurt_rules {
                if this.world().roster[victim].alive && this.concerns(rule, victim, culprit) {
                    this.context.registers[Register::DETAIL] = damage;
                    this.react(&rule.script, victim, rule.with.map_or(NOBODY, |_| culprit))?;
                    damage = this.context.registers[Register::DETAIL];
                }
            }
            Ok(())
        });
        self.context.scratch.hurting.pop();
        ran.map(|()| damage)
    }
}
