//! A quest's rules, laid out for speed once and shared by all its games.

mod birth;
mod flow;
mod habits;
mod lowering;
mod probe;
mod reactions;
mod stride;
mod tables;

use std::ops::Index;

use super::read::Choice;
use crate::quest::limits;
use crate::quest::model::{KindId, KindSet, Rules};

pub(super) use birth::{Birth, Start};
pub(super) use flow::{Check, Condition, Flow, Formula, Label, Named, Op, StatChange};
pub(super) use habits::Habits;
pub(super) use reactions::{Reaction, Reactions};
pub(super) use stride::{Landing, Stride};
pub(super) use tables::most_legs_in;

use lowering::Lowering;

/// One value for each kind that a quest could have, so that finding it needs no test.
#[derive(Debug)]
pub(super) struct ByKind<T>([T; limits::KINDS]);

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
        &self.0[usize::from(kind) % limits::KINDS]
    }
}

/// Every script and condition as a flat graph, and what is known of each kind and move.
#[derive(Debug)]
pub(crate) struct Program {
    pub(super) habits: ByKind<Habits>,
    pub(super) births: ByKind<Birth>,
    pub(super) turns: ByKind<Flow>,
    /// A kind's turn, if that is one simple move and no more.
    pub(super) whole_turns: ByKind<Stride>,
    /// Whether any kind has such a turn.
    pub(super) has_striders: bool,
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
        let whole_turns = ByKind::new(rules, |kind| {
            let needs_more = controls.kinds.has(kind) || rules.endings_read.moves.has(kind);
            let stride = turns[kind].sole_stride();
            stride.filter(|_| !needs_more).cloned().unwrap_or_default()
        });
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
            reactions: Reactions::new(&rules.triggers, &mut lowering),
            births: ByKind::new(rules, |kind| Birth::new(rules, kind)),
            fixed_choices: controls.variants.iter().map(|&v| Choice::only(v)).collect(),
            has_striders: whole_turns.0.iter().any(Stride::has_table),
            whole_turns,
            turns,
            habits,
        }
    }
}
