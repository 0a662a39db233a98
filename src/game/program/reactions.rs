//! The `[[rules]]`, ready to run.

use super::flow::Gate;
use super::{Flow, Lowering};
use crate::game::chance::Key;
use crate::quest::model::{KindSet, Rule, Triggers, Zone};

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
    pub gate: Option<Gate>,
}

/// The rules by what sets them off, each list in the order of the file.
#[derive(Debug)]
pub(in crate::game) struct Reactions {
    pub start: Vec<Reaction>,
    pub turn: Vec<Reaction>,
    pub turn_end: Vec<Reaction>,
    pub enter: Vec<Reaction>,
    pub meet: Vec<Reaction>,
    pub death: Vec<Reaction>,
}

impl Reactions {
    pub(super) fn new(triggers: &Triggers, lowering: &mut Lowering<'_>) -> Self {
        let mut lower = |rules: &[Rule]| {
            let reaction = |rule: &Rule| {
                let flow = lowering.flow(&rule.script, rule.who.unwrap_or_default());
                Reaction {
                    who: rule.who.unwrap_or_default(),
                    with: rule.with.unwrap_or_default(),
                    zone: rule.zone,
                    has_who: rule.who.is_some(),
                    key: Key::RULES.child(rule.index as u64),
                    gate: flow.gate(),
                    flow,
                }
            };
            rules.iter().map(reaction).collect()
        };
        Self {
            start: lower(&triggers.start),
            turn: lower(&triggers.turn),
            turn_end: lower(&triggers.turn_end),
            enter: lower(&triggers.enter),
            meet: lower(&triggers.meet),
            death: lower(&triggers.death),
        }
    }
}
