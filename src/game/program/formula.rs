//! Arithmetic as a chain, in place of a tree.

use std::sync::Arc;

use super::ByKind;
use crate::game::roster::Stats;
use crate::quest::model::*;

/// A number. The commonest need no further look at an expression.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Term {
    Const(i32),
    /// A stat of a creature that the rule has named.
    StatOf(Local, StatId),
    /// A unique creature's stat, at this place among all stats.
    StatAt(u32),
    Other(Box<Number>),
}

impl Term {
    fn new(rules: &Rules, number: &Number) -> Self {
        match *number {
            Number::Const(value) => Self::Const(value),
            Number::Stat(Who::Local(local), stat) => Self::StatOf(local, stat),
            Number::Stat(Who::Fixed(slot), stat) => Self::StatAt(Stats::place(rules, slot, stat)),
            _ => Self::Other(Box::new(number.clone())),
        }
    }
}

/// A first number, and what is done to it in turn.
#[derive(Debug)]
pub(in crate::game) struct Formula {
    pub first: Term,
    pub steps: Vec<(Operator, Term)>,
}

impl Formula {
    pub(super) fn new(rules: &Rules, number: &Number) -> Self {
        use Operator::{Add, Gap, Max, Min, Multiply};
        let Number::Arithmetic(operator, operands) = number else {
            let (first, steps) = (Term::new(rules, number), Vec::new());
            return Self { first, steps };
        };
        // A constant rolls no dice and has no faults, so it may as well be read last.
        let (head, last) = match (operator, &**operands) {
            (Add | Multiply | Min | Max | Gap, [constant @ Number::Const(_), b]) => (b, constant),
            (_, [a, b]) => (a, b),
        };
        let mut formula = Self::new(rules, head);
        formula.steps.push((*operator, Term::new(rules, last)));
        formula
    }

    /// Whether it plainly draws nothing.
    pub(super) fn is_plain(&self) -> bool {
        let mut terms = (self.steps.iter().map(|(_, term)| term)).chain([&self.first]);
        terms.all(|term| match term {
            Term::Other(number) => matches!(**number, Number::Counter(_) | Number::Stat(..)),
            _ => true,
        })
    }
}

/// An assignment to a stat.
#[derive(Debug)]
pub(in crate::game) struct StatChange {
    pub who: Who,
    pub stat: StatId,
    pub operator: Option<Operator>,
    pub value: Formula,
    pub ranges: Arc<ByKind<Range>>,
    pub is_health: bool,
    /// Whether an ending may depend on the stat.
    pub is_watched: bool,
}
