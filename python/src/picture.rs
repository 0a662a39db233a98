//! A board as cells, for `gridquest._picture` to paint.

use gridquest::{Colour, Direction, Square, View, Visibility};
use pyo3::prelude::*;

type Rgb = (u8, u8, u8);

/// The fields of `gridquest._picture.Cell`: the glyph, its colour, the tint behind it, whether it
/// is a creature, whether it is in sight, and whether there is a thin wall to the east and south.
#[derive(IntoPyObject)]
pub struct Cell(char, Rgb, Option<Rgb>, bool, bool, bool, bool);

pub fn cells(view: &View<'_>) -> Vec<Vec<Cell>> {
    let quest = view.game().scenario().quest();
    let ((height, width), origin) = (quest.board_size(), quest.origin());
    let tiles = view.tiles(Square::default(), height, width);
    let rgb = |colour: Colour| (colour.red, colour.green, colour.blue);
    let cell = |row: usize, col: usize| {
        let tile = tiles[Square::new(row, col)];
        // Scenery may lie above the map, or to its left.
        let square = (row.checked_sub(origin.row).zip(col.checked_sub(origin.col)))
            .map(|(row, col)| Square::new(row, col));
        let has_wall = |side| square.is_some_and(|square| view.has_wall(square, side));
        Cell(
            tile.glyph,
            rgb(tile.colour),
            tile.tint.map(rgb),
            tile.is_creature,
            square.is_none_or(|square| view.visibility(square) == Visibility::InSight),
            has_wall(Direction::East),
            has_wall(Direction::South),
        )
    };
    Vec::from_iter((0..height).map(|row| (0..width).map(|col| cell(row, col)).collect()))
}
