//! The terrain of a game in progress.

use crate::game::chance::Key;
use crate::grid::{Grid, Spot};
use crate::quest::model::{Map, TerrainId, Zone};

/// The terrain now, and how it differs from the map.
///
/// A *fingerprint* stands for some set of squares. It is 0 while the set is as the map has it, and
/// two different sets have the same one with a chance of 1 in 2⁶⁴.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ground {
    pub terrain: Grid<TerrainId>,
    /// The squares that have been changed in this game, each once, in the order of their first change.
    touched: Vec<Spot>,
    is_touched: Grid<bool>,
    /// For each terrain, how many squares have it, and their fingerprint.
    extents: Vec<(i32, u64)>,
    walls: u64,
}

impl Ground {
    pub fn new(map: &Map) -> Self {
        let extents = map.terrains.iter().map(|t| (t.squares.len() as i32, 0));
        Self {
            terrain: map.terrain.clone(),
            touched: Vec::new(),
            is_touched: map.layout.grid(false),
            extents: extents.collect(),
            walls: 0,
        }
    }

    /// Goes back to the map, by undoing only what has changed.
    #[inline]
    pub fn reset(&mut self, map: &Map) {
        if self.touched.is_empty() {
            return;
        }
        for spot in self.touched.drain(..) {
            (self.terrain[spot], self.is_touched[spot]) = (map.terrain[spot], false);
        }
        for (extent, terrain) in self.extents.iter_mut().zip(&map.terrains) {
            *extent = (terrain.squares.len() as i32, 0);
        }
        self.walls = 0;
    }

    #[inline]
    pub fn lay(&mut self, map: &Map, spot: Spot, new: TerrainId) {
        let old = std::mem::replace(&mut self.terrain[spot], new);
        let bits = Key::default().child(spot.0.into()).0;
        for (terrain, change) in [(old, -1), (new, 1)] {
            let (count, fingerprint) = &mut self.extents[usize::from(terrain)];
            (*count, *fingerprint) = (*count + change, *fingerprint ^ bits);
        }
        if map.blocks(old) != map.blocks(new) {
            self.walls ^= bits;
        }
        if !std::mem::replace(&mut self.is_touched[spot], true) {
            self.touched.push(spot);
        }
    }

    #[inline]
    pub fn touched(&self) -> &[Spot] {
        &self.touched
    }

    /// The squares that differ from the map, in reading order, with their terrain.
    pub fn changes(&self, map: &Map) -> Vec<(Spot, TerrainId)> {
        let now = self.touched.iter().map(|&spot| (spot, self.terrain[spot]));
        let mut changes = Vec::from_iter(now.filter(|&(spot, now)| now != map.terrain[spot]));
        changes.sort_unstable();
        changes
    }

    #[inline]
    pub fn count(&self, terrain: TerrainId) -> i32 {
        self.extents[usize::from(terrain)].0
    }

    #[inline]
    pub fn fingerprint(&self, zone: Zone) -> u64 {
        match zone {
            Zone::Region(_) => 0,
            Zone::Terrain(terrain) => self.extents[usize::from(terrain)].1,
        }
    }

    /// That of the squares that block.
    #[inline]
    pub fn fingerprint_of_walls(&self) -> u64 {
        self.walls
    }

    /// Whether `zone` has the squares that the map gives it.
    #[inline]
    pub fn is_as_mapped(&self, zone: Zone) -> bool {
        self.fingerprint(zone) == 0
    }

    #[inline]
    pub fn covers(&self, map: &Map, zone: Zone, spot: Spot) -> bool {
        map.covers(zone, spot, &self.terrain)
    }

    /// Whether two squares of the map are in sight of each other.
    #[inline]
    pub fn sees(&self, map: &Map, a: Spot, b: Spot) -> bool {
        (map.layout).sees(a, b, |spot| map.is_opaque(self.terrain[spot]))
    }

    /// Adds the squares that `zone` has now, each once, in no particular order. It returns how many
    /// it had to look at.
    pub fn add_squares(&self, map: &Map, zone: Zone, squares: &mut Vec<Spot>) -> usize {
        let mapped = map.squares(zone);
        if self.is_as_mapped(zone) {
            squares.extend_from_slice(mapped);
            return mapped.len();
        }
        let is_new = |spot: &&Spot| !map.covers(zone, **spot, &map.terrain);
        let candidates = mapped.iter().chain(self.touched.iter().filter(is_new));
        squares.extend(candidates.filter(|&&spot| self.covers(map, zone, spot)));
        mapped.len() + self.touched.len()
    }
}
