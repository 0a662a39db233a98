//! How a node goes on: its edges, and who or what picks one.

use super::Id;
use crate::quest::Side;
use crate::solve::sides::BySide;

/// A step to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solve) struct Edge(u32);

impl Edge {
    const BEGINS_TURN: u32 = 1;
    const IS_FREE: u32 = 2;
    pub const FLAG_BITS: u32 = 2;

    pub fn new(to: Id, begins_turn: bool) -> Self {
        Self(to << Self::FLAG_BITS | u32::from(begins_turn))
    }

    /// The same step, marked as [free](Self::is_free) or not.
    pub fn free_if(self, is_free: bool) -> Self {
        Self(self.0 | if is_free { Self::IS_FREE } else { 0 })
    }

    /// The same step, to another node.
    #[inline(always)]
    pub fn leading_to(self, to: Id) -> Self {
        Self(to << Self::FLAG_BITS | self.0 & (Self::BEGINS_TURN | Self::IS_FREE))
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        (self.0 >> Self::FLAG_BITS) as usize
    }

    #[inline(always)]
    pub fn begins_turn(self) -> bool {
        self.0 & Self::BEGINS_TURN != 0
    }

    /// Whether it is an action after which the same creature may choose again.
    #[inline(always)]
    pub fn is_free(self) -> bool {
        self.0 & Self::IS_FREE != 0
    }
}

/// What each side can expect, at the least, to be paid on the way to the next node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::solve) struct Pay {
    pub whole: BySide<f64>,
    /// The part that comes before any turn begins.
    pub early: BySide<f64>,
}

/// The chances of a node's edges, and what they pay. Many nodes share one.
#[derive(Clone, Default)]
pub(in crate::solve) struct Lottery {
    pub chances: Vec<f64>,
    pub pay: Pay,
    /// Whether a turn may begin on the way, or an opponent that is not solved for may act again.
    pub passes_time: bool,
    /// The most that rounding has changed a chance, and can change a term of a mean, as a part of it.
    pub rounding: f64,
    pub mean_rounding: f64,
}

impl Lottery {
    /// Takes these chances, each of which has been rounded so many times.
    pub fn set_chances(&mut self, chances: impl Iterator<Item = f64>, roundings: usize) {
        self.chances.clear();
        self.chances.extend(chances);
        self.rounding = rounding(roundings);
        self.mean_rounding = rounding(roundings + self.chances.len() + 4);
    }

    /// Words that are equal only for equal lotteries.
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        key.clear();
        key.extend([self.passes_time.into(), self.rounding.to_bits()]);
        let pay = [self.pay.whole.0, self.pay.early.0].into_iter().flatten();
        key.extend(pay.map(f64::to_bits));
        key.extend(self.chances.iter().map(|chance| chance.to_bits()));
    }
}

/// The most that so many roundings can change a product or a sum of like signs, as a part of it.
pub(in crate::solve) fn rounding(roundings: usize) -> f64 {
    roundings as f64 * f64::EPSILON * 0.501
}

/// Who or what picks one of a node's edges.
pub(in crate::solve) enum Picker {
    Side(Side),
    Chance(Lottery),
}

/// What is known of how a node goes on.
#[derive(Clone, Copy)]
pub(in crate::solve) enum Fork<'g> {
    /// It is an ending, or has not been explored.
    Leaf,
    /// One edge for each action on offer, in their order.
    Choice(Side, &'g [Edge]),
    Chance(&'g [Edge], &'g Lottery),
}

impl<'g> Fork<'g> {
    #[inline(always)]
    pub fn new(picker: &'g Picker, edges: &'g [Edge]) -> Self {
        match picker {
            Picker::Side(side) => Self::Choice(*side, edges),
            Picker::Chance(lottery) => Self::Chance(edges, lottery),
        }
    }

    #[inline(always)]
    pub fn edges(self) -> &'g [Edge] {
        match self {
            Self::Leaf => &[],
            Self::Choice(_, edges) | Self::Chance(edges, _) => edges,
        }
    }
}
