//! What stands on a square, packed so that one look tells whether a move there matters.

use std::ops::BitOr;

use crate::quest::limits;

const LANE_BITS: usize = 15;
const LANE: u64 = (1 << LANE_BITS) - 1;
const _: () = assert!(limits::CREATURES as u64 <= LANE);

/// Whether a square is a wall, and four counts of the living on it: the solid ones, and three
/// lanes among which the kinds are shared out. The same type serves as a mask of those parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u64);

impl BitOr for Cell {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Cell {
    pub const LANES: usize = 3;
    pub const EMPTY: Self = Self(0);
    pub const WALL: Self = Self(1 << 63);
    /// Anyone or anything.
    pub const ANYTHING: Self = Self(u64::MAX);
    /// Anyone.
    pub const CREATURES: Self = Self(!Self::WALL.0);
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

    #[inline]
    pub fn has(self, mask: Self) -> bool {
        self.0 & mask.0 != 0
    }

    #[inline]
    pub fn add(&mut self, presence: Self) {
        self.0 += presence.0;
    }

    #[inline]
    pub fn remove(&mut self, presence: Self) {
        self.0 -= presence.0;
    }

    #[inline]
    pub fn clear_creatures(&mut self) {
        self.0 &= Self::WALL.0;
    }

    pub fn set_wall(&mut self, is_wall: bool) {
        self.0 = self.0 & Self::CREATURES.0 | if is_wall { Self::WALL.0 } else { 0 };
    }
}
