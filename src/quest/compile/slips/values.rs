//! The values that a number is likely to take at one point of a script.
//!
//! `possible` asks what cannot happen, and so errs toward more values. This asks what does happen,
//! and errs toward fewer: whatever depends on the board is unknown.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::quest::limits;
use crate::quest::model::*;

/// The least and the most of some values.
pub(super) type Span = (i64, i64);

/// The values of each stat and counter, where they are known.
pub(super) type Spans = HashMap<Name, Span>;

/// Something that holds a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Name {
    Local(Local),
    Counter(u16),
    Stat(KindId, StatId),
}

impl Name {
    pub fn variable(self, rules: &Rules) -> Option<&Variable> {
        match self {
            Self::Local(_) => None,
            Self::Counter(counter) => Some(&rules.counters[usize::from(counter)].variable),
            Self::Stat(kind, stat) => rules.kind(kind).variable(stat),
        }
    }

    /// As it is declared, without its owner.
    pub fn word(self, rules: &Rules) -> &str {
        match self {
            Self::Local(_) => "",
            Self::Counter(counter) => &rules.counters[usize::from(counter)].name,
            Self::Stat(_, stat) => &rules.stat_names[usize::from(stat)],
        }
    }
}

/// What is known of a number.
#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    pub span: Option<Span>,
    /// All that it was worked out from.
    pub sources: BTreeSet<Name>,
}

impl Value {
    fn within(least: i64, most: i64) -> Self {
        Self {
            span: Some((least, most)),
            sources: BTreeSet::new(),
        }
    }

    fn combine(mut self, other: Self, span: impl FnOnce(Span, Span) -> Option<Span>) -> Self {
        self.span = self.span.zip(other.span).and_then(|(a, b)| span(a, b));
        self.sources.extend(other.sources);
        self
    }

    /// What may be this or `other`.
    pub fn or(mut self, other: Self) -> Self {
        self.span = self.span.into_iter().chain(other.span).reduce(union);
        self.sources.extend(other.sources);
        self
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        self.combine(other, |a, b| apply(operator, a, b))
    }

    pub fn clamp(mut self, range: Range) -> Self {
        let clamp = |value: i64| value.clamp(range.min.into(), range.max.into());
        self.span = self.span.map(|(least, most)| (clamp(least), clamp(most)));
        self
    }
}

pub(super) fn union(a: Span, b: Span) -> Span {
    (a.0.min(b.0), a.1.max(b.1))
}

fn apply(operator: Operator, a: Span, b: Span) -> Option<Span> {
    let at = |a: i64, b: i64| {
        let value = i64::from(operator.checked(a.try_into().ok()?, b.try_into().ok()?)?);
        Some((value, value))
    };
    let corners = [at(a.0, b.0), at(a.0, b.1), at(a.1, b.0), at(a.1, b.1)];
    corners.into_iter().reduce(|a, b| Some(union(a?, b?)))?
}

/// A comparison that decides whether a point of a script is reached.
#[derive(Clone)]
pub(super) struct Guard<'a> {
    pub test: &'a Test,
    pub sources: BTreeSet<Name>,
}

/// What is known at one point of a script.
#[derive(Clone)]
pub(super) struct Knowledge<'a> {
    rules: &'a Rules,
    /// The kinds that each local may be.
    pub kinds: [KindSet; limits::LOCALS],
    /// What the script has set so far.
    pub assigned: BTreeMap<Name, Value>,
    pub guards: Vec<Guard<'a>>,
}

impl<'a> Knowledge<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            kinds: [KindSet::NONE; limits::LOCALS],
            assigned: BTreeMap::new(),
            guards: Vec::new(),
        }
    }

    /// About what it costs to copy this, or to look through it.
    pub fn size(&self) -> usize {
        let assigned = self.assigned.values().map(|value| &value.sources);
        let all = assigned.chain(self.guards.iter().map(|guard| &guard.sources));
        all.map(|sources| 1 + sources.len()).sum()
    }

    pub fn kinds_of(&self, who: &Who) -> KindSet {
        match who {
            Who::Fixed(slot) => KindSet::only(self.rules.unique_kind(*slot)),
            Who::Local(local) => self.kinds[usize::from(*local)],
            Who::Chosen(choice) => choice.1.kinds,
        }
    }

    /// What `number` may name, if it is only a name.
    pub fn names(&self, number: &Number) -> Vec<Name> {
        match number {
            Number::Local(local) => vec![Name::Local(*local)],
            Number::Counter(counter) => vec![Name::Counter(*counter)],
            Number::Stat(who, stat) => {
                let kinds = self.kinds_of(who).iter();
                kinds.map(|kind| Name::Stat(kind, *stat)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn read(&self, name: Name, usual: &Spans) -> Value {
        let mut value = self.assigned.get(&name).cloned().unwrap_or_else(|| Value {
            span: usual.get(&name).copied(),
            sources: BTreeSet::new(),
        });
        value.sources.insert(name);
        value
    }

    /// The values of `number`, where the stats and counters have their `usual` ones.
    pub fn value(&self, number: &Number, usual: &Spans) -> Value {
        let value = |number| self.value(number, usual);
        match number {
            Number::Const(whole) => Value::within((*whole).into(), (*whole).into()),
            Number::Local(_) | Number::Counter(_) | Number::Stat(..) => {
                let each = self.names(number).into_iter();
                each.fold(Value::default(), |all, name| all.or(self.read(name, usual)))
            }
            Number::Rolled(who, by_kind) => (by_kind.iter())
                .filter(|(kind, _)| self.kinds_of(who).has(*kind))
                .fold(Value::default(), |all, (_, dice)| all.or(value(dice))),
            Number::Truth(_) => Value::within(0, 1),
            Number::Arithmetic(operator, both) => value(&both[0]).apply(*operator, value(&both[1])),
            Number::If(test, branches) => {
                let guards = self.guards_in(test, usual);
                let [then, otherwise] = [&branches[0], &branches[1]].map(value);
                let mut either =
                    unless_guarded(then, &guards).or(unless_guarded(otherwise, &guards));
                (either.sources).extend(guards.into_iter().flat_map(|guard| guard.sources));
                either
            }
            Number::Dice(size) => value(&size[0]).combine(value(&size[1]), |count, sides| {
                Some((count.0.max(0), count.1.checked_mul(sides.1)?))
            }),
            Number::Pool(count, pool) => match **count {
                Number::Const(count) => {
                    let (count, kept) = (count as u32, pool.kept(count as u32).len() as u64);
                    let most = kept * u64::from(pool.sides * pool.most_rolls());
                    Value::within(pool.value(count, kept), pool.value(count, most))
                }
                _ => Value::default(),
            },
            Number::Between(ends) => {
                value(&ends[0]).combine(value(&ends[1]), |least, most| Some((least.0, most.1)))
            }
            _ => Value::default(),
        }
    }

    /// Goes on to where `test` has been found to be `holds`.
    pub fn assume(&mut self, test: &'a Test, holds: bool, usual: &Spans) {
        self.guards.extend(self.guards_in(test, usual));
        self.narrow_kinds(test, holds);
    }

    fn narrow_kinds(&mut self, test: &Test, holds: bool) {
        let (local, named) = match test {
            Test::Not(inner) => return self.narrow_kinds(inner, !holds),
            Test::All(tests) | Test::Any(tests) if matches!(test, Test::All(_)) == holds => {
                return tests.iter().for_each(|test| self.narrow_kinds(test, holds));
            }
            Test::Is(Who::Local(local), kinds) => (local, *kinds),
            Test::Same(Who::Local(local), one @ Who::Fixed(_)) => (local, self.kinds_of(one)),
            _ => return,
        };
        let kinds = &mut self.kinds[usize::from(*local)];
        *kinds = kinds
            .iter()
            .filter(|&kind| named.has(kind) == holds)
            .collect();
    }

    fn guards_in<'t>(&self, test: &'t Test, usual: &Spans) -> Vec<Guard<'t>> {
        match test {
            Test::Not(inner) => self.guards_in(inner, usual),
            Test::All(tests) | Test::Any(tests) => {
                Vec::from_iter(tests.iter().flat_map(|test| self.guards_in(test, usual)))
            }
            Test::Compare(_, a, b) if !rolls(a) && !rolls(b) => {
                let sources = self.value(a, usual).or(self.value(b, usual)).sources;
                vec![Guard { test, sources }]
            }
            _ => Vec::new(),
        }
    }
}

/// `value`, made unknown if a guard looks only at what it is made of: the author has seen to it.
pub(super) fn unless_guarded(value: Value, guards: &[Guard<'_>]) -> Value {
    let covers =
        |guard: &Guard<'_>| !guard.sources.is_empty() && guard.sources.is_subset(&value.sources);
    Value {
        span: value.span.filter(|_| !guards.iter().any(covers)),
        ..value
    }
}

fn rolls(number: &Number) -> bool {
    match number {
        Number::Dice(_) | Number::Pool(..) | Number::Between(_) | Number::Rolled(..) => true,
        Number::Arithmetic(_, operands) => operands.iter().any(rolls),
        _ => false,
    }
}

impl Target {
    /// What reads the number that this sets.
    pub(super) fn number(&self) -> Number {
        match self {
            Self::Local(local) => Number::Local(*local),
            Self::Counter(counter) => Number::Counter(*counter),
            Self::Stat(who, stat) => Number::Stat(who.clone(), *stat),
        }
    }
}
