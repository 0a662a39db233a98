//! The values that assignments take, and the commonest of them in a form that needs no walk.

use std::sync::Arc;

use super::ByKind;
use crate::game::context::Frame;
use crate::game::roster::Stats;
use crate::quest::model::*;

/// A number to work out.
#[derive(Debug)]
pub(in crate::game) struct Formula {
    pub number: Number,
    /// The same number, if it is that simple.
    pub sum: Option<Sum>,
}

impl Formula {
    pub(super) fn new(rules: &Rules, number: &Number) -> Self {
        let (number, sum) = (number.clone(), Sum::new(rules, number));
        Self { number, sum }
    }

    /// Whether it plainly draws nothing.
    pub(super) fn is_plain(&self) -> bool {
        fn is_plain(number: &Number) -> bool {
            match number {
                Number::Arithmetic(_, operands) => operands.iter().all(is_plain),
                _ => matches!(
                    number,
                    Number::Const(_) | Number::Counter(_) | Number::Stat(..)
                ),
            }
        }
        is_plain(&self.number)
    }
}

/// A sum is sure to be no fault while its stats are from 0 to less than this.
const SMALL: u32 = 1 << 24;

/// Constants and stats that are added or taken away, perhaps under a `min` or a `max`.
#[derive(Debug, Default)]
pub(in crate::game) struct Sum {
    constant: i32,
    terms: Vec<Term>,
    bounds: Range,
}

/// A stat of a unique creature, or of one that the rule has named.
#[derive(Debug)]
struct Term {
    sign: i32,
    /// Its [place](Stats::place) is `first`, plus `per_slot` times the slot that `local` holds.
    first: u32,
    per_slot: u32,
    local: Local,
}

impl Term {
    fn new(rules: &Rules, who: &Who, stat: StatId, sign: i32) -> Option<Self> {
        let (slot, per_slot, local) = match *who {
            Who::Fixed(slot) => (slot, 0, SELF),
            Who::Local(local) => (0, Stats::place(rules, 1, 0), local),
            Who::Chosen(_) => return None,
        };
        let first = Stats::place(rules, slot, stat);
        Some(Self {
            sign,
            first,
            per_slot,
            local,
        })
    }
}

impl Sum {
    fn new(rules: &Rules, mut number: &Number) -> Option<Self> {
        let mut sum = Self::default();
        if let Number::Arithmetic(operator @ (Operator::Min | Operator::Max), operands) = number {
            let ([Number::Const(bound), inner] | [inner, Number::Const(bound)]) = &**operands
            else {
                return None;
            };
            match operator {
                Operator::Min => sum.bounds.max = *bound,
                _ => sum.bounds.min = *bound,
            }
            number = inner;
        }
        sum.add(rules, number, 1).map(|_| sum)
    }

    /// Adds a part, and tells how large that or a step in it can be, unless it can be a fault.
    fn add(&mut self, rules: &Rules, number: &Number, sign: i32) -> Option<i32> {
        match number {
            &Number::Const(value) => {
                self.constant = self.constant.checked_add(value.checked_mul(sign)?)?;
                value.checked_abs()
            }
            Number::Stat(who, stat) => {
                self.terms.push(Term::new(rules, who, *stat, sign)?);
                Some(SMALL as i32)
            }
            Number::Arithmetic(operator @ (Operator::Add | Operator::Subtract), operands) => {
                let flip = if *operator == Operator::Add { 1 } else { -1 };
                let left = self.add(rules, &operands[0], sign)?;
                left.checked_add(self.add(rules, &operands[1], sign * flip)?)
            }
            _ => None,
        }
    }

    /// Its value, if all its stats are [small](SMALL).
    #[inline(always)]
    pub fn value(&self, stats: &Stats, frame: &Frame) -> Option<i32> {
        let (mut total, mut bits) = (self.constant, 0);
        for term in &self.terms {
            let value = stats.at(term.first + term.per_slot * frame.get(term.local));
            total = total.wrapping_add(value.wrapping_mul(term.sign));
            bits |= value as u32;
        }
        (bits < SMALL).then(|| self.bounds.clamp(total))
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
