//! A position as planes of numbers, over the map or over a window round the chooser.

use super::error::{EnvError, check_limit};
use super::features::{Feature, Global, Trait, Variety, union, up_to};
use super::frame::{Cells, Frame};
use super::integer::Integer;
use super::lookout::Lookout;
use crate::game::{Stepper, World};
use crate::grid::Direction;
use crate::quest::model::{Map, NOBODY, Rules, Side, Slot};

const MOST_NUMBERS: usize = 1 << 26;

/// A square of cells that goes with the chooser.
#[derive(Clone, Copy)]
pub(super) enum Window {
    /// With so many squares on each side of it.
    Round(usize),
    /// With so many along each side, and the chooser at the back.
    Ahead(usize),
}

impl Window {
    fn side(self) -> usize {
        match self {
            Self::Round(radius) => radius.saturating_mul(2).saturating_add(1),
            Self::Ahead(size) => size,
        }
    }
}

/// Which plane holds what. Those of the terrains come first, and then the regions'.
pub(super) struct Planes {
    window: Option<Window>,
    /// For a window, only its size counts.
    pub frame: Frame,
    /// For each terrain, its plane, unless it can never be seen.
    terrains: Vec<Option<usize>>,
    first_region: usize,
    first_kind: usize,
    /// For each kind, the numbers that its members show, each with its plane.
    traits: Vec<Vec<(Trait, usize)>>,
    globals: Vec<(Global, usize)>,
    in_sight: Option<usize>,
}

impl Planes {
    pub fn new(
        variety: &Variety,
        window: Option<Window>,
    ) -> Result<(Self, Vec<Feature>), EnvError> {
        let (rules, map) = (variety.rules, &variety.rules.map);
        let mut features = Vec::new();
        let mut teams = rules.controls.teams.iter();
        let sees_all = teams.any(|team| !team.kinds.is_empty() && team.sight.is_none());
        let terrains = (0..).zip(&map.terrains).map(|(id, terrain)| {
            let (name, is_seen) = match id {
                Map::EDGE => ("off the map", window.is_some() && sees_all),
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

        let in_sight = Feature::new("in sight", up_to(1));
        let in_sight = variety.limits_sight().then(|| add(&mut features, in_sight));

        let mut frame = Frame::of_map(&map.layout);
        if let Some(window) = window {
            (frame.height, frame.width) = (window.side(), window.side());
        }
        let numbers = (frame.height.saturating_mul(frame.width)).saturating_mul(features.len());
        check_limit("numbers in the planes", numbers, MOST_NUMBERS)?;
        let planes = Self {
            window,
            frame,
            terrains,
            first_region,
            first_kind,
            traits,
            globals,
            in_sight,
        };
        Ok((planes, features))
    }

    #[inline(never)]
    pub fn write<T: Integer>(
        &self,
        rules: &Rules,
        (game, side): (&Stepper, Side),
        lookout: &mut Lookout,
        out: &mut [T],
    ) {
        let (world, chooser) = (game.world(), game.leader(side));
        let area = self.frame.height * self.frame.width;
        out.fill(T::of(0));
        for &(global, plane) in &self.globals {
            out[plane * area..][..area].fill(T::of(global.read(world)));
        }
        let Some(frame) = self.frame_round(rules, world, chooser) else {
            return;
        };
        let (roster, layout) = (&world.roster, &rules.map.layout);
        let field = lookout.field(side, world, &frame);
        match field {
            Some(field) => self.mark_ground(rules, world, (frame, field), out),
            None => self.mark_ground(rules, world, frame, out),
        }
        let is_seen = |&cell: &usize| field.is_none_or(|field| field.has(cell));
        let mut chooser_cell = None;
        // Where creatures share a square, the last to be written is the one that shows.
        for &slot in roster
            .order
            .iter()
            .rev()
            .filter(|&&slot| roster[slot].alive)
        {
            if let Some(cell) = frame.cell(layout, roster[slot].spot).filter(is_seen) {
                out[(self.first_kind + usize::from(roster[slot].kind)) * area + cell] += T::of(1);
                match slot == chooser {
                    true => chooser_cell = Some(cell),
                    false => {
                        self.mark_traits(rules, world, (slot, chooser), frame.up, &mut out[cell..])
                    }
                }
            }
        }
        if let Some(cell) = chooser_cell {
            self.mark_traits(rules, world, (chooser, chooser), frame.up, &mut out[cell..]);
        }
    }

    /// `out` begins at the creature's cell in the first plane. A facing is counted from `up`.
    #[inline(always)]
    fn mark_traits<T: Integer>(
        &self,
        rules: &Rules,
        world: &World,
        (slot, chooser): (Slot, Slot),
        up: Direction,
        out: &mut [T],
    ) {
        let (kind, layout) = (world.roster[slot].kind, &rules.map.layout);
        for &(one, plane) in &self.traits[usize::from(kind)] {
            let mut value = one.read(rules, world, slot, chooser);
            if up != Direction::North && rules.kind(kind).facing.map(Trait::Stat) == Some(one) {
                value =
                    (value - layout.place_in_compass(up)).rem_euclid(layout.compass().len() as i32);
            }
            out[plane * self.frame.height * self.frame.width] = T::of(value);
        }
    }

    #[inline(always)]
    fn mark_ground<T: Integer>(
        &self,
        rules: &Rules,
        world: &World,
        seen: impl Cells,
        out: &mut [T],
    ) {
        let (layout, area) = (&rules.map.layout, self.frame.height * self.frame.width);
        let (terrain, planes) = (world.ground.terrain.values(), &self.terrains[..]);
        seen.each(layout, |cell, spot| {
            if let Some(plane) = planes[usize::from(terrain[spot.0 as usize])] {
                out[plane * area + cell] = T::of(1);
            }
            if let Some(plane) = self.in_sight {
                out[plane * area + cell] = T::of(1);
            }
        });
        for (plane, region) in (self.first_region..).zip(&rules.map.regions) {
            seen.each(layout, |cell, spot| {
                out[plane * area + cell] = T::of(region.has(spot).into())
            });
        }
    }

    /// A window needs someone to lie round.
    #[inline(always)]
    fn frame_round(&self, rules: &Rules, world: &World, chooser: Slot) -> Option<Frame> {
        let (cell, up) = match self.window {
            None => return Some(self.frame),
            Some(_) if chooser == NOBODY => return None,
            Some(Window::Round(radius)) => ((radius, radius), Direction::North),
            Some(Window::Ahead(size)) => {
                let facing = world.facing(rules, chooser).unwrap_or(Direction::North);
                ((size - 1, size / 2), Direction::ALL[facing as usize & !1])
            }
        };
        let frame = Frame { up, ..self.frame };
        Some(frame.pinned(&rules.map.layout, cell, world.roster[chooser].spot))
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
