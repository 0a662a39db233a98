//! What a part of a quest reads, writes and draws, derived in one pass over its model.
//!
//! It decides when the endings are checked and what the solver packs, so an omission is a wrong
//! answer. Every `match` here is therefore exhaustive: a new word does not compile without its arm.

use super::signs::Signs;
use super::{
    Ahead, Aim, Amount, Binding, Bounds, Case, DeckId, Effect, Group, KindSet, Likelihood, Local,
    Move, NOBODY, Number, OTHER, Place, Point, Preference, Reads, Rule, Rules, SELF, Script,
    Selection, StatId, Tactic, Target, Targets, Test, Ties, Who, Writes, Zone,
};
use crate::movement::Takes;
use crate::quest::limits;

/// What some part of a quest may do. Messages are left out, since telling one changes nothing.
#[derive(Debug, Default)]
pub(crate) struct Usage {
    pub reads: Reads,
    pub writes: Writes,
    /// Whether chance may have a part in it.
    pub draws: bool,
    /// Whether it may search for a walk.
    pub walks: bool,
}

impl Usage {
    /// Of all that can happen in a game, with or without the cheats.
    pub fn of_game(rules: &Rules, with_cheats: bool) -> Self {
        Tracer::trace(rules, |tracer| {
            let controls = &rules.controls;
            for counter in &rules.counters {
                tracer.number(&counter.variable.start);
            }
            // Those of one kind mostly share their place.
            for alike in (rules.cast).chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.at, &b.at)) {
                tracer.place(&alike[0].at);
            }
            for (id, kind) in (0..).zip(&rules.kinds) {
                kind.rolled_count
                    .iter()
                    .for_each(|count| tracer.number(count));
                tracer.script(&kind.turn, KindSet::only(id), KindSet::NONE);
                (kind.stats.iter()).for_each(|(_, stat)| tracer.number(&stat.start));
            }
            rules.triggers.iter().for_each(|rule| tracer.rule(rule));
            let mut targets = vec![KindSet::NONE; controls.actions.len()];
            for variant in &controls.variants {
                targets[variant.action] |= match variant.aim {
                    Aim::Nothing | Aim::Toward(_) | Aim::AtSquare => KindSet::NONE,
                    Aim::At(slot) => KindSet::only(rules.unique_kind(slot)),
                    Aim::AtEach(kind) => KindSet::only(kind),
                };
            }
            for (action, targets) in controls.actions.iter().zip(targets) {
                tracer.script(&action.script, action.kinds, targets);
                tracer.test(&action.when);
                tracer.test(&action.ends_turn);
                action.squares.iter().for_each(|place| tracer.place(place));
            }
            controls.script.iter().for_each(|line| tracer.tactic(line));
            for cheat in controls.cheats.iter().filter(|_| with_cheats) {
                tracer.script(&cheat.script, KindSet::NONE, KindSet::NONE);
            }
            for ending in &rules.endings {
                tracer.test(&ending.when);
                tracer.script(&ending.payment, KindSet::NONE, KindSet::NONE);
            }
        })
    }

    /// Of the endings' conditions.
    pub fn of_endings(rules: &Rules) -> Self {
        Tracer::trace(rules, |tracer| {
            (rules.endings.iter()).for_each(|ending| tracer.test(&ending.when));
        })
    }

    /// Of one script, without the rules that it may set off. `self` and `other` may be anyone.
    pub fn of_script(rules: &Rules, script: &Script) -> Self {
        let anyone = rules.all_kinds();
        Tracer::trace(rules, |tracer| tracer.script(script, anyone, anyone))
    }

    pub fn of_test(rules: &Rules, test: &Test) -> Self {
        Tracer::trace(rules, |tracer| tracer.test(test))
    }

    pub fn of_number(rules: &Rules, number: &Number) -> Self {
        Tracer::trace(rules, |tracer| tracer.number(number))
    }
}

/// One pass in progress.
struct Tracer<'a> {
    rules: &'a Rules,
    /// The kinds that each local name may hold.
    locals: [KindSet; limits::LOCALS],
    usage: Usage,
}

impl<'a> Tracer<'a> {
    fn trace(rules: &'a Rules, visit: impl FnOnce(&mut Self)) -> Usage {
        let mut tracer = Self {
            rules,
            locals: [rules.all_kinds(); limits::LOCALS],
            usage: Usage::default(),
        };
        tracer.usage.writes.stats = vec![0; rules.kinds.len()];
        visit(&mut tracer);
        tracer.usage
    }

    fn bind(&mut self, local: Local, kinds: KindSet) {
        self.locals[usize::from(local)] = kinds;
    }

    fn script(&mut self, script: &Script, me: KindSet, other: KindSet) {
        self.bind(SELF, me);
        self.bind(OTHER, other);
        self.effects(&script.effects);
    }

    fn rule(&mut self, rule: &Rule) {
        let [me, other] = [rule.who, rule.with].map(Option::unwrap_or_default);
        self.script(&rule.script, me, other);
        rule.zone.into_iter().for_each(|zone| self.zone(zone));
    }

    fn tactic(&mut self, tactic: &Tactic) {
        self.bind(SELF, self.rules.controls.kinds);
        self.test(&tactic.when);
        match &tactic.preference {
            Preference::First => {}
            Preference::Target(Targets::One(who)) => _ = self.who(who),
            Preference::Target(Targets::Any(group)) => self.group(group),
            Preference::Target(Targets::Squares(place)) => self.place(place),
            Preference::Toward(place, bounds) | Preference::Away(place, bounds) => {
                self.usage.walks = true;
                self.place(place);
                self.bounds(bounds);
            }
        }
    }

    fn effects(&mut self, effects: &[Effect]) {
        effects.iter().for_each(|effect| self.effect(effect));
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Let(_, Binding::Number(number)) => self.number(number),
            Effect::Let(_, Binding::Square(point)) => self.point(point),
            Effect::Let(local, Binding::Creature(who)) => {
                let kinds = self.who(who);
                self.bind(*local, kinds);
            }
            Effect::Assign(target, _, value) => {
                self.target(target);
                self.number(value);
            }
            Effect::Say(_) => {}
            Effect::Move(order) => self.movement(order),
            Effect::Spawn(kinds, place) => {
                self.usage.writes.spawned |= kinds.iter().copied().collect();
                self.usage.draws = true;
                self.place(place);
            }
            Effect::Remove(who) => {
                let kinds = self.who(who);
                self.usage.writes.removed |= kinds;
            }
            Effect::Change(place, terrain) => {
                self.usage.writes.terrains.insert(*terrain);
                self.place(place);
            }
            Effect::End(ending) => _ = self.usage.writes.endings.insert(*ending),
            Effect::Reward(amount) => {
                let writes = &mut self.usage.writes;
                writes.pays = true;
                writes.reward_signs = Signs::of_amount(self.rules, amount).or(writes.reward_signs);
                self.amount(amount);
            }
            Effect::First(cases) => cases.iter().for_each(|case| self.case(case)),
            Effect::Each(group, body) => {
                self.group(group);
                self.effects(body);
            }
            Effect::EachSquare(place, _, body) => {
                self.place(place);
                self.effects(body);
            }
            Effect::Blame(_, body) => self.effects(body),
            Effect::Draw(_, deck) => {
                self.number(&Number::Card(*deck));
                self.usage.writes.counters.extend(self.counters_of(*deck));
            }
            Effect::Shuffle(deck) => self.usage.writes.counters.extend(self.counters_of(*deck)),
            Effect::Times(times, body) => {
                self.number(times);
                self.effects(body);
            }
        }
    }

    fn counters_of(&self, deck: DeckId) -> impl Iterator<Item = u16> + use<'a> {
        let cards = &self.rules.decks[usize::from(deck)].cards;
        cards.iter().map(|card| card.counter)
    }

    fn case(&mut self, case: &Case) {
        case.test.iter().for_each(|test| self.test(test));
        self.usage.draws |= case.chance.is_some();
        match &case.chance {
            None | Some(Likelihood::Fixed(..)) => {}
            Some(Likelihood::Ratio(top, bottom)) => self.numbers([top, bottom]),
        }
        self.effects(&case.effects);
    }

    fn target(&mut self, target: &Target) {
        match target {
            Target::Local(_) => {}
            Target::Counter(counter) => _ = self.usage.writes.counters.insert(*counter),
            Target::Stat(who, stat) => {
                for kind in self.who(who).iter() {
                    self.usage.writes.stats[usize::from(kind)] |= 1 << stat;
                }
            }
        }
    }

    fn movement(&mut self, order: &Move) {
        let (kinds, movement) = (self.who(&order.who), &order.movement);
        order.target.iter().for_each(|place| self.place(place));
        self.bounds(&order.bounds);
        self.numbers(order.offset.iter().flatten());
        match order.ahead {
            Ahead::Chosen => {}
            Ahead::Own(stat) => self.usage.reads.stats |= 1 << stat,
            Ahead::OfSelf(stat) => self.number(&Number::Stat(Who::Local(SELF), stat)),
        }
        self.usage.draws |= movement.draws();
        if order.target.is_some() {
            self.usage.walks |= !movement.jumps();
            self.ties(self.rules.ties);
        }
        let writes = &mut self.usage.writes;
        writes.moved |= kinds;
        writes.shares |= order.share;
        if movement.jumps() {
            writes.jumped |= kinds;
        }
        if movement.takes() == Takes::Legs {
            writes.patrolled |= kinds;
            writes.most_legs = writes.most_legs.max(movement.bearings().count());
        }
    }

    fn bounds(&mut self, bounds: &Bounds) {
        bounds.zones().for_each(|zone| self.zone(zone));
    }

    fn amount(&mut self, amount: &Amount) {
        match amount {
            Amount::Fixed(_) => {}
            Amount::Whole(number) => self.number(number),
            Amount::Arithmetic(_, operands) => operands.iter().for_each(|a| self.amount(a)),
            Amount::If(test, branches) => {
                self.test(test);
                branches.iter().for_each(|branch| self.amount(branch));
            }
        }
    }

    fn numbers<'n>(&mut self, numbers: impl IntoIterator<Item = &'n Number>) {
        numbers.into_iter().for_each(|number| self.number(number));
    }

    fn number(&mut self, number: &Number) {
        match number {
            Number::Const(_) => {}
            Number::Local(local) => self.local(*local),
            Number::Counter(counter) => _ = self.usage.reads.counters.insert(*counter),
            Number::Stat(who, stat) => {
                self.usage.reads.stats |= 1 << stat;
                self.who(who);
            }
            Number::Rolled(who, by_kind) => {
                self.who(who);
                self.numbers(by_kind.iter().map(|(_, dice)| dice));
            }
            Number::With(local, who, number) => {
                let kinds = self.who(who);
                self.bind(*local, kinds);
                self.number(number);
            }
            Number::Pool(count, _) => {
                self.usage.draws = true;
                self.number(count);
            }
            Number::Successes(_, parts) => {
                self.usage.draws = true;
                self.numbers(&**parts);
            }
            Number::Weighted(weights) => {
                self.usage.draws = true;
                self.numbers(weights);
            }
            Number::Item(index, list) => {
                self.number(index);
                self.numbers(list);
            }
            Number::Card(deck) => {
                self.usage.draws = true;
                self.number(&Number::CardsLeft(*deck));
            }
            Number::CardsLeft(deck) => self.usage.reads.counters.extend(self.counters_of(*deck)),
            Number::Turn => self.usage.reads.turn = true,
            Number::Row(point) | Number::Col(point) => self.point(point),
            Number::Truth(test) => self.test(test),
            Number::Arithmetic(_, operands) => self.numbers(&**operands),
            Number::If(test, branches) => {
                self.test(test);
                self.numbers(&**branches);
            }
            Number::Dice(size) | Number::Between(size) => {
                self.usage.draws = true;
                self.numbers(&**size);
            }
            Number::Distance(ends) => {
                self.point(&ends.0);
                self.place(&ends.1);
            }
            Number::Walk(ends) => {
                (self.usage.walks, self.usage.reads.terrain) = (true, true);
                self.point(&ends.0);
                self.place(&ends.1);
            }
            Number::Aim => {}
            Number::Toward(who, stat, target) => self.facing(who, *stat, target),
            Number::Count(group) => self.group(group),
            Number::CountSquares(place) => self.place(place),
            Number::Sum(group, term) => {
                self.group(group);
                self.number(term);
            }
        }
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::Const(_) => {}
            Test::Compare(_, a, b) => self.numbers([a, b]),
            Test::Not(inner) => self.test(inner),
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.test(test)),
            Test::Alive(who) | Test::Is(who, _) => _ = self.who(who),
            Test::Exists(group) => self.group(group),
            Test::Same(a, b) => _ = [self.who(a), self.who(b)],
            Test::At(Point::Of(who), Place::Zone(zone)) => {
                let kinds = self.who(who);
                self.zone(*zone);
                *self.usage.reads.at.entry(*zone).or_default() |= kinds;
            }
            Test::Beside(Point::Of(who), Place::Zone(zone)) => {
                let kinds = self.who(who);
                self.zone(*zone);
                *self.usage.reads.beside.entry(*zone).or_default() |= kinds;
            }
            Test::At(point, place) | Test::Beside(point, place) => {
                self.point(point);
                self.place(place);
            }
            Test::Sees(point, place) => {
                self.usage.reads.terrain = true;
                self.point(point);
                self.place(place);
            }
            Test::Faces(who, stat, target) => self.facing(who, *stat, target),
            Test::Free(point) => {
                self.point(point);
                let (reads, anyone) = (&mut self.usage.reads, self.rules.all_kinds());
                (reads.terrain, reads.lives, reads.moves) = (true, anyone, anyone);
            }
        }
    }

    fn facing(&mut self, who: &Who, stat: StatId, target: &Point) {
        let kinds = self.who(who);
        self.usage.reads.moves |= kinds;
        self.usage.reads.stats |= 1 << stat;
        self.point(target);
    }

    fn local(&mut self, local: Local) {
        self.usage.reads.subjects |= matches!(local, SELF | OTHER);
    }

    /// Returns the kinds that it may be.
    fn who(&mut self, who: &Who) -> KindSet {
        let kinds = match who {
            Who::Fixed(NOBODY) => KindSet::NONE,
            Who::Fixed(slot) => KindSet::only(self.rules.unique_kind(*slot)),
            Who::Local(local) => {
                self.local(*local);
                self.locals[usize::from(*local)]
            }
            Who::Chosen(chosen) => {
                self.selection(&chosen.0, &chosen.1);
                chosen.1.kinds
            }
        };
        self.usage.reads.lives |= kinds;
        kinds
    }

    fn ties(&mut self, ties: Ties) {
        self.usage.draws |= ties == Ties::Random;
    }

    fn selection(&mut self, selection: &Selection, group: &Group) {
        self.usage.reads.order = true;
        match selection {
            Selection::Nearest(from, ties) => {
                self.ties(*ties);
                self.point(from);
                self.squares_of(group);
            }
            Selection::Lowest(score, ties) | Selection::Highest(score, ties) => {
                self.ties(*ties);
                self.group(group);
                self.number(score);
            }
            Selection::Random => {
                self.usage.draws = true;
                self.group(group);
            }
        }
    }

    fn point(&mut self, point: &Point) {
        match point {
            Point::Fixed(_) | Point::There => {}
            Point::Local(local) => self.local(*local),
            Point::Of(who) => {
                let kinds = self.who(who);
                self.usage.reads.moves |= kinds;
            }
            Point::Ahead => self.point(&Point::Of(Who::Local(SELF))),
            Point::Faced(stat) => {
                self.usage.reads.stats |= 1 << stat;
                self.point(&Point::Ahead);
            }
            Point::RowAndCol(both) => self.numbers(&**both),
            Point::Random(place) => {
                self.usage.draws = true;
                self.place(place);
            }
            Point::Nearest(ends, ties) => {
                self.ties(*ties);
                self.usage.reads.order = true;
                self.point(&ends.0);
                self.place(&ends.1);
            }
        }
    }

    fn place(&mut self, place: &Place) {
        match place {
            Place::Point(point) => self.point(point),
            Place::Zone(zone) => self.zone(*zone),
            Place::Group(group) => self.squares_of(group),
            Place::Around(inner) => self.place(inner),
            Place::Between(ends) => ends.iter().for_each(|end| self.point(end)),
            Place::Anywhere => {}
            Place::Where(inner, _, test) => {
                self.place(inner);
                self.test(test);
            }
        }
    }

    fn zone(&mut self, zone: Zone) {
        match zone {
            Zone::Region(_) => {}
            Zone::Terrain(_) => self.usage.reads.terrain = true,
        }
    }

    fn squares_of(&mut self, group: &Group) {
        self.usage.reads.moves |= group.kinds;
        self.group(group);
    }

    fn group(&mut self, group: &Group) {
        self.usage.reads.lives |= group.kinds;
        self.bind(group.it, group.kinds);
        group.filter.iter().for_each(|filter| self.test(filter));
    }
}
