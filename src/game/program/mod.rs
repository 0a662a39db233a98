//! A quest's rules, laid out for speed once and shared by all its games.

mod atlas;
mod birth;
mod flow;
mod formula;
mod habits;
mod hatchery;
mod lowering;
mod probe;
mod reactions;
mod stride;
mod tables;

use std::ops::Index;

use super::read::Choice;
use crate::quest::model::{KindId, KindSet, Rules};

pub(super) use atlas::{Atlas, Landing, Pages};
pub(super) use birth::{Birth, Debut};
pub(super) use flow::{Check, Condition, Flow, Named, Op, Spawn};
pub(super) use formula::{Formula, StatChange, Sum};
pub(super) use habits::Habits;
pub(super) use hatchery::{Egg, Hatchery};
pub(super) use reactions::{Meeting, Reaction, Reactions};
pub(super) use stride::{Gait, Stride};
pub(super) use tables::most_legs_in;

use hatchery::Eggs;
use lowering::Lowering;

/// One value for each possible `KindId`, so that finding it needs no test.
#[derive(Debug)]
pub(super) struct ByKind<T>([T; 1 << KindId::BITS]);

impl<T: Default> ByKind<T> {
    fn new(rules: &Rules, mut make: impl FnMut(KindId) -> T) -> Self {
        let exists = |index: &usize| *index < rules.kinds.len();
        let mut value = |index| Some(index).filter(exists).map(|kind| make(kind as KindId));
        Self(std::array::from_fn(|index| {
            value(index).unwrap_or_default()
        }))
    }
}

impl<T> Index<KindId> for ByKind<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, kind: KindId) -> &T {
        &self.0[usize::from(kind)]
    }
}

/// Every script and condition as a flat graph, and what is known of each kind and move.
#[derive(Debug)]
pub(crate) struct Program {
    pub(super) habits: ByKind<Habits>,
    pub(super) births: ByKind<Birth>,
    pub(super) cast: Vec<Debut>,
    pub(super) turns: ByKind<Flow>,
    /// Whether any kind's turn is one simple move and no more.
    pub(super) has_gaits: bool,
    pub(super) atlas: Atlas,
    pub(super) reactions: Reactions,
    /// When each action is on offer, and what it does.
    pub(super) actions: Vec<(Condition, Flow)>,
    pub(super) cheats: Vec<Flow>,
    pub(super) endings: Vec<Condition>,
    /// Every choice that could be on offer, unless that depends on who is alive.
    pub fixed_choices: Option<Vec<Choice>>,
}

impl Program {
    pub(super) fn new(rules: &Rules) -> Self {
        let (controls, habits) = (&rules.controls, Habits::of_all(rules));
        let mut lowering = Lowering::new(rules, &habits);
        let turns = ByKind::new(rules, |kind| {
            lowering.flow(&rules.kind(kind).turn, KindSet::only(kind))
        });
        let births = ByKind::new(rules, |kind| {
            let gait = turns[kind].sole_stride().map(|stride| stride.gait);
            let needs_more = controls.kinds.has(kind)
                || rules.endings_read.moves.has(kind)
                || (rules.reinforcements.iter().any(|sent| sent.kind == kind)
                    && rules.kind(kind).has_rolled_start());
            // A whole turn looks at the draw or at the leg, never both.
            let needs_both = |gait: &Gait| gait.picks > 0 && rules.writes.patrolled.has(kind);
            let gait = gait.filter(|gait| !needs_more && !needs_both(gait));
            Birth::new(rules, kind, gait.unwrap_or_default())
        });
        let eggs = Eggs {
            rules,
            births: &births,
            habits: &habits,
        };
        let actions = controls.actions.iter().map(|action| {
            let condition = lowering.condition(&action.when, &action.script.source);
            (condition, lowering.flow(&action.script, controls.kinds))
        });
        Self {
            actions: actions.collect(),
            cheats: (controls.cheats.iter())
                .map(|cheat| lowering.flow(&cheat.script, KindSet::NONE))
                .collect(),
            endings: (rules.endings.iter())
                .map(|ending| lowering.condition(&ending.when, &ending.source))
                .collect(),
            reactions: Reactions::new(rules, &mut lowering, &eggs),
            cast: Debut::of_all(rules, &eggs),
            fixed_choices: controls.variants.iter().map(|&v| Choice::only(v)).collect(),
            has_gaits: births.0.iter().any(|birth| birth.gait.has_answers()),
            atlas: lowering.into_atlas(),
            births,
            turns,
            habits,
        }
    }
}
