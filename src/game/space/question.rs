//! A question about a walk, and the ground that it is asked on.

use super::board::Board;
use super::cell::Cell;
use super::route_cache::Name;
use crate::grid::{Direction, Footing, Heading, Spot};
use crate::quest::model::{Bounds, Map, Zone};

/// Who asks: where it stands, the squares that it may walk on, and which way it would go.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub map: &'a Map,
    pub board: &'a Board,
    pub from: Spot,
    pub bounds: Option<&'a Bounds>,
    pub heading: Heading,
}

impl Footing for Question<'_> {
    #[inline(always)]
    fn is_walkable(&self, spot: Spot) -> bool {
        !self.blocks(spot) && self.is_in_bounds(spot)
    }

    #[inline(always)]
    fn blocks(&self, spot: Spot) -> bool {
        self.board.cells[spot].has(Cell::WALL)
    }
}

impl Question<'_> {
    /// The steps from the asker's square that stay on the map and cross no barrier.
    pub(super) fn steps(self) -> impl Iterator<Item = (Direction, Spot)> {
        let Self { map, from, .. } = self;
        let steps =
            (map.layout.directions().iter()).map(move |&way| (way, map.layout.step(from, way)));
        steps.filter(move |&(_, to)| {
            map.terrain[to] != Map::EDGE && map.layout.lets_step(from, to, |spot| self.blocks(spot))
        })
    }

    #[inline(always)]
    pub(super) fn is_in_bounds(&self, spot: Spot) -> bool {
        let terrain = &self.board.world.ground.terrain;
        (self.bounds).is_none_or(|bounds| bounds.allow(self.map, terrain, spot))
    }

    /// Names a search by its goal, its bounds, and all the terrain that it depends on. So a change
    /// of terrain leaves every search that it cannot affect, and the others return if it is undone.
    #[inline(always)]
    pub(super) fn name(&self, goal: u32, goal_fingerprint: u64) -> Name {
        let ground = &self.board.world.ground;
        let mut terrain = ground.fingerprint_of_walls() ^ goal_fingerprint.rotate_left(16);
        let mut question = u64::from(goal);
        let Some(bounds) = self.bounds else {
            return Name(question, terrain);
        };
        for (zone, shift) in [(bounds.within, 32), (bounds.avoid, 48)] {
            if let Some(zone) = zone {
                terrain ^= ground.fingerprint(zone).rotate_left(shift);
                question |= u64::from(number(zone)) << shift;
            }
        }
        Name(question, terrain)
    }
}

/// Tells zones apart, from 1.
#[inline(always)]
pub(super) fn number(zone: Zone) -> u16 {
    match zone {
        Zone::Region(region) => 0x100 | u16::from(region),
        Zone::Terrain(terrain) => 0x200 | u16::from(terrain),
    }
}
