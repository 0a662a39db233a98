//! The terrain of a game in progress.

use crate::grid::{Grid, Spot};
use crate::quest::model::{Map, TerrainId, Zone};

/// The terrain now, and how it differs from the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ground {
    pub terrain: Grid<TerrainId>,
    /// The squares that differ from the map, in reading order.
    pub changed: Vec<Spot>,
    /// How many of those differ in whether they block.
    changed_walls: usize,
    /// The number of squares of each terrain.
    counts: Vec<i32>,
}

impl Ground {
    pub fn new(map: &Map) -> Self {
        Self {
            terrain: map.terrain.clone(),
            changed: Vec::new(),
            changed_walls: 0,
            counts: (map.terrains.iter().map(|t| t.squares.len() as i32)).collect(),
        }
    }

    pub fn lay(&mut self, map: &Map, spot: Spot, new: TerrainId) {
        let original = map.terrain[spot];
        let old = std::mem::replace(&mut self.terrain[spot], new);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(new)] += 1;
        let moves_wall = |terrain| usize::from(map.blocks(terrain) != map.blocks(original));
        self.changed_walls = self.changed_walls + moves_wall(new) - moves_wall(old);
        match (self.changed.binary_search(&spot), new == original) {
            (Ok(index), true) => _ = self.changed.remove(index),
            (Err(index), false) => self.changed.insert(index, spot),
            _ => {}
        }
    }

    pub fn has_changed_walls(&self) -> bool {
        self.changed_walls > 0
    }

    pub fn count(&self, terrain: TerrainId) -> i32 {
        self.counts[usize::from(terrain)]
    }

    #[inline]
    pub fn covers(&self, map: &Map, zone: Zone, spot: Spot) -> bool {
        map.covers(zone, spot, &self.terrain)
    }

    /// Whether `zone` is sure to have the squares that the map gives it.
    #[inline]
    pub fn is_as_mapped(&self, zone: Zone) -> bool {
        matches!(zone, Zone::Region(_)) || self.changed.is_empty()
    }

    /// Adds the squares that now have `terrain`, in no particular order.
    pub fn add_squares(&self, map: &Map, terrain: TerrainId, squares: &mut Vec<Spot>) {
        let mapped = map.squares(Zone::Terrain(terrain)).iter();
        let candidates = mapped.chain(&self.changed).copied();
        squares.extend(candidates.filter(|&spot| self.terrain[spot] == terrain));
    }
}
