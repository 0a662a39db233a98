//! One thing that a player can choose.

use crate::grid::{Direction, Ways};
use crate::quest::model::{Aim, NOBODY, Slot, Variant};

/// One action, aimed. It is one word, since it is handed about in every turn: its target, its
/// action, and its direction with a bit that tells whether it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice(u64);

impl Choice {
    #[inline]
    pub fn new(variant: Variant, target: Slot) -> Self {
        let direction = match variant.aim {
            Aim::Toward(direction) => 8 | direction as u64,
            Aim::Nothing | Aim::At(_) | Aim::AtEach(_) => 0,
        };
        Self(u64::from(target) | (variant.action as u64) << 32 | direction << 48)
    }

    /// The one choice that `variant` stands for, unless it aims at each of many.
    #[inline]
    pub fn only(variant: Variant) -> Option<Self> {
        match variant.aim {
            Aim::Nothing | Aim::Toward(_) => Some(Self::new(variant, NOBODY)),
            Aim::At(slot) => Some(Self::new(variant, slot)),
            Aim::AtEach(_) => None,
        }
    }

    /// Nobody, unless the action has a target.
    #[inline(always)]
    pub fn target(self) -> Slot {
        self.0 as Slot
    }

    /// The action's place in the file.
    #[inline(always)]
    pub fn action(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    /// North, unless the action has a direction.
    #[inline(always)]
    pub(super) fn facing(self) -> Direction {
        Direction::ALL[(self.0 >> 48) as usize % 8]
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        (self.0 >> 48 != 0).then(|| self.facing())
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
