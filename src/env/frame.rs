//! A rectangle of cells that is laid over the map, perhaps turned.

use crate::grid::{Direction, Layout, Spot};

/// Its cells are numbered in reading order, as it is seen.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub height: usize,
    pub width: usize,
    /// The row and the column of the map on which its first cell lies.
    pub corner: (i32, i32),
    /// The way that its top points, which is not diagonal.
    pub up: Direction,
}

impl Frame {
    pub fn of_map(layout: &Layout) -> Self {
        Self {
            height: layout.height,
            width: layout.width,
            corner: (0, 0),
            up: Direction::North,
        }
    }

    /// Moves it so that the cell in this row and column lies on `spot`.
    #[inline]
    pub fn pinned(self, layout: &Layout, (row, col): (usize, usize), spot: Spot) -> Self {
        let (at, (rows, cols)) = (layout.row_and_col(spot), self.offset(row, col));
        let corner = (at.0 - rows, at.1 - cols);
        Self { corner, ..self }
    }

    #[inline(always)]
    fn offset(&self, row: usize, col: usize) -> (i32, i32) {
        let ((rows, cols), row, col) = (self.up.delta(), row as i32, col as i32);
        (col * cols - row * rows, -col * rows - row * cols)
    }

    /// Visits each cell with its spot, which is nowhere if that is off the map.
    #[inline(always)]
    pub fn each(&self, layout: &Layout, mut visit: impl FnMut(usize, Spot)) {
        let right = self.offset(0, 1);
        for row in 0..self.height {
            let start = self.offset(row, 0);
            let mut at = (self.corner.0 + start.0, self.corner.1 + start.1);
            for col in 0..self.width {
                visit(row * self.width + col, layout.spot_at(at.0, at.1));
                at = (at.0 + right.0, at.1 + right.1);
            }
        }
    }

    /// The cell that lies on `spot`, if one does.
    #[inline(always)]
    pub fn cell(&self, layout: &Layout, spot: Spot) -> Option<usize> {
        let (at, (rows, cols)) = (layout.row_and_col(spot), self.up.delta());
        let (down, across) = (at.0 - self.corner.0, at.1 - self.corner.1);
        let row = (-down * rows - across * cols) as usize;
        let col = (down * cols - across * rows) as usize;
        (row < self.height && col < self.width).then(|| row * self.width + col)
    }
}
