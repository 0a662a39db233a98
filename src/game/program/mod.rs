//! A quest's rules, laid out for speed once and shared by all its games.

mod birth;
mod flow;
mod habits;
mod probe;
mod stride;

use super::chance::Key;
use super::read::Choice;
use crate::quest::limits;
use crate::quest::model::{KindId, KindSet, Rules, Script};

pub(super) use birth::{Birth, Start};
pub(super) use flow::{Check, Condition, Flow, Op};
pub(super) use habits::Habits;
pub(super) use stride::{Landing, Stride};

use flow::Lowering;
use stride::Strides;

/// Every script and condition as a flat graph, and what is known of each kind and move.
#[derive(Debug)]
pub(crate) struct Program {
    habits: [Habits; limits::KINDS],
    /// By kind: its turn, if that is one simple move and no more.
    pub(super) whole_turns: Box<[Stride; 256]>,
    /// By kind.
    pub(super) births: Vec<Birth>,
    /// By kind.
    pub(super) turns: Vec<Flow>,
    /// By the rule's place in the file, each with the key of its draws.
    pub(super) rules: Vec<(Key, Flow)>,
    pub(super) actions: Vec<Flow>,
    pub(super) action_conditions: Vec<Condition>,
    pub(super) cheats: Vec<Flow>,
    pub(super) endings: Vec<Condition>,
    /// Every choice that could be on offer, unless that depends on who is alive.
    pub fixed_choices: Option<Vec<Choice>>,
    /// The tables of all strides, end to end.
    pub(super) landings: Vec<Landing>,
    /// Whether any kind's whole turn is a stride.
    pub(super) has_striders: bool,
}

impl Program {
    pub(super) fn new(rules: &Rules) -> Self {
        let habits = Habits::of_all(rules);
        let mut strides = Strides::new(rules, &habits);
        let mut lower = |script: &Script, me: Option<KindSet>| {
            let me = me.and_then(KindSet::single);
            Lowering::new(rules).flow(&script.effects, me, &mut strides)
        };
        let turns: Vec<Flow> = (0..)
            .zip(&rules.kinds)
            .map(|(id, kind)| lower(&kind.turn, Some(KindSet::only(id))))
            .collect();
        let controls = &rules.controls;
        let actions = controls.actions.iter();
        let actions = actions
            .map(|action| lower(&action.script, Some(controls.kinds)))
            .collect();
        let mut in_file_order = Vec::from_iter(rules.triggers.all());
        in_file_order.sort_by_key(|rule| rule.index);
        let rule_flows = in_file_order
            .iter()
            .map(|rule| {
                (
                    Key::RULES.child(rule.index as u64),
                    lower(&rule.script, rule.who),
                )
            })
            .collect();
        let cheats = controls
            .cheats
            .iter()
            .map(|cheat| lower(&cheat.script, None))
            .collect();
        let landings = strides.into_landings();
        let mut whole_turns = Box::new([Stride::default(); 256]);
        for (id, turn) in (0..).zip(&turns) {
            let needs_more = controls.kinds.has(id) || rules.endings_read.moves.has(id);
            if let Some(stride) = turn.sole_stride(rules.kind(id)).filter(|_| !needs_more) {
                whole_turns[usize::from(id)] = stride;
            }
        }
        let condition = |test| Lowering::new(rules).condition(test);
        Self {
            has_striders: whole_turns.iter().any(Stride::has_table),
            whole_turns,
            births: rules
                .kinds
                .iter()
                .map(|kind| Birth::new(rules, kind))
                .collect(),
            habits,
            turns,
            rules: rule_flows,
            actions,
            action_conditions: controls
                .actions
                .iter()
                .map(|a| condition(&a.when))
                .collect(),
            cheats,
            endings: rules.endings.iter().map(|e| condition(&e.when)).collect(),
            fixed_choices: controls
                .variants
                .iter()
                .copied()
                .map(Choice::only)
                .collect(),
            landings,
        }
    }

    #[inline(always)]
    pub(super) fn habits(&self, kind: KindId) -> &Habits {
        &self.habits[usize::from(kind) % limits::KINDS]
    }
}
