//! One thing that a player can choose.

use crate::grid::{Direction, Ways};
use crate::quest::model::{Aim, NOBODY, Slot, Variant};

/// One action, aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Choice {
    /// Nobody, unless the action has a target.
    pub target: Slot,
    action: u16,
    /// North, unless the action has a direction.
    pub(super) facing: Direction,
    has_direction: bool,
}

impl Choice {
    /// Stands in until something is chosen.
    pub(super) const FIRST: Self = Self {
        target: NOBODY,
        action: 0,
        facing: Direction::North,
        has_direction: false,
    };

    #[inline]
    pub fn new(variant: Variant, target: Slot) -> Self {
        let (facing, has_direction) = match variant.aim {
            Aim::Toward(direction) => (direction, true),
            Aim::Nothing | Aim::At(_) | Aim::AtEach(_) => (Direction::North, false),
        };
        let action = variant.action as u16;
        Self {
            target,
            action,
            facing,
            has_direction,
        }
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

    /// The action's place in the file.
    #[inline]
    pub fn action(self) -> usize {
        self.action.into()
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        self.has_direction.then_some(self.facing)
    }
}

/// Choices that each have a direction, in the order in which they win a tie.
#[derive(Debug)]
pub(crate) struct Steps {
    choices: Box<[Choice]>,
    /// For each first rank of ways, the place of the first that is among them. No processor could
    /// guess where a search for it would end.
    firsts: [u16; 256],
}

impl Steps {
    pub(super) fn new(choices: &[Choice]) -> Self {
        let first = |rank| {
            let is_among = |choice: &Choice| Ways::from_rank(rank as u8).ranks_first(choice.facing);
            choices.iter().position(is_among).unwrap_or(choices.len()) as u16
        };
        Self {
            choices: choices.into(),
            firsts: std::array::from_fn(first),
        }
    }

    /// The first from this `place` on that has the first rank of `ways`, after its own place.
    #[inline(always)]
    pub(super) fn first_among(&self, ways: Ways, place: usize) -> Option<(usize, Choice)> {
        let place = place.max(self.firsts[usize::from(ways.first_rank())].into());
        let mut later = (place..).zip(self.choices.get(place..)?.iter().copied());
        later.find(|(_, choice)| ways.ranks_first(choice.facing))
    }
}
