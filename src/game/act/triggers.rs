//! Sets off the rules that a moment, a move or a death calls for.

use super::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::event::Observer;
use crate::game::fault::Cause;
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::*;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a rule for the start of a game, or the start or end of a turn.
    #[inline(always)]
    pub(super) fn on_time(&mut self, rule: &Rule) {
        let (key, flow) = &self.program.rules[rule.index];
        match rule.who {
            Some(kinds) => self.on_time_for_each(rule, *key, kinds),
            None => {
                self.draw_as(*key);
                self.context.frame.begin(NOBODY, NOBODY);
                self.run_script(flow, &rule.script.source);
            }
        }
    }

    #[inline(never)]
    fn on_time_for_each(&mut self, rule: &Rule, key: Key, kinds: KindSet) {
        let members = self.reader().push_members(&Group::of(kinds));
        for index in members.clone() {
            let slot = self.context.scratch.slots[index];
            if self.world.roster[slot].alive && self.concerns(rule, slot, NOBODY) {
                self.draw_as(key.with(self.world.roster[slot].key));
                self.context.frame.begin(slot, NOBODY);
                self.run_rule(rule);
            }
        }
        self.context.scratch.slots.truncate(members.start);
        self.context.blame(&rule.script.source);
    }

    /// Runs the rules for a creature that has just reached `spot`: it meets each one already
    /// there, and then enters. Each rule needs it to be alive, and still there.
    #[inline]
    pub(super) fn on_arrival(&mut self, mover: Slot, spot: Spot, has_company: bool) {
        if has_company {
            self.meet_occupants(mover, spot);
        }
        for rule in &self.rules.triggers.enter {
            if self.concerns(rule, mover, NOBODY) && self.stands_on(mover, spot) {
                self.fire(rule, mover, NOBODY);
            }
        }
    }

    #[inline(never)]
    fn meet_occupants(&mut self, mover: Slot, spot: Spot) {
        let partners = self.program.habits(self.world.roster[mover].kind).partners;
        let slots = &mut self.context.scratch.slots;
        let start = slots.len();
        self.world.roster.add_occupants(spot, partners, slots);
        let occupants = start..slots.len();
        self.context.spend(occupants.len());
        for index in occupants {
            let met = self.context.scratch.slots[index];
            if met != mover {
                self.meet(mover, met, spot);
            }
        }
        self.context.scratch.slots.truncate(start);
    }

    /// If either could be a rule's `self`, the mover is.
    #[inline]
    fn meet(&mut self, mover: Slot, met: Slot, spot: Spot) {
        for rule in &self.rules.triggers.meet {
            if !self.stands_on(mover, spot) || !self.stands_on(met, spot) {
                return;
            }
            if self.concerns(rule, mover, met) {
                self.fire(rule, mover, met);
            } else if self.concerns(rule, met, mover) {
                self.fire(rule, met, mover);
            }
        }
    }

    #[inline]
    pub(super) fn on_death(&mut self, dead: Slot, killer: Slot) {
        for rule in &self.rules.triggers.death {
            if self.concerns(rule, dead, killer) {
                self.fire(
                    rule,
                    dead,
                    if rule.with.is_some() { killer } else { NOBODY },
                );
            }
        }
    }

    #[inline]
    fn stands_on(&self, slot: Slot, spot: Spot) -> bool {
        let creature = &self.world.roster[slot];
        creature.alive && creature.spot == spot
    }

    /// Whether the rule's `who`, `with` and `where` fit.
    #[inline(always)]
    fn concerns(&self, rule: &Rule, me: Slot, other: Slot) -> bool {
        let (roster, ground) = (&self.world.roster, &self.world.ground);
        rule.who.is_some_and(|kinds| kinds.has(roster[me].kind))
            && (rule.with).is_none_or(|kinds| other != NOBODY && kinds.has(roster[other].kind))
            && (rule.zone).is_none_or(|zone| ground.covers(&self.rules.map, zone, roster[me].spot))
            && !self.context.halted
    }

    #[inline(always)]
    fn run_rule(&mut self, rule: &Rule) {
        self.run_script(&self.program.rules[rule.index].1, &rule.script.source);
    }

    /// Runs a rule in the middle of another script. Its draws go on from that script's.
    #[inline(never)]
    fn fire(&mut self, rule: &Rule, me: Slot, other: Slot) {
        if self.depth >= limits::RULE_DEPTH {
            self.context.fail(Cause::TooDeep);
        }
        if self.context.spend(1) {
            self.depth += 1;
            self.in_new_frame(me, other, |this| this.run_rule(rule));
            self.depth -= 1;
        }
        self.context.blame(&rule.script.source);
    }

    #[inline(always)]
    pub(super) fn in_new_frame<T>(
        &mut self,
        me: Slot,
        other: Slot,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.context.frame.save();
        self.context.frame.begin(me, other);
        let result = run(self);
        self.context.frame.restore(&outer);
        result
    }
}
