//! Turns the trees of a quest's scripts and conditions into graphs.

use std::sync::Arc;

use super::flow::{Graph, Label, NO, Node, Step, YES};
use super::tables::Tables;
use super::{Atlas, ByKind, Check, Condition, Flow, Formula, Habits, Named, Op, Spawn, StatChange};
use crate::game::roster::Stats;
use crate::quest::model::*;

/// Makes the graphs of one quest, which share their tables and lists.
pub(super) struct Lowering<'a> {
    rules: &'a Rules,
    tables: Tables<'a>,
    /// For each stat.
    ranges: Vec<Arc<ByKind<Range>>>,
    /// The kind of `self` in the script in hand, where there can be only one.
    me: Option<KindId>,
}

/// A graph that is being built from its end backward, so that a node's successors are there first.
struct Draft<T>(Vec<Node<T>>);

impl<T: Step> Draft<T> {
    fn add(&mut self, op: impl Into<T>, mut yes: Label, mut no: Label) -> Label {
        let op = op.into();
        // A stat that has just been compared has not changed, so the same answer follows.
        let same = |label: Label| {
            let next = self.0.get(label as usize)?;
            (op.stat_check()? == next.op.stat_check()?).then_some(next)
        };
        (yes, no) = (
            same(yes).map_or(yes, |next| next.yes),
            same(no).map_or(no, |next| next.no),
        );
        self.0.push(Node { op, yes, no });
        self.0.len() as Label - 1
    }

    fn finish(self, start: Label, source: Source) -> Graph<T> {
        let nodes = self.0.into();
        Graph {
            nodes,
            start,
            source,
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn new(rules: &'a Rules, habits: &'a ByKind<Habits>) -> Self {
        let ranges =
            |stat: usize| Arc::new(ByKind::new(rules, |kind| rules.kind(kind).ranges[stat]));
        Self {
            rules,
            tables: Tables::new(rules, habits),
            ranges: (0..rules.stat_names.len()).map(ranges).collect(),
            me: None,
        }
    }

    pub fn condition(&self, test: &Test, source: &Source) -> Condition {
        let mut draft = Draft(Vec::new());
        let start = self.test(&mut draft, test, YES, NO);
        draft.finish(start, source.clone())
    }

    /// `me` is every kind that `self` can be.
    pub fn flow(&mut self, script: &Script, me: KindSet) -> Flow {
        self.me = me.single();
        Flow {
            source: script.source.clone(),
            ..self.body(&script.effects)
        }
    }

    pub fn into_atlas(self) -> Atlas {
        self.tables.into_atlas()
    }

    fn body(&mut self, effects: &[Effect]) -> Flow {
        let mut draft = Draft(Vec::new());
        let start = self.effects(&mut draft, effects, YES);
        draft.finish(start, Source::default())
    }

    fn test<T: Step>(&self, draft: &mut Draft<T>, test: &Test, yes: Label, no: Label) -> Label {
        use {Point::Of, Who::Fixed};
        let in_full = || Check::Other(Box::new(test.clone()));
        let check = match test {
            Test::Const(holds) => return if *holds { yes } else { no },
            Test::Not(inner) => return self.test(draft, inner, no, yes),
            Test::All(all) => {
                return all
                    .iter()
                    .rfold(yes, |rest, t| self.test(draft, t, rest, no));
            }
            Test::Any(any) => {
                return any
                    .iter()
                    .rfold(no, |rest, t| self.test(draft, t, yes, rest));
            }
            &Test::Compare(how, Number::Stat(Fixed(slot), stat), Number::Const(value)) => {
                return match how.holds(0, 0) {
                    true => draft.add(self.stat_is(slot, stat, how, value), yes, no),
                    false => draft.add(self.stat_is(slot, stat, how.opposite(), value), no, yes),
                };
            }
            Test::Alive(Fixed(slot)) => Check::Alive(*slot),
            Test::Exists(group) if group.filter.is_none() => Check::AnyAlive(group.kinds),
            Test::Beside(Of(who), place) => beside(who, place).unwrap_or_else(in_full),
            Test::At(Of(Fixed(slot)), Place::Zone(zone)) => Check::InZone(*slot, *zone),
            Test::Free(Point::Ahead) => Check::FreeAhead,
            _ => in_full(),
        };
        draft.add(check, yes, no)
    }

    /// `how` is a comparison that equals pass, so the values that pass it make one range.
    fn stat_is(&self, slot: Slot, stat: StatId, how: Comparison, value: i32) -> Check {
        let range = Range {
            min: if how.holds(0, 1) { i32::MIN } else { value },
            max: if how.holds(1, 0) { i32::MAX } else { value },
        };
        Check::StatWithin(Stats::place(self.rules, slot, stat), range)
    }

    fn effects(&mut self, draft: &mut Draft<Op>, effects: &[Effect], next: Label) -> Label {
        let prepend = |rest, effect| self.effect(draft, effect, rest);
        effects.iter().rfold(next, prepend)
    }

    fn effect(&mut self, draft: &mut Draft<Op>, effect: &Effect, next: Label) -> Label {
        if let Effect::First(cases) = effect {
            let prepend = |otherwise, case| self.case(draft, case, next, otherwise);
            return cases.iter().rfold(next, prepend);
        }
        let start = draft.add(self.op(effect), next, next);
        match *effect {
            // Setting a stat to the value that it has does nothing, and asking is cheaper.
            Effect::Assign(Target::Stat(Who::Fixed(slot), stat), None, Number::Const(value)) => {
                draft.add(
                    self.stat_is(slot, stat, Comparison::EQUAL, value),
                    next,
                    start,
                )
            }
            _ => start,
        }
    }

    fn case(&mut self, draft: &mut Draft<Op>, case: &Case, next: Label, otherwise: Label) -> Label {
        let mut start = self.effects(draft, &case.effects, next);
        if let Some(chance) = &case.chance {
            start = draft.add(chance, start, otherwise);
        }
        if let Some(test) = &case.test {
            start = self.test(draft, test, start, otherwise);
        }
        start
    }

    fn op(&mut self, effect: &Effect) -> Op {
        match effect {
            Effect::First(_) => unreachable!("`first` is only edges"),
            Effect::Assign(target, operator, value) => self.assignment(target, *operator, value),
            Effect::Each(group, body) => Op::Each(Box::new((group.clone(), self.body(body)))),
            Effect::Times(times, body) => Op::Times(Box::new((times.clone(), self.body(body)))),
            Effect::Move(order) => match self.tables.stride(order, self.me) {
                Some(stride) => Op::Stride(Box::new(stride)),
                None => Op::Move(order.clone()),
            },
            Effect::Let(local, value) => Op::Let(*local, Box::new(value.clone())),
            Effect::Say(message) => Op::Say(Box::new(message.clone())),
            Effect::Spawn(kinds, place) => Op::Spawn(Box::new(Spawn {
                kinds: kinds[..].into(),
                place: place.clone(),
            })),
            Effect::Remove(who) => Op::Remove(who.clone()),
            Effect::Change(place, terrain) => Op::Change(*terrain, Box::new(place.clone())),
            Effect::End(ending) => Op::End(*ending),
        }
    }

    fn assignment(&self, target: &Target, operator: Option<Operator>, value: &Number) -> Op {
        let formula = Formula::new(self.rules, value);
        match *target {
            Target::Local(local) => Op::SetLocal(local, operator, Box::new(formula)),
            Target::Counter(counter) => Op::SetCounter(counter, operator, Box::new(formula)),
            Target::Stat(ref who, stat) => Op::SetStat(Box::new(StatChange {
                who: who.clone(),
                stat,
                operator,
                value: formula,
                ranges: Arc::clone(&self.ranges[usize::from(stat)]),
                is_health: self.rules.health == Some(stat),
                is_watched: self.rules.endings_read.stats >> stat & 1 == 1,
            })),
        }
    }
}

fn beside(who: &Who, place: &Place) -> Option<Check> {
    match place {
        Place::Point(Point::Of(other)) => Some(Check::Beside(Named::new(who)?, Named::new(other)?)),
        Place::Group(group) if group.filter.is_none() => {
            Some(Check::BesideAny(Named::new(who)?, group.kinds))
        }
        _ => None,
    }
}
