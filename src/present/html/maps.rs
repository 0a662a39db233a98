//! Heat maps: coloured cells, over a quest's map or by themselves.

use super::axis::Axis;
use super::drawing::{Drawing, LEGIBLE_SIDE, Mosaic, Tile};
use super::figure::{Figure, Key};
use crate::present::figures::brief_decimals_for;
use crate::present::text::scale::{Scale, round_step};
use crate::present::text::scaled_map::{ScaledMap, cells};
use crate::{Direction, Grid, Square};

/// The quest's map, with `tiles` on it.
pub fn over(map: &ScaledMap, tiles: Vec<Tile>) -> Mosaic {
    let (rows, cols) = (map.glyphs.height(), map.glyphs.width());
    let mut shades = map.glyphs.map(|_| "");
    for tile in &tiles {
        shades[tile.cell] = &tile.class;
    }
    let words = cells(&map.glyphs).filter_map(|(cell, glyph)| {
        let entry = map.legend.iter().find(|entry| entry.glyph == glyph)?;
        let role = if entry.tile.is_creature {
            "glyph creature"
        } else {
            "glyph"
        };
        shows_glyphs(map).then(|| Tile {
            cell,
            class: format!("{role} {}", shades[cell]),
            text: glyph.into(),
        })
    });
    let thin_walls = map.thin_walls.iter().map(|&(at, side)| match side {
        Direction::East => format!("M{} {}v10", 10 * at.col + 10, 10 * at.row),
        _ => format!("M{} {}h10", 10 * at.col, 10 * at.row + 10),
    });
    let walls = cells(&map.walls).filter(|&(_, is_wall)| is_wall);
    let walls = walls.map(|(at, _)| format!("M{} {}h10v10h-10z", 10 * at.col, 10 * at.row));
    Mosaic {
        walls: walls.collect(),
        thin_walls: thin_walls.collect(),
        words: words.collect(),
        tiles,
        ..Mosaic::new(rows, cols, 44)
    }
}

/// A mark on a cell, which stands out from all else.
pub fn pin(cell: Square, text: String) -> Tile {
    let class = "pin".into();
    Tile { cell, class, text }
}

fn shows_glyphs(map: &ScaledMap) -> bool {
    map.glyphs.height().max(map.glyphs.width()) <= LEGIBLE_SIDE
}

/// How to read the maps that are drawn over `map`.
pub fn guide(map: &ScaledMap) -> String {
    let mut sentences = Vec::from_iter(map.scale_note());
    if cells(&map.walls).any(|(_, is_wall)| is_wall) {
        sentences.push("Grey squares are blocked as a game starts.".into());
    }
    if !map.thin_walls.is_empty() {
        sentences.push("A thick line is a wall between two squares.".into());
    }
    let entries = map.legend.iter().filter(|_| shows_glyphs(map));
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

/// A mosaic made by [`over`], with its rows and columns numbered.
pub fn framed(title: &str, map: &ScaledMap, mosaic: Mosaic, legend: Vec<Key>) -> Figure {
    let longest = mosaic.rows.max(mosaic.cols);
    let step = round_step(longest as f64 / 8.0).max(1.0) as usize;
    let axis = |title, origin: usize, count| {
        let label = |cell: usize| (cell, ((cell - origin) * map.side).to_string());
        // Along a short side, a long side's step would leave a single label.
        let step = if count <= 2 * step && longest <= 32 {
            step.min(2)
        } else {
            step
        };
        Axis::cells(title, count, (origin..count).step_by(step).map(label))
    };
    let x = axis("Column", map.origin.col, mosaic.cols);
    let y = axis("Row", map.origin.row, mosaic.rows);
    Figure::new(title, x, y, Drawing::Mosaic(mosaic), legend)
}

/// One of a survey's grids, which counts so many of `unit`, unless it counts nothing.
pub fn heat_map(title: &str, unit: &str, map: &ScaledMap, counts: &Grid<u64>) -> Option<Figure> {
    let heat = map.heat(counts)?;
    let seen = cells(&heat.rates).filter(|&(_, value)| value > 0.0);
    let tiles = seen.map(|(cell, value)| Tile {
        cell,
        class: shade(&heat.scale, value),
        text: format!("{}: {}", map.name_of(cell), heat.figure(cell)),
    });
    let (most, place) = (heat.rates[heat.peak], map.name_of(heat.peak));
    let mosaic = over(map, tiles.collect());
    let mut figure = framed(title, map, mosaic, legend(&heat.scale, most));
    figure.unit = format!("{unit} per 100 games");
    Some(figure.noting(format!("Most: {} at {place}.", heat.figure(heat.peak))))
}

/// `value` with the digits that a `margin` allows.
pub fn rounded(value: f64, margin: f64) -> f64 {
    let decimals = if margin.is_normal() {
        brief_decimals_for(margin)
    } else {
        4
    };
    let steps = 10_f64.powi(decimals as i32);
    (value * steps).round() / steps + 0.0
}
