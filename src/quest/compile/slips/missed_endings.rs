//! An ending such as `lives == 0`, where the number can step over that value.

use std::ptr;

use super::assignments::{Assignment, Assignments};
use super::gcd;
use super::origins::Origins;
use super::values::{Guard, Knowledge, Name};
use crate::quest::compile::Compiler;
use crate::quest::compile::possible::Possible;
use crate::quest::model::*;

/// Each ending is held against each pair of effects, which would be slow in a huge quest.
const MOST_WORK: usize = 100_000_000;

/// A stat or counter, on its way to the value that an ending waits for.
struct Approach<'a> {
    rules: &'a Rules,
    possible: &'a Possible<'a>,
    found: &'a Assignments<'a>,
    name: Name,
    goal: i32,
    /// 1 if it starts below the goal, and -1 if above.
    way: i32,
}

/// An assignment that moves the number toward the goal.
struct Step<'a> {
    assignment: &'a Assignment<'a>,
    /// The least and the most that it moves it.
    size: (i64, i64),
}

impl Compiler<'_> {
    pub(super) fn warn_of_missed_endings(&self, found: &Assignments<'_>, origins: &Origins<'_>) {
        let (rules, possible) = (&self.rules, &Possible::new(&self.rules, &self.rules.writes));
        let parts = Vec::from_iter(rules.endings.iter().flat_map(|ending| parts(&ending.when)));
        let size = parts.len() + found.all.len() + found.guards.len();
        let work = size.saturating_mul(size + rules.cast.len());
        if work.saturating_mul(parts.len()) > MOST_WORK {
            return;
        }
        for (ending, node) in rules.endings.iter().zip(self.file.list("endings")) {
            for (name, goal) in awaited(rules, &ending.when, &parts) {
                let way = match found.opening.get(&name) {
                    Some(start) if start.1 < goal.into() => 1,
                    Some(start) if start.0 > goal.into() => -1,
                    _ => continue,
                };
                let approach = Approach {
                    rules,
                    possible,
                    found,
                    name,
                    goal,
                    way,
                };
                let Some((culprit, how)) = approach.overshoot(&parts) else {
                    continue;
                };
                let word = name.word(rules);
                let number = match name {
                    Name::Stat(kind, _) => format!("{}.{word}", rules.kind(kind).id),
                    _ => word.into(),
                };
                let (operator, end) = if way > 0 {
                    (">=", "max")
                } else {
                    ("<=", "min")
                };
                let line = self.reporter.line(origins.of_assignment(culprit.effect));
                let problem = node.get("if").unwrap_or(node).origin.problem(format!(
                    "`{number}` can step over {goal} and miss this ending: line {line} {how}"
                ));
                self.reporter.warn(problem.help(format!(
                    "write `{number} {operator} {goal}`, or declare `{word}` with `{end} = {goal}`"
                )));
            }
        }
    }
}

impl<'a> Approach<'a> {
    /// An assignment that can take the number past the goal unseen, and how.
    fn overshoot(&self, endings: &[&Test]) -> Option<(&'a Assignment<'a>, &'static str)> {
        let beyond = self.goal.checked_add(self.way)?;
        let range = self.name.variable(self.rules)?.range;
        if !range.has(beyond) || self.is_seen_to(beyond, endings) {
            return None;
        }
        let steps = Vec::from_iter(self.changes().filter_map(|change| self.step(change)));
        let start = self.found.opening.get(&self.name)?;
        let distances = [start.0, start.1].map(|start| (start - i64::from(self.goal)).abs());
        let supply = steps
            .iter()
            .map(|step| self.most_runs(step)?.checked_mul(step.size.1));
        let supply = supply.reduce(|a, b| a?.checked_add(b?)).flatten();
        if supply.is_some_and(|supply| supply <= distances[0].min(distances[1])) {
            return None;
        }
        // Steps of 10 from 0 cannot miss 100.
        let spans = steps.iter().map(|step| step.size).chain([distances.into()]);
        let grain = spans.fold(0, |grain, (a, b)| if a == b { gcd(grain, a) } else { 1 });
        let is_long = |step: &&Step<'_>| step.size.1 > grain && !self.is_measured(step);
        if let Some(step) = steps.iter().find(is_long) {
            return Some((step.assignment, "can change it by more than is left"));
        }
        let unguarded = steps.iter().map(|step| step.assignment);
        let unguarded = Vec::from_iter(unguarded.filter(|step| self.guards(step).count() == 0));
        let has_company = |step| unguarded.iter().any(|other| self.follows(step, other));
        let step = unguarded
            .iter()
            .find(|step| self.repeats(step) || has_company(step))?;
        Some((
            step,
            "can change it a second time before the endings are checked",
        ))
    }

    fn changes(&self) -> impl Iterator<Item = &'a Assignment<'a>> {
        let (all, name) = (self.found.all.iter(), self.name);
        all.filter(move |change| change.names.contains(&name))
    }

    /// Whether the quest tests for values around the goal, or works the number out from itself.
    fn is_seen_to(&self, beyond: i32, endings: &[&Test]) -> bool {
        let compared = |test| comparison(self.rules, test).filter(|(name, ..)| *name == self.name);
        let guards = self
            .found
            .guards
            .iter()
            .filter_map(|guard| self.limit(guard));
        let far = if self.way > 0 { i32::MAX } else { i32::MIN };
        let mut ends = endings.iter().copied().filter_map(compared);
        let mut tests = guards.filter(|(how, _)| how.holds(0, 1) != how.holds(1, 0));
        ends.any(|(_, how, bound)| match how {
            Comparison::EQUAL => bound.abs_diff(self.goal) == 1,
            _ => how.holds(far, bound) && !how.holds(!far, bound),
        }) || tests.any(|(how, bound)| how.holds(beyond, bound) != how.holds(self.goal, bound))
            || self
                .changes()
                .any(|change| change.value.sources.contains(&self.name))
    }

    /// How `guard` compares the number with a constant, if that is all that it does.
    fn limit(&self, guard: &Guard<'_>) -> Option<(Comparison, i32)> {
        match guard.test {
            Test::Compare(how, Number::Counter(_) | Number::Stat(..), Number::Const(bound)) => {
                guard.sources.contains(&self.name).then_some((*how, *bound))
            }
            _ => None,
        }
    }

    fn guards(&self, step: &'a Assignment<'a>) -> impl Iterator<Item = &'a Guard<'a>> {
        let name = self.name;
        (step.guards.iter()).filter(move |guard| guard.sources.contains(&name))
    }

    /// Whether a guard asks more than whether the goal is reached, such as whether the step fits.
    fn is_measured(&self, step: &Step<'a>) -> bool {
        let asks_more = |guard| {
            self.limit(guard)
                .is_none_or(|(_, bound)| bound != self.goal)
        };
        self.guards(step.assignment).any(asks_more)
    }

    fn step(&self, assignment: &'a Assignment<'a>) -> Option<Step<'a>> {
        let sign = match (assignment.operator?, assignment.position.rule) {
            (_, Some((Trigger::Start, _))) => return None,
            (Operator::Add, _) => self.way,
            (Operator::Subtract, _) => -self.way,
            _ => return None,
        };
        let grows = |other: &Assignment<'_>| {
            let mut names = other.names.iter();
            other.operator == Some(Operator::Add)
                && names.any(|name| assignment.value.sources.contains(name))
        };
        let span = assignment.value.span;
        let span = span.filter(|_| !self.found.all.iter().any(grows));
        let (least, most) = span.unwrap_or((0, i32::MAX.into()));
        let (least, most) = if sign > 0 {
            (least, most)
        } else {
            (-most, -least)
        };
        let size = (least.max(1), most);
        (most > 0).then_some(Step { assignment, size })
    }

    /// How many creatures of `kinds` a game can have, unless more can come.
    fn population(&self, kinds: KindSet) -> Option<i64> {
        let mut reserves = self.rules.reinforcements.iter();
        let grows =
            kinds.overlaps(self.rules.writes.spawned) || reserves.any(|r| kinds.has(r.kind));
        let cast = self
            .rules
            .cast
            .iter()
            .filter(|entrance| kinds.has(entrance.kind));
        (!grows).then(|| cast.count() as i64)
    }

    /// How often a step can be taken in a game, if it uses up a creature each time.
    fn most_runs(&self, step: &Step<'a>) -> Option<i64> {
        let position = &step.assignment.position;
        if let Some((Trigger::Death, rule)) = position.rule {
            return self.population(rule.who?);
        }
        let mut members = members(step.assignment).into_iter();
        let (_, kinds) = members.find(|(local, _)| removes(&position.script.effects, *local))?;
        self.population(kinds)
    }

    /// Whether one act can make this assignment twice.
    fn repeats(&self, step: &Assignment<'_>) -> bool {
        let is_crowd = |&(local, kinds): &(Local, KindSet)| {
            let is_own = matches!(step.target, Target::Stat(Who::Local(who), _) if *who == local);
            let can_gather = match step.position.rule {
                _ if local > OTHER => true,
                Some((Trigger::Meet, _)) => self.can_share(kinds),
                Some((Trigger::Death, _)) => local == SELF && self.can_die_together(kinds),
                Some((trigger, _)) => trigger.is_timed(),
                None => false,
            };
            !is_own && can_gather && self.population(kinds).is_none_or(|count| count > 1)
        };
        let is_times =
            |effect: &&Effect| matches!(effect, Effect::Times(..) | Effect::EachSquare(..));
        step.position.loops.iter().any(is_times) || members(step).iter().any(is_crowd)
    }

    /// Whether a creature of `kinds` can come to a square that another holds.
    fn can_share(&self, kinds: KindSet) -> bool {
        let loose = kinds.iter().filter(|&kind| !self.rules.kind(kind).solid);
        self.possible.can_move(loose.collect())
    }

    fn can_die_together(&self, kinds: KindSet) -> bool {
        let is_theirs = |name: &Name| matches!(*name, Name::Stat(kind, stat) if kinds.has(kind) && Some(stat) == self.rules.health);
        let mut in_loops = self
            .found
            .all
            .iter()
            .filter(|blow| !blow.position.loops.is_empty());
        in_loops.any(|blow| blow.names.iter().any(is_theirs))
    }

    /// Whether the act that makes `step` can make `other` as well.
    fn follows(&self, step: &Assignment<'_>, other: &Assignment<'_>) -> bool {
        let (here, there) = (&step.position, &other.position);
        if ptr::eq(here.script, there.script) {
            return !ptr::eq(step, other) && here.goes_with(there);
        }
        match (here.rule, there.rule) {
            (Some((Trigger::Meet, meeting)), Some((Trigger::Meet | Trigger::Enter, _))) => {
                let mut sides = meeting.who.into_iter().chain(meeting.with);
                sides.all(|kinds| self.can_share(kinds))
            }
            _ => false,
        }
    }
}

/// The creatures that an assignment is made for, one at a time: a local, and its kinds.
fn members(assignment: &Assignment<'_>) -> Vec<(Local, KindSet)> {
    let rule = assignment.position.rule.into_iter();
    let parties = rule.flat_map(|(_, rule)| [(SELF, rule.who), (OTHER, rule.with)]);
    let groups = (assignment.position.loops.iter()).filter_map(|effect| match effect {
        Effect::Each(group, _) => Some((group.it, group.kinds)),
        _ => None,
    });
    let parties = parties.filter_map(|(local, kinds)| Some((local, kinds?)));
    parties.chain(groups).collect()
}

fn removes(effects: &[Effect], local: Local) -> bool {
    Effect::any(effects, &|effect| match effect {
        Effect::Remove(who) | Effect::Assign(Target::Stat(who, _), None, Number::Const(0)) => {
            *who == Who::Local(local)
        }
        _ => false,
    })
}

/// The conditions that `test` joins with `and` and `or`.
fn parts(test: &Test) -> Vec<&Test> {
    match test {
        Test::All(tests) | Test::Any(tests) => tests.iter().flat_map(parts).collect(),
        part => vec![part],
    }
}

/// Each number that `test` wants to be exactly some value. `endings` are the parts of all endings.
fn awaited(rules: &Rules, test: &Test, endings: &[&Test]) -> Vec<(Name, i32)> {
    let is_shared = |part: &Test| endings.iter().filter(|other| **other == part).count() > 1;
    match test {
        // `at(hero, exit) and gold == 10` only tells apart the games that end at the exit.
        Test::All(tests) if tests.iter().any(is_shared) => Vec::new(),
        Test::All(tests) | Test::Any(tests) => {
            Vec::from_iter(tests.iter().flat_map(|test| awaited(rules, test, endings)))
        }
        _ => match comparison(rules, test) {
            Some((name, Comparison::EQUAL, goal)) => vec![(name, goal)],
            _ => Vec::new(),
        },
    }
}

/// `test`, if it compares a counter or a single creature's stat with a constant.
fn comparison(rules: &Rules, test: &Test) -> Option<(Name, Comparison, i32)> {
    let (number, how, bound) = match test {
        Test::Compare(how, number, Number::Const(bound)) => (number, *how, *bound),
        Test::Compare(how, Number::Const(bound), number) => (number, how.mirrored(), *bound),
        _ => return None,
    };
    match Knowledge::new(rules).names(number)[..] {
        [name] => Some((name, how, bound)),
        _ => None,
    }
}
