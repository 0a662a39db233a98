//! Sets off the rules that a moment, a move or a death calls for.

use std::sync::Arc;

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::fault::Cause;
use crate::game::rules::code::Register;
use crate::game::rules::context::Step;
use crate::game::rules::program::{Meeting, Rule, Script};
use crate::game::rules::work::Cost;
use crate::game::space::Cell;
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::{KindId, KindSet, NOBODY, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a rule for the start of a game, or the start or end of a turn.
    #[inline(never)]
    pub(super) fn on_time(&mut self, rule: &Rule) -> Step {
        if let Some(who) = rule.who {
            return self.on_time_for_each(rule, who);
        }
        self.begin_act(rule.key);
        self.context.begin_script(NOBODY, NOBODY);
        self.run_script(&rule.script)
    }

    #[inline(never)]
    fn on_time_for_each(&mut self, rule: &Rule, who: KindSet) -> Step {
        if self.applies_to_none(rule, who)? {
            return Ok(());
        }
        let slots = &mut self.context.scratch.slots;
        let start = slots.len();
        slots.extend(self.board.members(who));
        for index in start..slots.len() {
            let slot = self.context.scratch.slots[index];
            self.context.count(1);
            if self.world().roster[slot].alive && self.is_in_place(rule, slot) {
                self.begin_act(rule.key.with(self.world().roster[slot].key));
                self.context.begin_script(slot, NOBODY);
                self.run_script(&rule.script)?;
            }
        }
        self.context.scratch.slots.truncate(start);
        Ok(())
    }

    /// Asks once for all. With nobody to ask it of, the condition must not fault.
    #[inline(always)]
    fn applies_to_none(&mut self, rule: &Rule, who: KindSet) -> Step<bool> {
        let Some(condition) = rule.shared_condition else {
            return Ok(false);
        };
        let has_subject = (self.board.members(who)).any(|slot| self.is_in_place(rule, slot));
        Ok(!has_subject || !self.reader().holds(condition)?)
    }

    /// Runs the rules for a creature that has just reached `spot`, whose cell was `reached`: it
    /// meets each one already there, and then enters. Each rule needs it to be alive, and still there.
    #[inline(always)]
    pub fn on_arrival(&mut self, mover: Slot, kind: KindId, spot: Spot, reached: Cell) -> Step {
        let (rules, masks) = (&self.program.kinds[kind], &self.program.masks.kinds[kind]);
        let company = reached.only(masks.company);
        if company.is_one() {
            if let Some(met) = self.board.any_occupant(spot, masks.partners, mover) {
                self.meet(&rules.meetings, mover, met, spot)?;
            }
        } else if company != Cell::EMPTY {
            self.meet_each(&rules.meetings, mover, masks.partners, spot)?;
        }
        for rule in &rules.entries {
            self.context.count(1);
            if self.is_in_place(rule, mover) && self.stands_on(mover, spot) {
                self.fire(&rule.script, mover, NOBODY)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn meet_each(&mut self, rules: &[Meeting], mover: Slot, partners: KindSet, spot: Spot) -> Step {
        let slots = &mut self.context.scratch.slots;
        let start = slots.len();
        self.board.add_occupants(spot, partners, slots);
        for index in start..slots.len() {
            let met = self.context.scratch.slots[index];
            if met != mover {
                self.meet(rules, mover, met, spot)?;
            }
        }
        self.context.scratch.slots.truncate(start);
        Ok(())
    }

    #[inline(always)]
    fn meet(&mut self, rules: &[Meeting], mover: Slot, met: Slot, spot: Spot) -> Step {
        let theirs = self.world().roster[met].kind;
        self.context.count(rules.len() as u64);
        for Meeting { as_self, rule, .. } in rules.iter().filter(|rule| rule.with.has(theirs)) {
            let (me, other) = match as_self.has(theirs) {
                true => (mover, met),
                false => (met, mover),
            };
            if self.stands_on(mover, spot)
                && self.stands_on(met, spot)
                && self.is_in_place(rule, me)
            {
                self.fire(&rule.script, me, other)?;
            }
        }
        Ok(())
    }

    /// Runs the rules for a `mover` that is aimed at the square `there`, where `met` is in its way.
    /// Each needs it to be alive, and not to have moved.
    pub(super) fn on_aim(
        &mut self,
        rules: &[Arc<Rule>],
        mover: Slot,
        there: Spot,
        met: Slot,
    ) -> Step {
        let spot = self.world().roster[mover].spot;
        self.interrupt(|this| {
            for rule in rules {
                let met = if this.world().roster[met].alive {
                    met
                } else {
                    NOBODY
                };
                if this.stands_on(mover, spot) && this.concerns(rule, mover, met) {
                    this.context.registers[Register::DETAIL] = there.0 as i32;
                    this.fire(&rule.script, mover, rule.with.map_or(NOBODY, |_| met))?;
                }
            }
            Ok(())
        })
    }

    #[inline]
    pub(super) fn on_death(&mut self, dead: Slot, killer: Slot) -> Step {
        for rule in &self.program.death_rules {
            if self.concerns(rule, dead, killer) {
                self.fire(&rule.script, dead, rule.with.map_or(NOBODY, |_| killer))?;
            }
        }
        Ok(())
    }

    /// Whether `me` and `other` fit the rule's `who`, `with` and `where`.
    #[inline(always)]
    pub(super) fn concerns(&mut self, rule: &Rule, me: Slot, other: Slot) -> bool {
        self.context.count(1);
        let roster = &self.world().roster;
        let is_among = |kinds: KindSet, slot| slot != NOBODY && kinds.has(roster[slot].kind);
        rule.who.is_some_and(|who| is_among(who, me))
            && rule.with.is_none_or(|with| is_among(with, other))
            && self.is_in_place(rule, me)
    }

    #[inline(always)]
    pub(super) fn stands_on(&self, slot: Slot, spot: Spot) -> bool {
        let creature = &self.world().roster[slot];
        creature.alive && creature.spot == spot
    }

    /// Whether `me` is on the rule's `where`.
    #[inline(always)]
    fn is_in_place(&self, rule: &Rule, me: Slot) -> bool {
        let (map, world) = (&self.rules.map, self.world());
        (rule.zone).is_none_or(|zone| world.ground.covers(map, zone, world.roster[me].spot))
    }

    /// Runs a rule that another script has set off. It takes over that one's frame and draws.
    #[inline(never)]
    fn fire(&mut self, script: &Script, me: Slot, other: Slot) -> Step {
        self.one_deeper(script, me, other, Self::run_script)
    }

    /// The same, but those that it kills are buried with the outer script's, so its frame lasts.
    pub(super) fn react(&mut self, script: &Script, me: Slot, other: Slot) -> Step {
        self.one_deeper(script, me, other, |this, script| {
            let ran = (this.context.spend(Cost::SCRIPT)).and_then(|()| this.run_body(script.start));
            ran.map_err(|_| this.context.blame(&script.source))
        })
    }

    #[inline(always)]
    fn one_deeper(
        &mut self,
        script: &Script,
        me: Slot,
        other: Slot,
        run: impl FnOnce(&mut Self, &Script) -> Step,
    ) -> Step {
        if self.depth >= limits::RULE_DEPTH {
            self.context.fail(Cause::TooDeep);
            return Err(self.context.blame(&script.source));
        }
        self.depth += 1;
        self.context.begin_script(me, other);
        let ran = run(self, script);
        self.depth -= 1;
        ran
    }

    /// Does `work` in a frame of its own, in the middle of a script.
    #[inline(always)]
    pub(super) fn interrupt(&mut self, work: impl FnOnce(&mut Self) -> Step) -> Step {
        let outer = (*self.context.registers.frame(), self.context.mortal);
        let done = work(self);
        (*self.context.registers.frame(), self.context.mortal) = outer;
        done
    }
}
