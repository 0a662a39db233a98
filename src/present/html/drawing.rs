//! What lies between the axes of a figure: shapes, or square cells.

use crate::Square;

/// The most cells along a side at which a glyph can still be read.
pub const LEGIBLE_SIDE: usize = 48;

/// What lies between the axes.
pub enum Drawing {
    Chart(Chart),
    Mosaic(Mosaic),
}

/// Shapes in a box of 100 by 100.
#[derive(Default)]
pub struct Chart {
    pub paths: Vec<Path>,
    pub bars: Vec<Bar>,
    pub dots: Vec<Dot>,
}

/// An SVG path.
pub struct Path {
    pub class: String,
    pub data: String,
}

/// A bar that stands on the bottom edge.
pub struct Bar {
    pub class: &'static str,
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub tip: String,
}

/// A measured point.
pub struct Dot {
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub tip: String,
}

/// Square cells, each 10 units wide.
pub struct Mosaic {
    pub rows: usize,
    pub cols: usize,
    /// The most pixels that a cell's side should take.
    pub cell_pixels: usize,
    /// An SVG path round the walls.
    pub walls: String,
    /// An SVG path along the walls between cells.
    pub thin_walls: String,
    pub tiles: Vec<Tile>,
    /// The map's own glyphs, or the cells' values.
    pub words: Vec<Tile>,
    /// Marks that stand out from all else.
    pub pins: Vec<Tile>,
}

/// Something in one cell.
pub struct Tile {
    pub cell: Square,
    pub class: String,
    pub text: String,
}

impl Mosaic {
    pub fn new(rows: usize, cols: usize, cell_pixels: usize) -> Self {
        Self {
            rows,
            cols,
            cell_pixels: cell_pixels.min(560 / rows).max(1),
            walls: String::new(),
            thin_walls: String::new(),
            tiles: Vec::new(),
            words: Vec::new(),
            pins: Vec::new(),
        }
    }

    /// Whether its cells are large enough to have lines between them.
    pub fn is_legible(&self) -> bool {
        self.rows.max(self.cols) <= LEGIBLE_SIDE
    }
}
