//! The `[[rules]]`, ready to run.

use std::sync::Arc;

use super::{ByKind, Eggs, Flow, Hatchery, Lowering};
use crate::game::chance::Key;
use crate::game::world::Phase;
use crate::quest::model::{KindId, KindSet, Rule, Rules, Zone};

/// One rule. A `who` or `with` that it does not have is empty.
#[derive(Debug)]
pub(in crate::game) struct Reaction {
    pub who: KindSet,
    pub with: KindSet,
    pub zone: Option<Zone>,
    /// Whether it is run for each of `who`, not once for nobody.
    pub has_who: bool,
    /// The key of its draws, where it is an act of its own.
    pub key: Key,
    pub flow: Flow,
    /// The same as `flow`, if that only brings on a creature.
    pub hatchery: Option<Hatchery>,
}

/// A rule for meeting, as it concerns one kind of mover.
#[derive(Debug)]
pub(in crate::game) struct Meeting {
    /// The kinds that it meets as the rule's `self`.
    pub as_self: KindSet,
    /// Those, and the kinds that it meets as the rule's `other`.
    pub with: KindSet,
    pub rule: Arc<Reaction>,
}

/// The rules that one kind's move can set off.
#[derive(Debug, Default)]
pub(in crate::game) struct Arrivals {
    pub meet: Box<[Meeting]>,
    pub enter: Box<[Arc<Reaction>]>,
}

/// The rules by what sets them off, each list in the order of the file.
#[derive(Debug)]
pub(in crate::game) struct Reactions {
    start: Vec<Reaction>,
    turn: Vec<Reaction>,
    turn_end: Vec<Reaction>,
    pub arrivals: ByKind<Arrivals>,
    pub death: Vec<Reaction>,
}

impl Reactions {
    pub(super) fn new(rules: &Rules, lowering: &mut Lowering<'_>, eggs: &Eggs<'_>) -> Self {
        let mut lower =
            |rules: &[Rule]| Vec::from_iter(rules.iter().map(|rule| Reaction::new(rule, lowering)));
        let triggers = &rules.triggers;
        let [enter, meet] = [&triggers.enter, &triggers.meet]
            .map(|rules| Vec::from_iter(lower(rules).into_iter().map(Arc::new)));
        let mut reactions = Self {
            start: lower(&triggers.start),
            turn: lower(&triggers.turn),
            turn_end: lower(&triggers.turn_end),
            arrivals: ByKind::new(rules, |kind| Arrivals {
                meet: (meet.iter().filter_map(|rule| Meeting::new(rule, kind))).collect(),
                enter: (enter.iter().filter(|rule| rule.who.has(kind)).cloned()).collect(),
            }),
            death: lower(&triggers.death),
        };
        for rule in reactions.turn.iter_mut().chain(&mut reactions.turn_end) {
            rule.hatchery = eggs.hatchery(&rule.flow).filter(|_| !rule.has_who);
        }
        reactions
    }

    /// The rules that make up a phase.
    #[inline(always)]
    pub fn timed(&self, phase: Phase) -> &[Reaction] {
        match phase {
            Phase::StartRules => &self.start,
            Phase::TurnRules => &self.turn,
            Phase::Dusk => &self.turn_end,
            _ => &[],
        }
    }
}

impl Reaction {
    fn new(rule: &Rule, lowering: &mut Lowering<'_>) -> Self {
        let flow = lowering.flow(&rule.script, rule.who.unwrap_or_default());
        Self {
            who: rule.who.unwrap_or_default(),
            with: rule.with.unwrap_or_default(),
            zone: rule.zone,
            has_who: rule.who.is_some(),
            key: Key::RULES.child(rule.index as u64),
            hatchery: None,
            flow,
        }
    }
}

impl Meeting {
    /// If either could be the rule's `self`, the mover is.
    fn new(rule: &Arc<Reaction>, mover: KindId) -> Option<Self> {
        let partners = |side: KindSet, others| {
            if side.has(mover) {
                others
            } else {
                KindSet::NONE
            }
        };
        let as_self = partners(rule.who, rule.with);
        let with = as_self | partners(rule.with, rule.who);
        let rule = Arc::clone(rule);
        (!with.is_empty()).then_some(Self {
            as_self,
            with,
            rule,
        })
    }
}
