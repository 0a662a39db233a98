//! A position as planes of numbers, over the map or over a window round the chooser.

use super::error::{EnvError, check_limit};
use super::features::{Feature, Global, Trait, Variety, union, up_to};
use crate::game::Stepper;
use crate::grid::Spot;
use crate::quest::model::{Map, NOBODY, Rules};

const MOST_NUMBERS: usize = 1 << 26;

/// Which plane holds what. Those of the terrains come first, and then the regions'.
pub(super) struct Planes {
    /// That of a window, if it is one.
    radius: Option<usize>,
    pub height: usize,
    pub width: usize,
    /// For each terrain, its plane, unless it can never be seen.
    terrains: Vec<Option<usize>>,
    first_region: usize,
    first_kind: usize,
    /// For each kind, the numbers that its members show, each with its plane.
    traits: Vec<Vec<(Trait, usize)>>,
    globals: Vec<(Global, usize)>,
}

impl Planes {
    pub fn new(variety: &Variety, radius: Option<usize>) -> Result<(Self, Vec<Feature>), EnvError> {
        let (rules, map) = (variety.rules, &variety.rules.map);
        let mut features = Vec::new();
        let terrains = (0..).zip(&map.terrains).map(|(id, terrain)| {
            let (name, is_seen) = match id {
                Map::EDGE => ("off the map", radius.is_some()),
                _ => (terrain.id.as_str(), !terrain.squares.is_empty()),
            };
            (is_seen || variety.writes.terrains.contains(&id))
                .then(|| add(&mut features, Feature::new(name, up_to(1))))
        });
        let terrains = terrains.collect();
        let first_region = features.len();
        features.extend((map.regions.iter()).map(|region| Feature::new(&region.name, up_to(1))));
        let first_kind = features.len();
        let count = |id| Feature::new(&rules.kind(id).id, up_to(variety.most(id)));
        features.extend(rules.all_kinds().iter().map(count));
        let traits = add_traits(variety, &mut features);
        let globals = variety.globals().into_iter();
        let globals = globals.map(|(global, feature)| (global, add(&mut features, feature)));
        let globals = globals.collect();

        let side = radius.map(|radius| radius.saturating_mul(2).saturating_add(1));
        let [height, width] = [map.layout.height, map.layout.width].map(|all| side.unwrap_or(all));
        let numbers = height.saturating_mul(width).saturating_mul(features.len());
        check_limit("numbers in the planes", numbers, MOST_NUMBERS)?;
        let planes = Self {
            radius,
            height,
            width,
            terrains,
            first_region,
            first_kind,
            traits,
            globals,
        };
        Ok((planes, features))
    }

    pub fn write(&self, rules: &Rules, game: &Stepper, out: &mut [i32]) {
        let (world, chooser, area) = (game.world(), game.chooser(), self.height * self.width);
        let (roster, layout) = (&world.roster, &rules.map.layout);
        out.fill(0);
        for &(global, plane) in &self.globals {
            out[plane * area..][..area].fill(global.read(world));
        }
        let (top, left) = match self.radius {
            None => (0, 0),
            Some(_) if chooser == NOBODY => return,
            Some(radius) => {
                let (row, col) = layout.row_and_col(roster[chooser].spot);
                (row - radius as i32, col - radius as i32)
            }
        };
        for row in 0..self.height {
            for col in 0..self.width {
                let spot = layout.spot_at(top + row as i32, left + col as i32);
                let mut mark = |plane: usize| out[plane * area + row * self.width + col] = 1;
                if let Some(plane) = self.terrains[usize::from(world.ground.terrain[spot])] {
                    mark(plane);
                }
                let regions = (self.first_region..).zip(&rules.map.regions);
                (regions.filter(|(_, region)| region.has(spot))).for_each(|(plane, _)| mark(plane));
            }
        }
        let cell = |spot: Spot| {
            let (row, col) = layout.row_and_col(spot);
            let (row, col) = ((row - top) as usize, (col - left) as usize);
            (row < self.height && col < self.width).then(|| row * self.width + col)
        };
        // Where creatures share a square, the last to be written is the one that shows.
        for &slot in roster.order.iter().rev().chain([&chooser]) {
            let creature = &roster[slot];
            let Some(cell) = cell(creature.spot).filter(|_| creature.alive) else {
                continue;
            };
            for &(one, plane) in &self.traits[usize::from(creature.kind)] {
                out[plane * area + cell] = one.read(rules, world, slot, chooser);
            }
        }
        for creature in roster.living().map(|slot| &roster[slot]) {
            if let Some(cell) = cell(creature.spot) {
                out[(self.first_kind + usize::from(creature.kind)) * area + cell] += 1;
            }
        }
    }
}

fn add(features: &mut Vec<Feature>, feature: Feature) -> usize {
    features.push(feature);
    features.len() - 1
}

/// Adds a plane for each number that some creatures have, and lists those of each kind.
fn add_traits(variety: &Variety, features: &mut Vec<Feature>) -> Vec<Vec<(Trait, usize)>> {
    let (rules, first) = (variety.rules, features.len());
    let mut shown: Vec<(Trait, _)> = Vec::new();
    let of_kind = |kind| {
        let mut traits = variety.traits(kind);
        // The plane of its kind tells these.
        traits.retain(|(one, _)| !matches!(one, Trait::Alive | Trait::Row | Trait::Col));
        let with_plane = |(one, range)| {
            let index = shown.iter().position(|&(known, _)| known == one);
            let index = index.unwrap_or_else(|| {
                shown.push((one, up_to(0)));
                shown.len() - 1
            });
            shown[index].1 = union(shown[index].1, range);
            (one, first + index)
        };
        traits.into_iter().map(with_plane).collect()
    };
    let traits = rules.all_kinds().iter().map(of_kind).collect();
    let feature = |(one, range): (Trait, _)| Feature::new(format!(".{}", one.name(rules)), range);
    features.extend(shown.into_iter().map(feature));
    traits
}
