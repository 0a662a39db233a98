//! Sets off the rules that a moment, a move or a death calls for.

use super::Engine;
use crate::game::chance::Chance;
use crate::game::crowd::Cell;
use crate::game::event::Observer;
use crate::game::fault::Cause;
use crate::game::program::{Flow, Meeting, Reaction};
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::*;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a rule for the start of a game, or the start or end of a turn. False if it did nothing.
    #[inline(always)]
    pub(super) fn on_time(&mut self, rule: &Reaction) -> bool {
        if let Some(hatchery) = &rule.hatchery
            && let Some(has_hatched) = self.try_hatchery(hatchery, rule.key)
        {
            return has_hatched;
        }
        self.on_time_in_full(rule);
        true
    }

    /// Out of line, so that the loop of turns stays small.
    #[inline(never)]
    fn on_time_in_full(&mut self, rule: &Reaction) {
        if rule.has_who {
            return self.on_time_for_each(rule);
        }
        self.draw_as(rule.key);
        self.context.frame.begin(NOBODY, NOBODY);
        self.run_script(&rule.flow);
    }

    #[inline(never)]
    fn on_time_for_each(&mut self, rule: &Reaction) {
        let members = self.reader().push_members(&Group::of(rule.who));
        for index in members.clone() {
            let slot = self.context.scratch.slots[index];
            if self.world.roster[slot].alive && self.may_fire(rule, slot) {
                self.draw_as(rule.key.with(self.world.roster[slot].key));
                self.context.frame.begin(slot, NOBODY);
                self.run_script(&rule.flow);
            }
        }
        self.context.scratch.slots.truncate(members.start);
        self.context.blame(&rule.flow.source);
    }

    /// Runs the rules for a creature that has just reached `spot`: it meets each one already
    /// there, and then enters. Each rule needs it to be alive, and still there.
    ///
    /// `company` counts those there whom it may meet.
    #[inline(always)]
    pub(super) fn on_arrival(&mut self, mover: Slot, kind: KindId, spot: Spot, company: Cell) {
        let (program, roster) = (self.program, &self.world.roster);
        let (rules, partners) = (
            &program.reactions.arrivals[kind],
            program.habits[kind].partners,
        );
        if company.is_one() {
            if let Some(met) = roster.any_occupant(spot, partners, mover) {
                self.context.spend(1);
                self.meet(&rules.meet, mover, met, spot);
            }
        } else if company != Cell::EMPTY {
            self.meet_each(&rules.meet, mover, partners, spot);
        }
        for rule in &rules.enter {
            if self.stands_on(mover, spot) && self.may_fire(rule, mover) {
                self.fire(&rule.flow, mover, NOBODY);
            }
        }
    }

    #[inline(never)]
    fn meet_each(&mut self, rules: &[Meeting], mover: Slot, partners: KindSet, spot: Spot) {
        let slots = &mut self.context.scratch.slots;
        let start = slots.len();
        self.world.roster.add_occupants(spot, partners, slots);
        let occupants = start..slots.len();
        self.context.spend(occupants.len());
        for index in occupants {
            let met = self.context.scratch.slots[index];
            if met != mover {
                self.meet(rules, mover, met, spot);
            }
        }
        self.context.scratch.slots.truncate(start);
    }

    #[inline(always)]
    fn meet(&mut self, rules: &[Meeting], mover: Slot, met: Slot, spot: Spot) {
        let theirs = self.world.roster[met].kind;
        for Meeting { as_self, rule, .. } in rules.iter().filter(|rule| rule.with.has(theirs)) {
            let (me, other) = if as_self.has(theirs) {
                (mover, met)
            } else {
                (met, mover)
            };
            if self.stands_on(mover, spot) && self.stands_on(met, spot) && self.may_fire(rule, me) {
                self.fire(&rule.flow, me, other);
            }
        }
    }

    #[inline]
    pub(super) fn on_death(&mut self, dead: Slot, killer: Slot) {
        for rule in &self.program.reactions.death {
            let roster = &self.world.roster;
            let other = if rule.with.is_empty() { NOBODY } else { killer };
            let is_by_one = other != NOBODY && rule.with.has(roster[other].kind);
            let fits = rule.who.has(roster[dead].kind) && (rule.with.is_empty() || is_by_one);
            if fits && self.may_fire(rule, dead) {
                self.fire(&rule.flow, dead, other);
            }
        }
    }

    #[inline(always)]
    fn stands_on(&self, slot: Slot, spot: Spot) -> bool {
        let creature = &self.world.roster[slot];
        creature.alive && creature.spot == spot
    }

    /// Whether `me` is on the rule's `where`, and the act goes on.
    #[inline(always)]
    fn may_fire(&self, rule: &Reaction, me: Slot) -> bool {
        let (map, world) = (&self.rules.map, &self.world);
        let is_there = |zone| world.ground.covers(map, zone, world.roster[me].spot);
        rule.zone.is_none_or(is_there) && !self.context.halted
    }

    /// Runs a rule that another script has set off. It takes over that one's frame and draws.
    #[inline(never)]
    fn fire(&mut self, flow: &Flow, me: Slot, other: Slot) {
        if self.depth >= limits::RULE_DEPTH {
            self.context.fail(Cause::TooDeep);
        }
        if !self.context.spend(1) {
            return self.context.blame(&flow.source);
        }
        self.depth += 1;
        self.context.frame.begin(me, other);
        self.run_script(flow);
        self.depth -= 1;
    }
}
