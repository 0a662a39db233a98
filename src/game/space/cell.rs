//! What is on a square, packed so that one look tells whether a move there matters.

use std::ops::{BitOr, BitOrAssign};

use crate::quest::limits;

const LANE_BITS: usize = 15;
const LANE: u64 = (1 << LANE_BITS) - 1;
const _: () = assert!(limits::CREATURES as u64 <= LANE);

/// Four marks of a square, and four counts of the living on it: the solid ones, and three lanes
/// among which the kinds are shared out. The same type serves as a mask of those parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u64);

impl BitOr for Cell {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cell {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Cell {
    pub const LANES: usize = 3;
    pub const EMPTY: Self = Self(0);
    /// Its terrain blocks.
    pub const WALL: Self = Self(1 << 63);
    /// It is in the `where` of some `enter` rule.
    pub const TRIGGER: Self = Self(1 << 62);
    /// Some ending asks whether a creature is here.
    pub const ENDING: Self = Self(1 << 61);
    /// Every square has this, so a mask with it matches them all.
    pub const ANYWHERE: Self = Self(1 << 60);
    /// Anyone.
    pub const CREATURES: Self = Self(Self::ANYWHERE.0 - 1);
    const SOLIDS: Self = Self(LANE);

    /// One creature.
    pub fn presence(lane: usize, solid: bool) -> Self {
        Self(1 << (LANE_BITS * (lane + 1)) | u64::from(solid))
    }

    /// What keeps a creature out.
    #[inline]
    pub fn obstacles(solid: bool) -> Self {
        Self(Self::WALL.0 | if solid { Self::SOLIDS.0 } else { 0 })
    }

    pub fn lanes(lanes: impl Iterator<Item = usize>) -> Self {
        Self(lanes.fold(0, |mask, lane| mask | LANE << (LANE_BITS * (lane + 1))))
    }

    #[inline(always)]
    pub fn has(self, mask: Self) -> bool {
        self.0 & mask.0 != 0
    }

    #[inline(always)]
    pub fn only(self, mask: Self) -> Self {
        Self(self.0 & mask.0)
    }

    /// The same square with nobody on it.
    #[inline(always)]
    pub fn vacated(self) -> Self {
        Self(self.0 & !Self::CREATURES.0)
    }

    /// Whether it is a count of one in one lane, and no more.
    #[inline]
    pub fn is_one(self) -> bool {
        let ones = (0..Self::LANES).fold(0, |ones, lane| ones | Self::presence(lane, false).0);
        self.0.is_power_of_two() && self.has(Self(ones))
    }

    #[inline(always)]
    pub fn add(&mut self, presence: Self) {
        self.0 = self.0.wrapping_add(presence.0);
    }

    #[inline(always)]
    pub fn remove(&mut self, presence: Self) {
        self.0 = self.0.wrapping_sub(presence.0);
    }

    /// Its marks in one byte.
    pub fn to_marks(self) -> u8 {
        (self.vacated().0 >> 56) as u8
    }

    #[inline(always)]
    pub fn from_marks(marks: u8) -> Self {
        Self(u64::from(marks) << 56)
    }
}
