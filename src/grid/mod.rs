//! Grids, squares and directions. Knows nothing of quests or games.

mod direction;
mod footing;
mod layout;
mod routes;
mod sight;
mod spots;
#[cfg(test)]
mod tests;
mod walls;
mod ways;

use std::fmt;
use std::ops::{Index, IndexMut};

pub use direction::Direction;
pub(crate) use footing::Footing;
pub(crate) use layout::{Layout, Spot};
pub(crate) use routes::Routes;
pub(crate) use spots::{SpotList, Spots};
pub(crate) use ways::{Heading, Slope, Ways};

/// A row and a column, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// How many rows lie above this square.
    pub row: usize,
    /// How many columns lie to its left.
    pub col: usize,
}

impl Square {
    /// The square in row `row` and column `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The square beside this one, unless that would be above row 0 or left of column 0.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (rows, cols) = direction.delta();
        let row = self.row.checked_add_signed(rows as isize)?;
        Some(Self::new(row, self.col.checked_add_signed(cols as isize)?))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// A rectangle of values, one for each square.
///
/// ```
/// use gridquest::{Grid, Square};
///
/// let mut board = Grid::filled(2, 3, '.');
/// board[Square::new(1, 2)] = '@';
/// assert_eq!(board.to_string(), "...\n..@\n");
/// assert_eq!(board.get(Square::new(2, 0)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    height: usize,
    width: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid that holds `value` on every square.
    pub fn filled(height: usize, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            height,
            width,
            cells: vec![value; height * width],
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The value on `square`, or `None` beyond the edge.
    pub fn get(&self, square: Square) -> Option<&T> {
        self.offset(square).map(|offset| &self.cells[offset])
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(|row| &self.cells[row * self.width..][..self.width])
    }

    /// A grid of the same size, with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            height: self.height,
            width: self.width,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    /// Every value, in reading order.
    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        &self.cells
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    fn offset(&self, square: Square) -> Option<usize> {
        (square.row < self.height && square.col < self.width)
            .then(|| square.row * self.width + square.col)
    }
}

/// The grid with no squares.
impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self {
            height: 0,
            width: 0,
            cells: Vec::new(),
        }
    }
}

/// Panics beyond the edge, as a slice does.
impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        self.get(square).expect("the square is on the grid")
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        let offset = self.offset(square).expect("the square is on the grid");
        &mut self.cells[offset]
    }
}

/// One line of text for each row.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            row.iter().try_for_each(|cell| write!(f, "{cell}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
