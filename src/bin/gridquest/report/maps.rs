//! Heat maps: coloured cells, over a quest's map or by themselves.

use gridquest::{Grid, Square};

use super::axis::Axis;
use super::figure::{Drawing, Figure, Key};
use crate::view::scale::{Scale, rate, round_step};
use crate::view::sketch::{Sketch, cells};

/// The most cells along a side at which a glyph can still be read.
const LEGIBLE_SIDE: usize = 48;

/// Square cells, each 10 units wide.
pub struct Mosaic {
    pub rows: usize,
    pub cols: usize,
    /// The most pixels that a cell's side should take.
    pub cell_pixels: usize,
    /// An SVG path round the walls.
    pub walls: String,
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
            tiles: Vec::new(),
            words: Vec::new(),
            pins: Vec::new(),
        }
    }

    /// Whether its cells are large enough to have lines between them.
    pub fn is_legible(&self) -> bool {
        self.rows.max(self.cols) <= LEGIBLE_SIDE
    }

    /// The quest's map, with `tiles` on it.
    pub fn over(sketch: &Sketch, tiles: Vec<Tile>) -> Self {
        let (rows, cols) = (sketch.glyphs.height(), sketch.glyphs.width());
        let mut shades = sketch.glyphs.map(|_| "");
        for tile in &tiles {
            shades[tile.cell] = &tile.class;
        }
        let is_shown = |&(_, glyph): &(Square, char)| {
            shows_glyphs(sketch) && sketch.legend.iter().any(|entry| entry.glyph == glyph)
        };
        let words = cells(&sketch.glyphs)
            .filter(is_shown)
            .map(|(cell, glyph)| Tile {
                cell,
                class: format!("glyph {}", shades[cell]),
                text: glyph.into(),
            });
        let walls = cells(&sketch.walls).filter(|&(_, is_wall)| is_wall);
        let walls = walls.map(|(at, _)| format!("M{} {}h10v10h-10z", 10 * at.col, 10 * at.row));
        Self {
            walls: walls.collect(),
            words: words.collect(),
            tiles,
            ..Self::new(rows, cols, 44)
        }
    }
}

fn shows_glyphs(sketch: &Sketch) -> bool {
    sketch.glyphs.height().max(sketch.glyphs.width()) <= LEGIBLE_SIDE
}

/// How to read the maps that are drawn over `sketch`.
pub fn guide(sketch: &Sketch) -> String {
    let mut sentences = Vec::from_iter(sketch.scale_note());
    if cells(&sketch.walls).any(|(_, is_wall)| is_wall) {
        sentences.push("Grey squares are blocked as a game starts.".into());
    }
    let entries = sketch.legend.iter().filter(|_| shows_glyphs(sketch));
    let entries = Vec::from_iter(entries.map(|e| format!("“{}”\u{a0}{}", e.glyph, e.name)));
    if !entries.is_empty() {
        sentences.push(format!("On the map: {}.", entries.join(", ")));
    }
    sentences.join(" ")
}

/// The CSS class of a value's band.
pub fn shade(scale: &Scale, value: f64) -> String {
    format!("h{}", scale.shade(scale.band(value)))
}

/// The bands of `scale`, of which `any` is a value.
pub fn legend(scale: &Scale, any: f64) -> Vec<Key> {
    let key = |(band, label)| Key::swatch(format!("h{}", scale.shade(band)), label);
    scale.labels(any).into_iter().enumerate().map(key).collect()
}

/// A mosaic made by [`Mosaic::over`], with its rows and columns numbered.
pub fn framed(title: &str, sketch: &Sketch, mosaic: Mosaic, legend: Vec<Key>) -> Figure {
    let longest = mosaic.rows.max(mosaic.cols);
    let step = round_step(longest as f64 / 8.0).max(1.0) as usize;
    let axis = |title, origin: usize, count| {
        let label = |cell: usize| (cell, ((cell - origin) * sketch.side).to_string());
        // Along a short side, a long side's step would leave a single label.
        let step = if count <= 2 * step && longest <= 32 {
            step.min(2)
        } else {
            step
        };
        Axis::cells(title, count, (origin..count).step_by(step).map(label))
    };
    let x = axis("Column", sketch.origin.col, mosaic.cols);
    let y = axis("Row", sketch.origin.row, mosaic.rows);
    Figure::new(title, x, y, Drawing::Mosaic(mosaic), legend)
}

/// One of a survey's grids, which counts so many of `unit`, unless it counts nothing.
pub fn heat_map(title: &str, unit: &str, sketch: &Sketch, counts: &Grid<u64>) -> Option<Figure> {
    let heat = sketch.heat(counts)?;
    let seen = cells(&heat.rates).filter(|&(_, value)| value > 0.0);
    let tiles = seen.map(|(cell, value)| Tile {
        cell,
        class: shade(&heat.scale, value),
        text: format!("{}: {}", sketch.name_of(cell), rate(value)),
    });
    let (most, place) = (heat.rates[heat.peak], sketch.name_of(heat.peak));
    let mosaic = Mosaic::over(sketch, tiles.collect());
    let mut figure = framed(title, sketch, mosaic, legend(&heat.scale, most));
    figure.unit = format!("{unit} per 100 games");
    Some(figure.noting(format!("Most: {} at {place}.", rate(most))))
}
