//! Scripts and conditions as flat graphs.
//!
//! Walking a tree costs a call for each `and`, `not` and `first`. Here those are only edges, and the
//! commonest tests are single nodes that need no further look at an expression.

use super::stride::{Stride, Strides};
use crate::game::roster::StatRow;
use crate::quest::model::*;

/// A node's place in its graph. Any place past the last node ends the walk.
pub(in crate::game) type Label = u32;

const YES: Label = Label::MAX;
const NO: Label = Label::MAX - 1;

/// One operation, and where to go on to. Whatever asks no question goes on to `yes`.
#[derive(Debug)]
pub(in crate::game) struct Node<T> {
    pub op: T,
    pub yes: Label,
    pub no: Label,
}

/// Nodes, and the one to start at.
#[derive(Debug)]
pub(in crate::game) struct Graph<T> {
    nodes: Box<[Node<T>]>,
    pub start: Label,
}

/// A script.
pub(in crate::game) type Flow = Graph<Op>;
/// An expression that is true or false.
pub(in crate::game) type Condition = Graph<Check>;

impl<T> Graph<T> {
    #[inline(always)]
    pub fn node(&self, label: Label) -> Option<&Node<T>> {
        self.nodes.get(label as usize)
    }
}

impl Condition {
    /// Whether a walk that ends at `label` has found the condition true.
    #[inline(always)]
    pub fn holds_at(label: Label) -> bool {
        label == YES
    }
}

impl Flow {
    /// The stride, if this turn of `kind` is one move of the creature itself and no more.
    pub(super) fn sole_stride(&self, kind: &Kind) -> Option<Stride> {
        let me = kind.unique.map_or(Who::Local(SELF), Who::Fixed);
        match &*self.nodes {
            [
                Node {
                    op: Op::Stride(stride, order),
                    ..
                },
            ] if order.who == me && self.start == 0 => Some(*stride),
            _ => None,
        }
    }
}

/// A question with no `and`, `or` or `not` in it.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Check {
    /// Whether a named creature's stat, at this place among all stats, is within a range.
    StatWithin(usize, Range),
    Alive(Slot),
    AnyAlive(KindSet),
    Beside(Slot, Slot),
    InZone(Slot, Zone),
    FreeAhead,
    Other(Box<Test>),
}

/// One step of a script. Most are an [`Effect`] of the same name.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Op {
    Check(Check),
    /// So many in so many.
    FixedChance(u64, u64),
    Chance(Box<Likelihood>),
    /// A move, with a table of where it lands when nothing else happens.
    Stride(Stride, Box<Move>),
    Move(Box<Move>),
    Let(Local, Box<Binding>),
    Assign(Box<(Target, Option<Operator>, Number)>),
    Say(Message),
    Spawn(Vec<KindId>, Box<Place>),
    Remove(Who),
    Change(Box<Place>, TerrainId),
    End(usize),
    Each(Group, Box<Flow>),
    Times(Box<(Number, Flow)>),
}

impl From<Check> for Op {
    fn from(check: Check) -> Self {
        Self::Check(check)
    }
}

impl From<&Likelihood> for Op {
    fn from(likelihood: &Likelihood) -> Self {
        match *likelihood {
            Likelihood::Fixed(top, bottom) => Self::FixedChance(top, bottom),
            _ => Self::Chance(Box::new(likelihood.clone())),
        }
    }
}

/// Builds one graph from its end backward, so that each node's successors are already there.
pub(super) struct Lowering<'a, T> {
    rules: &'a Rules,
    nodes: Vec<Node<T>>,
}

impl<'a, T: From<Check>> Lowering<'a, T> {
    pub fn new(rules: &'a Rules) -> Self {
        let nodes = Vec::new();
        Self { rules, nodes }
    }

    fn add(&mut self, op: T, yes: Label, no: Label) -> Label {
        self.nodes.push(Node { op, yes, no });
        self.nodes.len() as Label - 1
    }

    fn finish(self, start: Label) -> Graph<T> {
        let nodes = self.nodes.into();
        Graph { nodes, start }
    }

    fn test(&mut self, test: &Test, yes: Label, no: Label) -> Label {
        use {Point::Of, Who::Fixed};
        let check = match test {
            Test::Const(holds) => return if *holds { yes } else { no },
            Test::Not(inner) => return self.test(inner, no, yes),
            Test::All(tests) => return tests.iter().rfold(yes, |rest, t| self.test(t, rest, no)),
            Test::Any(tests) => return tests.iter().rfold(no, |rest, t| self.test(t, yes, rest)),
            Test::Compare(how, Number::Stat(Fixed(slot), stat), Number::Const(value)) => {
                return self.compare_stat((*slot, *stat), *how, *value, yes, no);
            }
            Test::Alive(Fixed(slot)) => Check::Alive(*slot),
            Test::Exists(group) if group.filter.is_none() => Check::AnyAlive(group.kinds),
            Test::Beside(Of(Fixed(a)), Place::Point(Of(Fixed(b)))) => Check::Beside(*a, *b),
            Test::At(Of(Fixed(slot)), Place::Zone(zone)) => Check::InZone(*slot, *zone),
            Test::Free(Point::Ahead) => Check::FreeAhead,
            other => Check::Other(Box::new(other.clone())),
        };
        self.add(check.into(), yes, no)
    }

    fn compare_stat(
        &mut self,
        (slot, stat): (Slot, StatId),
        how: Comparison,
        value: i32,
        yes: Label,
        no: Label,
    ) -> Label {
        if !how.holds(0, 0) {
            return self.compare_stat((slot, stat), how.opposite(), value, no, yes);
        }
        let range = Range {
            min: if how.holds(0, 1) { i32::MIN } else { value },
            max: if how.holds(1, 0) { i32::MAX } else { value },
        };
        let place = StatRow::place(self.rules, slot, stat);
        self.add(Check::StatWithin(place, range).into(), yes, no)
    }
}

impl Lowering<'_, Check> {
    pub fn condition(mut self, test: &Test) -> Condition {
        let start = self.test(test, YES, NO);
        self.finish(start)
    }
}

/// `me` is the kind of `self`, where there can be only one.
impl Lowering<'_, Op> {
    pub fn flow(
        mut self,
        effects: &[Effect],
        me: Option<KindId>,
        strides: &mut Strides<'_>,
    ) -> Flow {
        let start = self.effects(effects, YES, me, strides);
        self.finish(start)
    }

    fn effects(
        &mut self,
        effects: &[Effect],
        next: Label,
        me: Option<KindId>,
        strides: &mut Strides<'_>,
    ) -> Label {
        let prepend = |rest, effect| self.effect(effect, rest, me, strides);
        effects.iter().rfold(next, prepend)
    }

    fn effect(
        &mut self,
        effect: &Effect,
        next: Label,
        me: Option<KindId>,
        strides: &mut Strides<'_>,
    ) -> Label {
        let mut body = |effects| Self::new(self.rules).flow(effects, me, strides);
        let op = match effect {
            Effect::First(cases) => {
                return cases.iter().rfold(next, |otherwise, case| {
                    let mut start = self.effects(&case.effects, next, me, strides);
                    if let Some(chance) = &case.chance {
                        start = self.add(chance.into(), start, otherwise);
                    }
                    case.test
                        .as_ref()
                        .map_or(start, |test| self.test(test, start, otherwise))
                });
            }
            Effect::Assign(target, operator, value) => {
                return self.assignment((target.clone(), *operator, value.clone()), next);
            }
            Effect::Each(group, effects) => Op::Each(group.clone(), Box::new(body(effects))),
            Effect::Times(times, effects) => Op::Times(Box::new((times.clone(), body(effects)))),
            Effect::Move(order) => match strides.tabulate(order, me) {
                Some(stride) => Op::Stride(stride, order.clone()),
                None => Op::Move(order.clone()),
            },
            Effect::Let(local, value) => Op::Let(*local, Box::new(value.clone())),
            Effect::Say(message) => Op::Say(message.clone()),
            Effect::Spawn(kinds, place) => Op::Spawn(kinds.clone(), Box::new(place.clone())),
            Effect::Remove(who) => Op::Remove(who.clone()),
            Effect::Change(place, terrain) => Op::Change(Box::new(place.clone()), *terrain),
            Effect::End(ending) => Op::End(*ending),
        };
        self.add(op, next, next)
    }

    /// Setting a stat to the value that it has does nothing, and asking is cheaper than doing.
    fn assignment(&mut self, parts: (Target, Option<Operator>, Number), next: Label) -> Label {
        let constant = match parts {
            (Target::Stat(Who::Fixed(slot), stat), None, Number::Const(value)) => {
                Some(((slot, stat), value))
            }
            _ => None,
        };
        let assign = self.add(Op::Assign(Box::new(parts)), next, next);
        constant.map_or(assign, |(stat, value)| {
            self.compare_stat(stat, Comparison::EQUAL, value, next, assign)
        })
    }
}
