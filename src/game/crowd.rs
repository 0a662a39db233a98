//! What stands on a square, packed so that one look tells whether a move there matters.

use std::ops::BitOr;

use prefetch_index::prefetch_index;

use super::program::Gait;
use crate::grid::{Grid, Spot};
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
    pub fn only(self, mask: Self) -> Self {
        Self(self.0 & mask.0)
    }

    /// Whether it is a count of one in one lane, and no more.
    #[inline]
    pub fn is_one(self) -> bool {
        let ones = (0..Self::LANES).fold(0, |ones, lane| ones | Self::presence(lane, false).0);
        self.0.is_power_of_two() && self.has(Self(ones))
    }

    #[inline(always)]
    fn with(self, presence: Self) -> Self {
        Self(self.0.wrapping_add(presence.0))
    }

    #[inline(always)]
    fn without(self, presence: Self) -> Self {
        Self(self.0.wrapping_sub(presence.0))
    }
}

/// The cell of every square.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells(Grid<Cell>);

impl Cells {
    pub fn new(grid: Grid<Cell>) -> Self {
        Self(grid)
    }

    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Cell {
        self.0[spot]
    }

    #[inline(always)]
    pub fn add(&mut self, spot: Spot, presence: Cell) {
        self.0[spot] = self.0[spot].with(presence);
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot, presence: Cell) {
        self.0[spot] = self.0[spot].without(presence);
    }

    /// Readies the first `spots` cells for moves.
    #[inline(always)]
    pub fn traffic(&mut self, spots: usize) -> Traffic<'_> {
        Traffic(&mut self.0.values_mut()[..spots])
    }

    /// Takes everyone off, given every square that anyone stands on.
    #[inline]
    pub fn clear(&mut self, occupied: impl Iterator<Item = Spot>) {
        occupied.for_each(|spot| self.0[spot].0 &= Cell::WALL.0);
    }

    pub fn set_wall(&mut self, spot: Spot, is_wall: bool) {
        let cell = &mut self.0[spot].0;
        *cell = *cell & Cell::CREATURES.0 | if is_wall { Cell::WALL.0 } else { 0 };
    }
}

/// [`Cells`] in a form that can stay in registers.
pub(crate) struct Traffic<'c>(&'c mut [Cell]);

impl Traffic<'_> {
    #[inline(always)]
    pub fn prefetch(&self, spot: Spot) {
        prefetch_index(&*self.0, spot.0 as usize);
    }

    /// Moves a creature and returns `to`, unless that is off the grid or has something that it is
    /// wary of.
    #[inline(always)]
    pub(super) fn try_move(&mut self, from: Spot, to: Spot, gait: &Gait) -> Option<Spot> {
        let cell = self
            .0
            .get_mut(to.0 as usize)
            .filter(|cell| !cell.has(gait.wary_of))?;
        *cell = cell.with(gait.presence);
        let cell = &mut self.0[from.0 as usize];
        *cell = cell.without(gait.presence);
        Some(to)
    }
}
