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

    /// The spot of a cell, which is nowhere if that is off the map.
    #[inline(always)]
    pub fn spot(&self, layout: &Layout, cell: usize) -> Spot {
        let (rows, cols) = self.offset(cell / self.width, cell % self.width);
        layout.spot_at(self.corner.0 + rows, self.corner.1 + cols)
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

/// Some cells of a frame.
pub(super) trait Cells {
    /// Visits each with its spot.
    fn each(&self, layout: &Layout, visit: impl FnMut(usize, Spot));
}

/// All of them.
impl Cells for Frame {
    #[inline(always)]
    fn each(&self, layout: &Layout, mut visit: impl FnMut(usize, Spot)) {
        if self.up != Direction::North {
            return (0..self.height * self.width)
                .for_each(|cell| visit(cell, self.spot(layout, cell)));
        }
        let (top, left) = self.corner;
        for row in 0..self.height {
            for col in 0..self.width {
                visit(
                    row * self.width + col,
                    layout.spot_at(top + row as i32, left + col as i32),
                );
            }
        }
    }
}
