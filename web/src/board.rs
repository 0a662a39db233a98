//! As much of a board as a screen can hold. Every square here is counted from the map's origin, so
//! scenery has rows and columns below 0.

use gridquest::{Colour, Direction, LegendEntry, Square, Tile, View, Visibility};
use serde::Serialize;

/// The most rows and columns that are drawn at once.
const WINDOW: [usize; 2] = [32, 48];

/// A row and a column.
pub type At = [usize; 2];

pub fn at(square: Square) -> At {
    [square.row, square.col]
}

pub fn square([row, col]: At) -> Square {
    Square::new(row, col)
}

/// A [`Tile`].
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    glyph: char,
    colour: String,
    tint: Option<String>,
    is_creature: bool,
    is_wall: bool,
}

impl From<Tile> for Look {
    fn from(tile: Tile) -> Self {
        let hex = |it: Colour| format!("#{:02x}{:02x}{:02x}", it.red, it.green, it.blue);
        Self {
            glyph: tile.glyph,
            colour: hex(tile.colour),
            tint: tile.tint.map(hex),
            is_creature: tile.is_creature,
            is_wall: tile.is_wall,
        }
    }
}

#[derive(Serialize)]
pub struct LegendItem {
    glyph: char,
    name: String,
    look: Look,
}

pub fn legend(entries: Vec<LegendEntry>) -> Vec<LegendItem> {
    let item = |entry: LegendEntry| LegendItem {
        glyph: entry.glyph,
        name: entry.name,
        look: entry.tile.into(),
    };
    entries.into_iter().map(item).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    /// The first row and column of the whole board, and of the part that is drawn.
    start: [isize; 2],
    corner: [isize; 2],
    /// The rows and columns of each.
    whole: [usize; 2],
    size: [usize; 2],
    /// The square to keep in view.
    centre: At,
    looks: Vec<Look>,
    /// For each square in reading order, its place in `looks`, and how well it is known.
    cells: Vec<(usize, Sight)>,
    /// The squares with a thin wall to the east, and to the south.
    walls: [Vec<At>; 2],
    tokens: Vec<Token>,
    legend: Vec<LegendItem>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Sight {
    Seen,
    Remembered,
    Unknown,
    Scenery,
}

/// A creature that is in sight, and not in disguise.
#[derive(Serialize)]
struct Token {
    id: String,
    name: String,
    at: At,
    look: Look,
}

impl Board {
    /// The part round `centre`.
    pub fn new(view: &View<'_>, centre: At) -> Self {
        let quest = view.game().scenario().quest();
        let (origin, whole) = (at(quest.origin()), <[usize; 2]>::from(quest.board_size()));
        let size = [0, 1].map(|axis| whole[axis].min(WINDOW[axis]));
        let drawn = [0, 1].map(|axis| {
            let wanted = (centre[axis] + origin[axis]).saturating_sub(size[axis] / 2);
            wanted.min(whole[axis] - size[axis])
        });
        let has_blank_floor = (quest.map_legend().first()).is_some_and(|it| it.tile.glyph == ' ');
        let mut board = Self {
            start: origin.map(|it| -it.cast_signed()),
            corner: [0, 1].map(|axis| drawn[axis].cast_signed() - origin[axis].cast_signed()),
            whole,
            size,
            centre,
            looks: Vec::new(),
            cells: Vec::new(),
            walls: Default::default(),
            tokens: Vec::new(),
            legend: legend(view.legend()),
        };
        for (row, tiles) in view
            .tiles(square(drawn), size[0], size[1])
            .rows()
            .enumerate()
        {
            for (col, &tile) in tiles.iter().enumerate() {
                let place = [row, col];
                let on_map = [0, 1].map(|axis| place[axis].checked_add_signed(board.corner[axis]));
                let square = on_map[0]
                    .zip(on_map[1])
                    .map(|(row, col)| Square::new(row, col));
                let mut look = Look::from(tile);
                // All blanks share one tile, so a blank floor has that of the map's edge.
                look.is_wall &= !(has_blank_floor && look.glyph == ' ');
                board.add_cell(view, square, look);
            }
        }
        let creatures = view.creatures().into_iter();
        let shown = creatures.filter(|it| it.tile.is_creature && board.holds(it.square));
        board.tokens = Vec::from_iter(shown.map(|creature| Token {
            id: creature.identity.to_string(),
            name: creature.identity.name(),
            at: at(creature.square),
            look: creature.tile.into(),
        }));
        board
    }

    /// Whether the part that is drawn has this square.
    pub fn holds(&self, square: Square) -> bool {
        [0, 1].into_iter().all(|axis| {
            let offset = at(square)[axis].checked_add_signed(-self.corner[axis]);
            offset.is_some_and(|offset| offset < self.size[axis])
        })
    }

    fn add_cell(&mut self, view: &View<'_>, square: Option<Square>, look: Look) {
        let place = self.looks.iter().position(|known| *known == look);
        let place = place.unwrap_or_else(|| {
            self.looks.push(look);
            self.looks.len() - 1
        });
        let sight = square.map_or(Sight::Scenery, |square| match view.visibility(square) {
            Visibility::InSight => Sight::Seen,
            Visibility::Remembered => Sight::Remembered,
            _ => Sight::Unknown,
        });
        self.cells.push((place, sight));
        for (walls, side) in self
            .walls
            .iter_mut()
            .zip([Direction::East, Direction::South])
        {
            walls.extend(square.filter(|&it| view.has_wall(it, side)).map(at));
        }
    }
}
