//! Works out what one side secures at a node, from what it secures at the next ones.
//!
//! Every bound rests on one fact. Take any values that a step would lower nowhere. A side that keeps
//! to its best actions then never expects to lose any of its value, so it gets that value if the
//! game ends. If the game goes on for ever, nothing more is paid, and a positive value would be an
//! empty promise. So a step takes a little from a positive value whenever a turn passes, and no loop
//! can hold one up. A side may not stay in one turn for ever, so its own free actions cost a little too.

use super::graph::{Edge, Fork};
use crate::game::sum_below;
use crate::quest::Side;

/// Below this a float starts to lose digits, and a relative bound on rounding would not hold.
pub(super) const TINY: f64 = 1e-290;

// Where one of these is given a NaN, it is the first, and is passed over. `f64::max` is slower.

#[inline(always)]
pub(super) fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// At most the mean of some values, each with its chance, and never below the lowest of them.
/// `rounding` is the most that rounding can change a term, as a part of it.
#[inline(always)]
pub(super) fn mean_below(
    terms: impl Iterator<Item = (f64, f64)>,
    rounding: f64,
    grain: f64,
) -> f64 {
    let (mut sum, mut size, mut lowest) = (0.0, 0.0, f64::INFINITY);
    for (chance, value) in terms {
        let term = chance * value;
        (sum, size, lowest) = (sum + term, size + term.abs(), lesser(value, lowest));
    }
    let mut mean = sum - (lesser(size, f64::MAX) * rounding + TINY);
    if grain > 0.0 && mean < 0.0 {
        mean = lesser(((mean / grain) as i64 as f64 - 1.0) * grain, mean);
    }
    higher(mean, lowest)
}

/// How a node's value is worked out. It is always rounded down.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub side: Side,
    /// The part of a value that is taken. The more it is, the more a side prefers a quick way.
    pub toll: f64,
    /// A negative mean is rounded to a multiple of this, unless it is 0. A loop in which the other
    /// side can wait then soon has one value throughout, as a proof needs.
    pub grain: f64,
    /// Whether a turn that begins on the way is past the deadline.
    pub is_last_turn: bool,
}

impl Step {
    pub const LEAST_TOLL: f64 = f64::EPSILON;

    /// With no toll it proves nothing of a guess, but it keeps true bounds true.
    pub fn new(side: Side, toll: f64) -> Self {
        Self {
            side,
            toll,
            grain: 0.0,
            is_last_turn: false,
        }
    }

    pub fn strict(side: Side) -> Self {
        Self::new(side, Self::LEAST_TOLL)
    }

    #[inline(always)]
    pub fn value(self, fork: Fork<'_>, next: impl Fn(Edge) -> f64) -> f64 {
        match fork {
            Fork::Leaf => f64::NEG_INFINITY,
            Fork::Choice(chooser, edges) => {
                let values = edges.iter().map(|&e| self.action(chooser, e, next(e)));
                match chooser == self.side {
                    true => values.fold(f64::NEG_INFINITY, higher),
                    false => values.fold(f64::INFINITY, lesser),
                }
            }
            Fork::Chance(edges, lottery) => {
                let terms = (lottery.chances.iter().zip(edges)).map(|(&p, &edge)| (p, next(edge)));
                let mut mean = mean_below(terms, lottery.mean_rounding, self.grain);
                if lottery.passes_time {
                    mean = self.after_a_turn(mean);
                }
                let pay = if self.is_last_turn {
                    lottery.pay.early
                } else {
                    lottery.pay.whole
                };
                match pay[self.side] {
                    0.0 => mean,
                    pay => sum_below(pay, mean),
                }
            }
        }
    }

    /// The place of the first action that is best for `chooser`, by this side's values.
    pub fn best_action(self, chooser: Side, actions: &[Edge], next: impl Fn(Edge) -> f64) -> usize {
        let sign = if chooser == self.side { 1.0 } else { -1.0 };
        let values = actions
            .iter()
            .map(|&e| sign * self.action(chooser, e, next(e)));
        let best = values
            .enumerate()
            .reduce(|a, b| if b.1 > a.1 { b } else { a });
        best.map_or(0, |(place, _)| place)
    }

    #[inline(always)]
    fn action(self, chooser: Side, edge: Edge, value: f64) -> f64 {
        if edge.begins_turn() {
            self.after_a_turn(value)
        } else if edge.is_free() && chooser == self.side {
            value - self.toll * (lesser(value.abs(), f64::MAX) + TINY)
        } else {
            value
        }
    }

    #[inline(always)]
    fn after_a_turn(self, value: f64) -> f64 {
        lesser(value * (1.0 - self.toll), value)
    }
}
