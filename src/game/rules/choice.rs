//! One thing that a player can choose.

use crate::grid::{Direction, Spot, Ways};
use crate::quest::limits;
use crate::quest::model::{Aim, NOBODY, Slot, Variant};

/// One action, aimed. It is one word, since it is handed about in every turn: its target, its
/// action, its direction with a bit that tells whether it has one, and its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice(u64);

const _: () = assert!(2 * limits::CREATURES <= u16::MAX as usize);

impl Choice {
    #[inline]
    pub fn new(variant: Variant, target: Slot) -> Self {
        let direction = match variant.aim {
            Aim::Toward(direction) => 8 | direction as u64,
            Aim::Nothing | Aim::At(_) | Aim::AtEach(_) | Aim::AtSquare => 0,
        };
        Self(u64::from(target) | (variant.action as u64) << 16 | direction << 32)
    }

    /// `spot` must be one of the action's squares: being on offer does not ask that again.
    #[inline]
    pub fn at_square(variant: Variant, spot: Spot) -> Self {
        Self(Self::new(variant, NOBODY).0 | u64::from(spot.0) << 40)
    }

    /// The one choice that `variant` stands for, unless it aims at each of many.
    #[inline]
    pub fn only(variant: Variant) -> Option<Self> {
        match variant.aim {
            Aim::Nothing | Aim::Toward(_) => Some(Self::new(variant, NOBODY)),
            Aim::At(slot) => Some(Self::new(variant, slot)),
            Aim::AtEach(_) | Aim::AtSquare => None,
        }
    }

    /// Nobody, unless the action has a target.
    #[inline(always)]
    pub fn target(self) -> Slot {
        Slot::from(self.0 as u16)
    }

    /// The action's place in the file.
    #[inline(always)]
    pub fn action(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    /// North, unless the action has a direction.
    #[inline(always)]
    pub(super) fn facing(self) -> Direction {
        Direction::ALL[(self.0 >> 32) as usize % 8]
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        ((self.0 >> 32) as u8 != 0).then(|| self.facing())
    }

    /// Nowhere, unless the action is aimed at a square.
    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot((self.0 >> 40) as u32)
    }
}

/// Choices that each have a direction, in the order in which they win a tie.
#[derive(Debug)]
pub(crate) struct Steps {
    pub(super) choices: Box<[Choice]>,
    /// For each first rank of ways, the place of the first that is among them. No processor could
    /// guess where a search for it would end.
    firsts: [u16; 256],
}

impl Steps {
    pub(super) fn new(choices: &[Choice]) -> Self {
        let first = |rank| place_among(choices, Ways::from_rank(rank as u8), 0) as u16;
        Self {
            choices: choices.into(),
            firsts: std::array::from_fn(first),
        }
    }

    /// The place of the first that has the first rank of `ways`, or else one past the last.
    #[inline(always)]
    pub(super) fn first_among(&self, ways: Ways) -> usize {
        self.firsts[usize::from(ways.first_rank())].into()
    }

    /// The same, from this `place` on.
    pub(super) fn next_among(&self, ways: Ways, place: usize) -> usize {
        place_among(&self.choices, ways, place)
    }
}

fn place_among(choices: &[Choice], ways: Ways, from: usize) -> usize {
    let found = (from..choices.len()).find(|&place| ways.ranks_first(choices[place].facing()));
    found.unwrap_or(choices.len())
}
