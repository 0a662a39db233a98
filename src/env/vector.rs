//! A position as a flat list of numbers.

use super::error::{EnvError, check_limit};
use super::features::{Feature, Global, Trait, Variety, up_to};
use super::frame::{Cells, Frame};
use super::members::Members;
use crate::game::Stepper;
use crate::quest::model::{KindId, NOBODY, Rules, Side, Slot, TerrainId};

const LONGEST: usize = 1 << 20;

/// Some numbers that lie together in the vector.
enum Part {
    Global(Global),
    /// A number of the only member of a kind.
    Unique(Slot, Trait),
    /// These numbers of the only member of a kind, which may be out of sight.
    Sighted(Slot, Vec<Trait>),
    /// These numbers for each place of a kind.
    Members(KindId, Vec<Trait>),
    /// For each square, 0 if it is as on the map, or else its terrain's place among these, from 1.
    /// One more stands for a square that is out of sight.
    Changes(Vec<TerrainId>),
}

/// What the numbers of a vector are read from.
pub(super) struct Vector(Vec<Part>);

impl Vector {
    pub fn new(variety: &Variety) -> Result<(Self, Vec<Feature>), EnvError> {
        let check = |length| check_limit("numbers in a vector", length, LONGEST);
        let (rules, globals) = (variety.rules, variety.globals().into_iter());
        let (mut parts, mut features): (Vec<_>, Vec<_>) =
            (globals.map(|(global, feature)| (Part::Global(global), feature))).unzip();
        for (id, kind) in (0..).zip(&rules.kinds) {
            let (traits, places) = (variety.traits(id), variety.members.places(id));
            check(features.len() + places * traits.len())?;
            for place in 0..places {
                let who = match kind.unique {
                    Some(_) => kind.id.clone(),
                    None => format!("{}[{place}]", kind.id),
                };
                features.extend(traits.iter().map(|&(one, range)| {
                    Feature::new(format!("{who}.{}", one.name(rules)), range)
                }));
            }
            let traits = traits.into_iter().map(|(one, _)| one);
            match kind.unique {
                Some(slot) if variety.limits_sight() => {
                    parts.push(Part::Sighted(slot, traits.collect()))
                }
                Some(slot) => parts.extend(traits.map(|one| Part::Unique(slot, one))),
                None => parts.push(Part::Members(id, traits.collect())),
            }
        }
        let laid = Vec::from_iter(variety.writes.terrains.iter().copied());
        if !laid.is_empty() {
            let layout = &rules.map.layout;
            check(features.len() + layout.area())?;
            let values = up_to(laid.len() + usize::from(variety.limits_sight()));
            features.extend(
                layout
                    .spots()
                    .map(|spot| Feature::new(format!("square{}", layout.square(spot)), values)),
            );
            parts.push(Part::Changes(laid));
        }
        Ok((Self(parts), features))
    }

    /// Gives `put` each number in turn.
    #[inline(always)]
    pub fn read(
        &self,
        rules: &Rules,
        (game, side): (&Stepper, Side),
        members: &mut Members,
        mut put: impl FnMut(i32),
    ) {
        // Most small worlds never ask who chooses.
        let (world, chooser) = (game.world(), || game.leader(side));
        for part in &self.0 {
            match part {
                Part::Global(global) => put(global.read(world)),
                Part::Unique(slot, Trait::Chooses) => {
                    put(Trait::Chooses.read(rules, world, *slot, chooser()))
                }
                Part::Unique(slot, one) => put(one.read(rules, world, *slot, NOBODY)),
                Part::Sighted(slot, traits) => {
                    let is_seen = members.lookout.sight(side, world)(world.roster[*slot].spot);
                    let (slot, chooser) = (if is_seen { *slot } else { NOBODY }, chooser());
                    (traits.iter()).for_each(|one| put(one.read(rules, world, slot, chooser)));
                }
                Part::Members(kind, traits) => {
                    let (places, chooser) = (members.places(*kind), chooser());
                    let ranked = members.rank(world, (side, chooser), *kind);
                    for slot in ranked.chain(std::iter::repeat(NOBODY)).take(places) {
                        (traits.iter()).for_each(|one| put(one.read(rules, world, slot, chooser)));
                    }
                }
                Part::Changes(laid) => {
                    let frame = Frame::of_map(&rules.map.layout);
                    let field = members.lookout.field(side, world, &frame);
                    frame.each(&rules.map.layout, |cell, spot| {
                        let now = world.ground.terrain[spot];
                        put(match now == rules.map.terrain[spot] {
                            _ if field.is_some_and(|field| !field.has(cell)) => {
                                laid.len() as i32 + 1
                            }
                            true => 0,
                            false => laid.partition_point(|&terrain| terrain <= now) as i32,
                        });
                    });
                }
            }
        }
    }
}
