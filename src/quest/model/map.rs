//! The map: terrain and regions.

use super::{Place, Point};
use crate::grid::{Grid, Layout, Spot, SpotList, Square};

/// A terrain's place in [`Map::terrains`].
pub(crate) type TerrainId = u8;

/// The board before anyone stands on it.
#[derive(Debug)]
pub(crate) struct Map {
    pub layout: Layout,
    /// The terrain as a game starts.
    pub terrain: Grid<TerrainId>,
    pub terrains: Vec<Terrain>,
    pub regions: Vec<Region>,
    /// The map as it is drawn, with the scenery above and left of the origin.
    pub backdrop: Grid<char>,
    /// Where square (0, 0) lies in the backdrop.
    pub origin: Square,
    pub numbered: bool,
}

/// One square, and only the built-in terrains.
impl Default for Map {
    fn default() -> Self {
        let layout = Layout::new(1, 1, true);
        let terrain = |name: &str, shown, blocks| Terrain {
            id: name.into(),
            name: name.into(),
            glyph: shown,
            shown,
            blocks,
            opaque: blocks,
            squares: SpotList::default(),
        };
        Self {
            terrain: layout.grid(Self::EDGE),
            layout,
            terrains: vec![
                terrain("the edge of the map", ' ', true),
                terrain("floor", '.', false),
            ],
            regions: Vec::new(),
            backdrop: Grid::filled(1, 1, ' '),
            origin: Square::default(),
            numbered: false,
        }
    }
}

impl Map {
    /// The terrain of the margin round the map.
    pub const EDGE: TerrainId = 0;
    /// The terrain under the creatures that are drawn on the map.
    pub const FLOOR: TerrainId = 1;

    #[inline]
    pub fn blocks(&self, terrain: TerrainId) -> bool {
        self.terrains[usize::from(terrain)].blocks
    }

    #[inline]
    pub fn is_opaque(&self, terrain: TerrainId) -> bool {
        self.terrains[usize::from(terrain)].opaque
    }

    /// A zone's squares as a game starts.
    #[inline]
    pub fn squares(&self, zone: Zone) -> &SpotList {
        match zone {
            Zone::Region(region) => &self.regions[usize::from(region)].squares,
            Zone::Terrain(terrain) => &self.terrains[usize::from(terrain)].squares,
        }
    }

    /// A place's squares as a game starts, if it is a zone or a fixed square.
    pub fn fixed_squares<'a>(&'a self, place: &'a Place) -> Option<&'a [Spot]> {
        match place {
            Place::Zone(zone) => Some(self.squares(*zone)),
            Place::Point(Point::Fixed(spot)) => Some(std::slice::from_ref(spot)),
            _ => None,
        }
    }

    /// Those of a zone's squares that do not block.
    pub fn open_squares(&self, zone: Zone) -> impl Iterator<Item = Spot> {
        let squares = self.squares(zone).iter().copied();
        squares.filter(|&spot| !self.blocks(self.terrain[spot]))
    }

    /// Whether `spot` is in `zone`, where the ground is now `terrain`.
    #[inline]
    pub fn covers(&self, zone: Zone, spot: Spot, terrain: &Grid<TerrainId>) -> bool {
        match zone {
            Zone::Region(region) => self.regions[usize::from(region)].has(spot),
            Zone::Terrain(wanted) => terrain[spot] == wanted,
        }
    }

    /// What is drawn on `spot` when its ground is `terrain` and nothing stands there.
    pub fn glyph(&self, spot: Spot, terrain: TerrainId) -> char {
        let mark = || {
            let mut covering = self.regions.iter().filter(|region| region.has(spot));
            covering.find_map(|region| region.mark)
        };
        (terrain == Self::FLOOR)
            .then(mark)
            .flatten()
            .unwrap_or(self.terrains[usize::from(terrain)].shown)
    }

    /// Where a spot is drawn in the backdrop.
    pub fn drawn_at(&self, spot: Spot) -> Square {
        let square = self.layout.square(spot);
        Square::new(square.row + self.origin.row, square.col + self.origin.col)
    }
}

/// One sort of ground.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub id: String,
    pub name: String,
    /// Its character in the rows of the map.
    pub glyph: char,
    pub shown: char,
    pub blocks: bool,
    pub opaque: bool,
    /// Its squares as a game starts.
    pub squares: SpotList,
}

/// A fixed set of squares with a name.
#[derive(Debug)]
pub(crate) struct Region {
    pub name: String,
    pub mark: Option<char>,
    pub squares: SpotList,
    /// One bit for each spot.
    members: Vec<u64>,
}

impl Region {
    pub fn new(name: String, mark: Option<char>, mut squares: Vec<Spot>) -> Self {
        squares.sort_unstable();
        squares.dedup();
        let words = squares.last().map_or(0, |last| last.0 as usize / 64 + 1);
        let mut members = vec![0; words];
        for spot in &squares {
            members[spot.0 as usize / 64] |= 1 << (spot.0 % 64);
        }
        Self {
            name,
            mark,
            squares: squares.into_iter().collect(),
            members,
        }
    }

    #[inline]
    pub fn has(&self, spot: Spot) -> bool {
        self.members
            .get(spot.0 as usize / 64)
            .is_some_and(|word| word >> (spot.0 % 64) & 1 == 1)
    }
}

/// The squares of a region, or those that now have some terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Zone {
    Region(u8),
    Terrain(TerrainId),
}
