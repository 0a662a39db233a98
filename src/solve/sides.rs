//! A value for each of the two sides.

use std::ops::{Index, IndexMut};

use crate::quest::Side;

/// The player's, and then the opponent's. A quest for one has an opponent that never chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct BySide<T>(pub [T; 2]);

pub(super) fn other(side: Side) -> Side {
    match side {
        Side::Player => Side::Opponent,
        Side::Opponent => Side::Player,
    }
}

impl<T> BySide<T> {
    #[inline(always)]
    pub fn new(each: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(each))
    }
}

impl BySide<f64> {
    /// What each side secures, if the player's value is from `lower` to `upper`.
    pub fn between(lower: f64, upper: f64) -> Self {
        Self([lower, -upper])
    }

    /// How much lies between what the two secure. Nothing does if they agree on an infinite value.
    pub fn gap(self) -> f64 {
        (-self.0[0] - self.0[1]).max(0.0)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
