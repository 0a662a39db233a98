//! The values that assignments take, and the commonest of them in a form that needs no walk.

use std::sync::Arc;

use super::{ByKind, Named};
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
    pub(super) fn new(number: &Number) -> Self {
        let (number, sum) = (number.clone(), Sum::new(number));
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

/// Constants and stats that are added or taken away, perhaps under a `min` or a `max`.
#[derive(Debug, Default)]
pub(in crate::game) struct Sum {
    constant: i64,
    /// What the constants come to without their signs.
    magnitude: i64,
    /// Each with its sign.
    stats: Vec<(Named, StatId, i64)>,
    bounds: Range,
}

impl Sum {
    fn new(mut number: &Number) -> Option<Self> {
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
        sum.add(number, 1).map(|()| sum)
    }

    fn add(&mut self, number: &Number, sign: i64) -> Option<()> {
        match number {
            &Number::Const(value) => {
                self.constant += sign * i64::from(value);
                self.magnitude += i64::from(value).abs();
            }
            Number::Stat(who, stat) => self.stats.push((Named::new(who)?, *stat, sign)),
            Number::Arithmetic(operator @ (Operator::Add | Operator::Subtract), operands) => {
                let flip = if *operator == Operator::Add { 1 } else { -1 };
                self.add(&operands[0], sign)?;
                self.add(&operands[1], sign * flip)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// Its value, unless the numbers are so large that a step on the way might be a fault.
    #[inline(always)]
    pub fn value(&self, stats: &Stats, frame: &Frame) -> Option<i32> {
        let (mut total, mut magnitude) = (self.constant, self.magnitude);
        for &(who, stat, sign) in &self.stats {
            let value = i64::from(stats.get(who.slot(frame), stat));
            (total, magnitude) = (total + sign * value, magnitude + value.abs());
        }
        (magnitude <= i32::MAX.into()).then(|| self.bounds.clamp(total as i32))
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
