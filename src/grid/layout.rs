//! The geometry of a map, on squares packed into one number.

use std::ops::{Index, IndexMut};

use super::walls::Barriers;
use super::ways::STRAIGHT_FIRST;
use super::{Direction, Grid, Square};

/// A square as an index into the padded grids of one [`Layout`]. Spots sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot(pub u32);

impl Spot {
    /// Where the dead are, and whatever lies off the map. It is beside no square.
    pub const NOWHERE: Self = Self(0);

    pub fn is_somewhere(self) -> bool {
        self != Self::NOWHERE
    }
}

/// Rows of padding above the map. The second keeps [`Spot::NOWHERE`] away from square (0, 0).
const ROWS_ABOVE: i32 = 2;

/// The size of a map, and which squares are beside which.
///
/// Its grids have a margin all round, so that a step needs no test for the edge, and a width that
/// is a power of two from 8 up, so that a spot gives its row and column without a division.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub height: usize,
    pub width: usize,
    pub diagonals: bool,
    row_shift: u32,
    offsets: [i32; 8],
    pub(super) barriers: Barriers,
}

impl Layout {
    /// The distance to something that is not on the map.
    pub const FAR: i32 = 1_000_000;

    pub fn new(height: usize, width: usize, diagonals: bool) -> Self {
        let row_shift = (width + 2).max(8).next_power_of_two().trailing_zeros();
        let offsets = Direction::ALL.map(|direction| {
            let (rows, cols) = direction.delta();
            (rows << row_shift) + cols
        });
        Self {
            height,
            width,
            diagonals,
            row_shift,
            offsets,
            barriers: Barriers::default(),
        }
    }

    /// How many squares the map has.
    #[inline]
    pub fn area(&self) -> usize {
        self.height * self.width
    }

    /// A grid that spots index, the margin included.
    pub fn grid<T: Clone>(&self, value: T) -> Grid<T> {
        let (rows, cols) = self.padded_size();
        Grid::filled(rows as usize, cols as usize, value)
    }

    /// The rows and columns of such a grid.
    #[inline(always)]
    pub(super) fn padded_size(&self) -> (u32, u32) {
        (
            self.height as u32 + ROWS_ABOVE as u32 + 1,
            1 << self.row_shift,
        )
    }

    #[inline(always)]
    pub(super) fn padded_row_and_col(&self, spot: Spot) -> (u32, u32) {
        (
            spot.0 >> self.row_shift,
            spot.0 & ((1 << self.row_shift) - 1),
        )
    }

    /// The spot in this row and column, or nowhere if that is off the map.
    pub fn spot_at(&self, row: i32, col: i32) -> Spot {
        if (row as usize) < self.height && (col as usize) < self.width {
            Spot((((row + ROWS_ABOVE) << self.row_shift) + col + 1) as u32)
        } else {
            Spot::NOWHERE
        }
    }

    pub fn spot(&self, square: Square) -> Spot {
        let narrow = |index| i32::try_from(index).unwrap_or(-1);
        self.spot_at(narrow(square.row), narrow(square.col))
    }

    /// The square of a spot that is on the map.
    pub fn square(&self, spot: Spot) -> Square {
        let (row, col) = self.row_and_col(spot);
        Square::new(row as usize, col as usize)
    }

    #[inline]
    pub fn row_and_col(&self, spot: Spot) -> (i32, i32) {
        let (row, col) = self.padded_row_and_col(spot);
        (row as i32 - ROWS_ABOVE, col as i32 - 1)
    }

    /// The rows and the columns from one spot to another.
    #[inline(always)]
    pub fn offset(&self, from: Spot, to: Spot) -> (i32, i32) {
        let (from, to) = (self.row_and_col(from), self.row_and_col(to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// Every spot on the map, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.height as i32)
            .flat_map(move |row| (0..self.width as i32).map(move |col| self.spot_at(row, col)))
    }

    /// One step from a spot on the map. The result may lie in the margin.
    #[inline]
    pub fn step(&self, from: Spot, direction: Direction) -> Spot {
        Spot(from.0.wrapping_add_signed(self.offsets[direction as usize]))
    }

    /// The directions in which squares are beside each other: the straight ones, then diagonals.
    #[inline]
    pub fn directions(&self) -> &'static [Direction] {
        &STRAIGHT_FIRST[..if self.diagonals { 8 } else { 4 }]
    }

    /// The same directions, clockwise from north. A facing is a place in this list.
    #[inline]
    pub fn compass(&self) -> &'static [Direction] {
        use Direction::*;
        match self.diagonals {
            true => &Direction::ALL,
            false => &[North, East, South, West],
        }
    }

    /// The place of a direction in the [compass](Self::compass).
    #[inline]
    pub fn place_in_compass(&self, way: Direction) -> i32 {
        way as i32 >> u8::from(!self.diagonals)
    }

    /// The direction of the map that points most nearly so many rows and columns off.
    pub fn direction_nearest(&self, (rows, cols): (i32, i32)) -> Option<Direction> {
        let (long, short) = (rows.abs().max(cols.abs()), rows.abs().min(cols.abs()));
        match (self.diagonals && long <= 2 * short, rows.abs() == long) {
            (true, _) => Direction::of_signs(rows, cols),
            (false, true) => Direction::of_signs(rows, 0),
            (false, false) => Direction::of_signs(0, cols),
        }
    }

    /// The spots beside one that is on the map. Some may lie in the margin.
    #[inline]
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.directions()
            .iter()
            .map(move |&direction| self.step(spot, direction))
    }

    /// The steps that it takes to cross so many rows and columns of open ground.
    #[inline]
    pub fn steps_across(&self, rows: i32, cols: i32) -> i32 {
        if self.diagonals {
            rows.max(cols)
        } else {
            rows + cols
        }
    }

    /// The same as [`Self::distance`], between two spots that are on the map.
    #[inline(always)]
    pub fn steps_between(&self, a: Spot, b: Spot) -> i32 {
        let (a, b) = (self.padded_row_and_col(a), self.padded_row_and_col(b));
        self.steps_across(a.0.abs_diff(b.0) as i32, a.1.abs_diff(b.1) as i32)
    }

    /// The steps from one spot to another, were nothing in the way.
    #[inline]
    pub fn distance(&self, a: Spot, b: Spot) -> i32 {
        if a.is_somewhere() && b.is_somewhere() {
            self.steps_between(a, b)
        } else {
            Self::FAR
        }
    }

    #[inline(always)]
    pub fn are_beside(&self, a: Spot, b: Spot) -> bool {
        // The margin keeps the end of one row from being next to the start of another.
        let (apart, row) = (
            a.0.abs_diff(b.0),
            self.offsets[Direction::South as usize] as u32,
        );
        apart == 1 || apart.abs_diff(row) <= u32::from(self.diagonals)
    }
}

impl<T> Index<Spot> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, spot: Spot) -> &T {
        &self.cells[spot.0 as usize]
    }
}

impl<T> IndexMut<Spot> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.cells[spot.0 as usize]
    }
}
