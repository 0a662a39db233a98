//! What stands on a square, packed so that one look tells whether a move there matters.

use std::hint::select_unpredictable;
use std::ops::BitOr;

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
///
/// The latest arrival is written into its cell only when the next one comes. A processor may hold
/// back every load until it knows where earlier stores go, and this way none waits for a draw.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    grid: Grid<Cell>,
    latest: (Spot, Cell),
}

impl Cells {
    pub fn new(grid: Grid<Cell>) -> Self {
        let latest = Default::default();
        Self { grid, latest }
    }

    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Cell {
        let (latest, presence) = self.latest;
        self.grid[spot].with(select_unpredictable(spot == latest, presence, Cell::EMPTY))
    }

    #[inline(always)]
    pub fn add(&mut self, spot: Spot, presence: Cell) {
        let (earlier, theirs) = std::mem::replace(&mut self.latest, (spot, presence));
        self.grid[earlier] = self.grid[earlier].with(theirs);
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot, presence: Cell) {
        self.grid[spot] = self.grid[spot].without(presence);
    }

    /// Moves a creature, unless `to` is off the grid or has something that it is `wary_of`.
    #[inline(always)]
    pub fn try_move(&mut self, from: Spot, to: Spot, presence: Cell, wary_of: Cell) -> Option<()> {
        let cells = self.grid.values_mut();
        let (earlier, theirs) = self.latest;
        let earlier = &mut cells[earlier.0 as usize];
        (*earlier, self.latest.1) = (earlier.with(theirs), Cell::EMPTY);
        cells.get(to.0 as usize).filter(|cell| !cell.has(wary_of))?;
        let from = &mut cells[from.0 as usize];
        (*from, self.latest) = (from.without(presence), (to, presence));
        Some(())
    }

    /// Takes everyone off, given every square that anyone stands on.
    #[inline]
    pub fn clear(&mut self, occupied: impl Iterator<Item = Spot>) {
        self.add(Spot::NOWHERE, Cell::EMPTY);
        occupied.for_each(|spot| self.grid[spot].0 &= Cell::WALL.0);
    }

    pub fn set_wall(&mut self, spot: Spot, is_wall: bool) {
        self.add(Spot::NOWHERE, Cell::EMPTY);
        let cell = &mut self.grid[spot].0;
        *cell = *cell & Cell::CREATURES.0 | if is_wall { Cell::WALL.0 } else { 0 };
    }
}
