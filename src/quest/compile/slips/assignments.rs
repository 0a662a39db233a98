//! Every assignment that a game without cheats can make, with what is known where it stands.

use std::collections::BTreeSet;
use std::ptr;

use super::values::{Guard, Knowledge, Name, Span, Spans, Value, union, unless_guarded};
use crate::quest::model::*;

/// How much may be looked at, so that checking a huge quest stays quick.
const BUDGET: usize = 1_000_000;

/// What a walk through the scripts of a quest found.
pub(super) struct Assignments<'a> {
    pub all: Vec<Assignment<'a>>,
    /// Each comparison that decides whether some effect runs.
    pub guards: Vec<Guard<'a>>,
    /// The values once the `start` rules have run.
    pub opening: Spans,
}

/// One change to a stat or a counter.
pub(super) struct Assignment<'a> {
    pub effect: &'a Effect,
    pub target: &'a Target,
    /// What the target may be.
    pub names: Vec<Name>,
    /// `Add` or `Subtract`, also where it is written `x = x + ...`.
    pub operator: Option<Operator>,
    /// What is assigned, added or subtracted.
    pub operand: &'a Number,
    pub value: Value,
    pub guards: Vec<Guard<'a>>,
    pub position: Position<'a>,
}

/// Where an effect stands.
#[derive(Clone)]
pub(super) struct Position<'a> {
    pub script: &'a Script,
    pub rule: Option<(Trigger, &'a Rule)>,
    /// Each choice that it is inside, with the case taken, the outermost first.
    pub cases: Vec<(&'a [Case], usize)>,
    /// Each `each` and `times` that it is inside.
    pub loops: Vec<&'a Effect>,
}

impl Position<'_> {
    /// Whether one run of a script can pass both here and `there`, whatever its conditions say.
    pub fn goes_with(&self, there: &Self) -> bool {
        let pairs = self.cases.iter().zip(&there.cases);
        let shared = pairs
            .take_while(|(a, b)| ptr::eq(a.0, b.0) && a.1 == b.1)
            .count();
        let (here, there) = (&self.cases[shared..], &there.cases[shared..]);
        let are_rivals = here
            .first()
            .zip(there.first())
            .is_some_and(|(a, b)| ptr::eq(a.0, b.0));
        let mut choices = there.iter().flat_map(|(cases, taken)| &cases[..=*taken]);
        !are_rivals && choices.all(|case| case.test.is_none())
    }
}

impl<'a> Assignments<'a> {
    /// `None` for a quest that is too large to judge.
    pub fn of(rules: &'a Rules) -> Option<Self> {
        let mut walk = Walk {
            rules,
            usual: starting_values(rules),
            found: Vec::new(),
            guards: Vec::new(),
            budget: BUDGET,
        };
        // These rules run before anyone acts, so the values that they replace are never seen.
        walk.settle(Trigger::Start)?;
        let opening = walk.usual.clone();
        walk.settle(Trigger::Turn)?;
        // The usual values are those, and what any one script makes of them.
        for (name, span) in walk.scripts()? {
            if !matches!(name, Name::Stat(_, stat) if Some(stat) == rules.health) {
                (walk.usual.entry(name)).and_modify(|known| *known = union(*known, span));
            }
        }
        (walk.found, walk.guards) = Default::default();
        walk.scripts()?;
        Some(Self {
            all: walk.found,
            guards: walk.guards,
            opening,
        })
    }
}

fn starting_values(rules: &Rules) -> Spans {
    let counters = (0..).zip(&rules.counters);
    let counters = counters.map(|(id, counter)| (Name::Counter(id), &counter.variable));
    let stats = (0..).zip(&rules.kinds).flat_map(|(id, kind)| {
        (kind.stats.iter()).map(move |(stat, variable)| (Name::Stat(id, *stat), variable))
    });
    let (known, mut spans) = (Knowledge::new(rules), Spans::new());
    for (name, variable) in counters.chain(stats) {
        let start = known.value(&variable.start, &spans).clamp(variable.range);
        spans.extend(start.span.map(|span| (name, span)));
    }
    spans
}

/// Each method gives `None` once the budget is spent.
struct Walk<'a> {
    rules: &'a Rules,
    usual: Spans,
    found: Vec<Assignment<'a>>,
    guards: Vec<Guard<'a>>,
    budget: usize,
}

impl<'a> Walk<'a> {
    /// Makes what these rules leave behind the usual values.
    fn settle(&mut self, trigger: Trigger) -> Option<()> {
        for rule in self.rules.set_off_by(trigger) {
            for (name, value) in self.rule(rule)?.assigned {
                self.usual.remove(&name);
                self.usual.extend(value.span.map(|span| (name, span)));
            }
        }
        Some(())
    }

    /// Walks every script, and gives the values that they leave behind.
    fn scripts(&mut self) -> Option<Vec<(Name, Span)>> {
        let (rules, mut ends) = (self.rules, Vec::new());
        for (id, kind) in (0..).zip(&rules.kinds) {
            let known = self.between(KindSet::only(id), KindSet::NONE);
            ends.push(self.script(&kind.turn, None, known)?.assigned);
        }
        for rule in &rules.triggers {
            let assigned = self.rule(rule)?.assigned;
            if !matches!(rule.on, Trigger::Start | Trigger::Turn) {
                ends.push(assigned);
            }
        }
        for (index, action) in rules.controls.actions.iter().enumerate() {
            let variants = rules.controls.variants.iter();
            let targets = variants.filter_map(|variant| match variant.aim {
                Aim::At(slot) if variant.action == index => Some(rules.unique_kind(slot)),
                Aim::AtEach(kind) if variant.action == index => Some(kind),
                _ => None,
            });
            self.spend(rules.controls.variants.len() / 16)?;
            let mut known = self.between(action.kinds, targets.collect());
            known.assume(&action.when, true, &self.usual);
            ends.push(self.script(&action.script, None, known)?.assigned);
        }
        let spans = ends.into_iter().flatten();
        Some(Vec::from_iter(
            spans.filter_map(|(name, value)| Some((name, value.span?))),
        ))
    }

    /// What is known as a script starts, where `self` and `other` are of these kinds.
    fn between(&self, me: KindSet, other: KindSet) -> Knowledge<'a> {
        let only_one = me
            .single()
            .filter(|&kind| self.rules.kind(kind).unique.is_some());
        let mut known = Knowledge::new(self.rules);
        known.kinds[usize::from(SELF)] = me;
        known.kinds[usize::from(OTHER)] = only_one.map_or(other, |kind| other.without(kind));
        known
    }

    fn rule(&mut self, rule: &'a Rule) -> Option<Knowledge<'a>> {
        let known = self.between(rule.who.unwrap_or_default(), rule.with.unwrap_or_default());
        self.script(&rule.script, Some((rule.on, rule)), known)
    }

    fn script(
        &mut self,
        script: &'a Script,
        rule: Option<(Trigger, &'a Rule)>,
        mut known: Knowledge<'a>,
    ) -> Option<Knowledge<'a>> {
        let position = Position {
            script,
            rule,
            cases: Vec::new(),
            loops: Vec::new(),
        };
        self.effects(&script.effects, &position, &mut known)?;
        Some(known)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(work)?;
        Some(())
    }

    fn effects(
        &mut self,
        effects: &'a [Effect],
        position: &Position<'a>,
        known: &mut Knowledge<'a>,
    ) -> Option<()> {
        for effect in effects {
            self.spend(1 + known.size())?;
            match effect {
                Effect::Let(local, Binding::Number(number)) => {
                    let value = known.value(number, &self.usual);
                    known.assigned.insert(Name::Local(*local), value);
                }
                Effect::Let(local, Binding::Creature(who)) => {
                    if let Who::Chosen(choice) = who {
                        self.take_member(&choice.1, known);
                    }
                    known.kinds[usize::from(*local)] = known.kinds_of(who);
                }
                Effect::Assign(target, operator, number) => {
                    self.assign(effect, (target, *operator, number), position, known);
                }
                Effect::First(cases) => self.cases(cases, position, known)?,
                Effect::Draw(local, _) => {
                    _ = known.assigned.insert(Name::Local(*local), Value::default())
                }
                Effect::Blame(_, body) => self.effects(body, position, known)?,
                Effect::Each(_, body) | Effect::EachSquare(.., body) | Effect::Times(_, body) => {
                    let (mut inner, mut inside) = (known.clone(), position.clone());
                    if let Effect::Each(group, _) = effect {
                        self.take_member(group, &mut inner);
                    }
                    inside.loops.push(effect);
                    self.effects(body, &inside, &mut inner)?;
                    known.assigned = inner.assigned;
                }
                _ => {}
            }
        }
        Some(())
    }

    fn take_member(&self, group: &'a Group, known: &mut Knowledge<'a>) {
        known.kinds[usize::from(group.it)] = group.kinds;
        if let Some(filter) = &group.filter {
            known.assume(filter, true, &self.usual);
        }
    }

    fn cases(
        &mut self,
        cases: &'a [Case],
        position: &Position<'a>,
        known: &mut Knowledge<'a>,
    ) -> Option<()> {
        let (mut untaken, mut ends) = (known.clone(), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            self.spend(1 + untaken.size())?;
            let (mut taken, mut inside) = (untaken.clone(), position.clone());
            if let Some(test) = &case.test {
                taken.assume(test, true, &self.usual);
                untaken.assume(test, false, &self.usual);
            }
            inside.cases.push((cases, index));
            self.effects(&case.effects, &inside, &mut taken)?;
            ends.push(taken);
        }
        let guards = untaken.guards.split_off(known.guards.len());
        if !cases.last().is_some_and(Case::is_always) {
            ends.push(untaken);
        }
        let names = ends.iter().flat_map(|end| end.assigned.keys());
        for name in BTreeSet::from_iter(names.copied()) {
            self.spend(ends.len())?;
            let before = known.read(name, &self.usual);
            let each = Vec::from_iter(ends.iter().map(|end| end.read(name, &self.usual)));
            if each.iter().any(|value| value.span != before.span) {
                // A case may have been there to mend the value, as in `if = "blow < 0"`.
                let after = each.into_iter().fold(Value::default(), Value::or);
                known.assigned.insert(name, unless_guarded(after, &guards));
            }
        }
        self.guards.extend(guards);
        Some(())
    }

    fn assign(
        &mut self,
        effect: &'a Effect,
        (target, operator, operand): (&'a Target, Option<Operator>, &'a Number),
        position: &Position<'a>,
        known: &mut Knowledge<'a>,
    ) {
        let itself = target.number();
        let (operator, operand) = match (operator, operand) {
            (None, Number::Arithmetic(step @ (Operator::Add | Operator::Subtract), both))
                if both[0] == itself =>
            {
                (Some(*step), &both[1])
            }
            written => written,
        };
        let (names, value) = (known.names(&itself), known.value(operand, &self.usual));
        for &name in &names {
            let result = match operator {
                Some(operator) => known.read(name, &self.usual).apply(operator, value.clone()),
                None => value.clone(),
            };
            let range = name.variable(self.rules).map_or(Range::ANY, |v| v.range);
            known.assigned.insert(name, result.clamp(range));
        }
        if !matches!(target, Target::Local(_)) {
            self.found.push(Assignment {
                effect,
                target,
                names,
                operator,
                operand,
                value,
                guards: known.guards.clone(),
                position: position.clone(),
            });
        }
    }
}
