//! Lowers effects and messages.

use super::assembler::Edge;
use super::expressions::arithmetic;
use super::lowering::Lowering;
use crate::game::rules::code::{
    Amount, Check, CounterChange, Effect, Message, Phrase, Register, Spawn, StatChange,
};
use crate::quest::model::{
    self, Binding, Case, Comparison, Likelihood, Number, Operator, Target, Trigger, Usage, Who,
};

impl Lowering<'_> {
    pub(super) fn effects(&mut self, effects: &[model::Effect]) {
        for effect in effects {
            self.with_temporaries(|this| this.effect(effect));
        }
    }

    fn effect(&mut self, effect: &model::Effect) {
        let effect = match effect {
            model::Effect::Let(local, value) => return self.bind(Register::local(*local), value),
            model::Effect::Assign(target, how, value) => return self.assign(target, *how, value),
            model::Effect::First(cases) => return self.first(cases),
            model::Effect::Times(times, body) => return self.times(times, body),
            model::Effect::Blame(local, body) => return self.blame(Register::local(*local), body),
            model::Effect::Say(message) => Effect::Say(self.message(message)),
            model::Effect::Move(order) => self.movement(order),
            model::Effect::Spawn(kinds, place) => Effect::Spawn(Spawn {
                kinds: kinds[..].into(),
                place: self.place(place),
            }),
            model::Effect::Remove(who) => Effect::Remove(self.who(who)),
            model::Effect::Change(place, terrain) => Effect::Change(self.place(place), *terrain),
            model::Effect::End(ending) => Effect::End(*ending),
            model::Effect::Reward(amount) => Effect::Reward(self.amount(amount)),
            model::Effect::Each(group, body) => Effect::Each {
                count: self.remember_members(group),
                it: Register::local(group.it),
                body: self.routine(|this| this.effects(body)).0,
                are_squares: false,
            },
            model::Effect::EachSquare(place, it, body) => Effect::Each {
                count: self.remember_squares(place),
                it: Register::local(*it),
                body: self.routine(|this| this.effects(body)).0,
                are_squares: true,
            },
            model::Effect::Draw(local, deck) => Effect::Draw(Register::local(*local), *deck),
            model::Effect::Shuffle(deck) => Effect::Shuffle(*deck),
        };
        self.perform(effect);
    }

    fn perform(&mut self, effect: Effect) {
        self.out.ask(Check::Do(Box::new(effect)));
    }

    /// Stands in for what the code does without an effect. See [`super::burials`].
    pub(super) fn count_as_doing(&mut self) {
        if self.may_bury {
            self.perform(Effect::Nothing);
        }
    }

    fn blame(&mut self, culprit: Register, body: &[model::Effect]) {
        let outer = self.culprit.replace(culprit);
        self.effects(body);
        self.culprit = outer;
    }

    fn bind(&mut self, to: Register, value: &Binding) {
        self.count_as_doing();
        match value {
            Binding::Number(number) => self.store_number(to, number),
            Binding::Creature(who) => self.store(to, |this| this.who_op(who)),
            Binding::Square(point) => self.store(to, |this| this.point_op(point)),
        }
    }

    fn assign(&mut self, target: &Target, operator: Option<Operator>, number: &Number) {
        match *target {
            Target::Local(local) => {
                self.count_as_doing();
                let to = Register::local(local);
                match operator {
                    Some(how) => self.store(to, |this| arithmetic(how, to, this.number(number))),
                    None => self.store_number(to, number),
                }
            }
            Target::Counter(counter) => {
                let change = CounterChange {
                    counter: counter.into(),
                    operator,
                    value: self.number(number),
                    range: self.rules.counters[usize::from(counter)].variable.range,
                    affects_endings: self.endings_read.counters.contains(&counter),
                };
                self.perform(Effect::SetCounter(change));
            }
            Target::Stat(ref owner, stat) => {
                let who = self.who(owner);
                // Setting a stat to the value that it has does nothing, and asking is cheaper.
                let is_set = match (owner, operator, number) {
                    (Who::Fixed(_), None, &Number::Const(value)) => {
                        let stat = self.stat(owner, stat);
                        self.compare(stat, Comparison::UNEQUAL, value)
                    }
                    _ => Vec::new(),
                };
                let change = StatChange {
                    who,
                    stat,
                    operator,
                    value: self.number(number),
                    is_health: self.rules.health == Some(stat),
                    affects_endings: self.endings_read.stats >> stat & 1 == 1,
                };
                let has_reactions = self.rules.set_off_by(Trigger::Hurt).next().is_some();
                self.perform(
                    match change.is_health && (has_reactions || self.culprit.is_some()) {
                        true => Effect::SetHealth(change, self.culprit),
                        false => Effect::SetStat(change),
                    },
                );
                self.out.join(is_set);
            }
        }
    }

    fn amount(&mut self, amount: &model::Amount) -> Amount {
        let pair =
            |this: &mut Self, both: &[_; 2]| Box::new(both.each_ref().map(|a| this.amount(a)));
        match amount {
            model::Amount::Fixed(value) => Amount::Fixed(*value),
            model::Amount::Whole(n) => Amount::Whole(self.expression(|this| this.number(n))),
            model::Amount::Arithmetic(how, both) => Amount::Arithmetic(*how, pair(self, both)),
            model::Amount::If(test, both) => Amount::If(self.condition(test), pair(self, both)),
        }
    }

    fn first(&mut self, cases: &[Case]) {
        let mut done = Vec::new();
        for case in cases {
            let no = self.case(case);
            done.extend(self.out.switch_to(no));
        }
        self.out.join(done);
    }

    /// Returns the edges for when it does not apply.
    fn case(&mut self, case: &Case) -> Vec<Edge> {
        let mut no = case
            .test
            .as_ref()
            .map_or(Vec::new(), |test| self.test(test));
        if let Some(likelihood) = &case.chance {
            let chance = self.with_temporaries(|this| this.chance(likelihood));
            no.extend(self.out.ask(chance));
        }
        self.effects(&case.effects);
        no
    }

    fn chance(&mut self, likelihood: &Likelihood) -> Check {
        match likelihood {
            Likelihood::Fixed(top, bottom) => Check::Chance(Box::new((*top, *bottom))),
            Likelihood::Ratio(top, bottom) => {
                self.count_as_doing();
                Check::Ratio(self.number(top), self.number(bottom))
            }
        }
    }

    fn times(&mut self, times: &Number, body: &[model::Effect]) {
        self.count_as_doing();
        let left = Register(Register::FIRST_COUNTER + self.repeats);
        let times = self.with_temporaries(|this| this.number(times));
        let mut done = self.out.ask(Check::Repeat { times, left });
        let start = self.out.last_label();
        self.repeats += 1;
        match self.sole_sure_case(body) {
            // Nothing changes when it does not apply, so it never will again.
            Some(case) => done.extend(self.case(case)),
            None => self.effects(body),
        }
        self.repeats -= 1;
        done.extend(self.out.ask(Check::CountDown(left)));
        self.out.jump_as(start);
        self.out.join(done);
    }

    /// The one case of `body`, if it is that and no more, and no chance decides whether it applies.
    fn sole_sure_case<'e>(&self, body: &'e [model::Effect]) -> Option<&'e Case> {
        let case = Case::sole(body)?;
        let draws = case.chance.is_some() || Usage::of_test(self.rules, case.test.as_ref()?).draws;
        (!draws).then_some(case)
    }

    pub(super) fn message(&mut self, message: &[model::Phrase]) -> Message {
        let phrases = message.iter().map(|phrase| match phrase {
            model::Phrase::Words(words) => Phrase::Words(words.clone()),
            model::Phrase::Number(n) => Phrase::Number(self.expression(|this| this.number(n))),
            model::Phrase::Word(n, words) => {
                Phrase::Word(self.expression(|this| this.number(n)), words.clone())
            }
            model::Phrase::Name(who) => Phrase::Name(self.expression(|this| this.who(who))),
            model::Phrase::Square(point) => Phrase::Square(self.expression(|this| {
                let to = Register(this.out.at.free);
                this.store(to, |this| this.point_op(point));
                to
            })),
        });
        phrases.collect()
    }
}
