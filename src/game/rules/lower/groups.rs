//! Lowers whatever goes through a group's members, as a loop in the code.

use super::assembler::Edge;
use super::lowering::Lowering;
use crate::game::rules::code::{Check, Op, Register};
use crate::quest::model::{Comparison, Group, NOBODY, Number, Ties, Usage};

impl Lowering<'_> {
    /// Writes `body` for each member in order, with the member as `it`.
    fn for_each_member(&mut self, group: &Group, body: impl FnOnce(&mut Self, Register)) {
        self.with_temporaries(|this| {
            let (place, it, kinds) = (this.variable(0), Register::local(group.it), group.kinds);
            let next = this.out.next_label();
            let done = this.out.ask(Check::NextMember { place, it, kinds });
            let fails = group
                .filter
                .as_ref()
                .map_or(Vec::new(), |filter| this.part(filter));
            body(this, it);
            this.out.join(fails);
            this.out.jump(next);
            this.out.join(done);
        });
    }

    /// Goes on if the group has a member, and returns the edges for when it has none.
    pub(super) fn exists(&mut self, group: &Group) -> Vec<Edge> {
        let Some(filter) = &group.filter else {
            return self.out.ask(Check::AnyAlive(group.kinds));
        };
        // Dice in the condition are rolled for every member.
        if Usage::of_test(self.rules, filter).draws {
            let count = self.count(group);
            return self.compare(count, Comparison::GREATER, 0);
        }
        let mut found = Vec::new();
        self.for_each_member(group, |this, _| found = this.out.switch_to(Vec::new()));
        self.out.switch_to(found)
    }

    pub(super) fn count(&mut self, group: &Group) -> Op {
        match group.filter {
            Some(_) => self.sum(group, &Number::Const(1)),
            None => Op::Population(group.kinds),
        }
    }

    pub(super) fn sum(&mut self, group: &Group, term: &Number) -> Op {
        let sum = self.variable(0);
        self.for_each_member(group, |this, _| {
            this.store(sum, |this| Op::Add(sum, this.number(term)))
        });
        Op::Copy(sum)
    }

    pub(super) fn best(
        &mut self,
        group: &Group,
        score: &Number,
        beats: Comparison,
        ties: Ties,
    ) -> Op {
        match ties {
            Ties::First => self.first_best(group, score, beats),
            Ties::Random => self.any_best(group, score, beats),
        }
    }

    /// Keeps those that share the best score so far on the scratch stack.
    fn any_best(&mut self, group: &Group, score: &Number, beats: Comparison) -> Op {
        let (count, best_score) = (self.variable(0), self.variable(0));
        self.for_each_member(group, |this, it| {
            let score = this.number(score);
            let is_first = this.compare(Op::Copy(count), Comparison::UNEQUAL, 0);
            let is_no_better = this.compare_registers(score, beats, best_score);
            this.out.join(is_first);
            this.out.store(Op::Copy(score), best_score);
            this.out.store(Op::Forget(count), count);
            this.out.join(is_no_better);
            let is_worse = this.compare_registers(score, Comparison::EQUAL, best_score);
            this.out.store(Op::Remember(it, count), count);
            this.out.join(is_worse);
        });
        Op::PickRemembered(count)
    }

    fn first_best(&mut self, group: &Group, score: &Number, beats: Comparison) -> Op {
        let (best, best_score) = (self.variable(NOBODY as i32), self.variable(0));
        self.for_each_member(group, |this, it| {
            let score = this.number(score);
            let is_first = this.compare(Op::Copy(best), Comparison::UNEQUAL, NOBODY as i32);
            let is_beaten = this.compare_registers(score, beats, best_score);
            this.out.join(is_first);
            this.out.store(Op::Copy(score), best_score);
            this.out.store(Op::Copy(it), best);
            this.out.join(is_beaten);
        });
        Op::Copy(best)
    }

    pub(super) fn random_member(&mut self, group: &Group) -> Op {
        Op::PickRemembered(self.remember_members(group))
    }

    /// Puts the members on the scratch stack, and returns the register that tells how many.
    pub(super) fn remember_members(&mut self, group: &Group) -> Register {
        let count = self.variable(0);
        self.for_each_member(group, |this, it| {
            this.out.store(Op::Remember(it, count), count)
        });
        count
    }
}
