//! The commonest ways to bring on a creature, in a form that needs no walk and no look-up.

use std::sync::Arc;

use foldhash::HashMap;

use super::flow::{Node, YES};
use super::{Birth, ByKind, Flow, Habits, Op};
use crate::game::roster::{Creature, ShortRow};
use crate::grid::Spot;
use crate::quest::model::*;

/// A script that is one `spawn`, perhaps behind a fixed chance.
#[derive(Debug)]
pub(in crate::game) struct Hatchery {
    /// So many in so many.
    pub chance: Option<(u64, u64)>,
    /// One for each kind that it picks among.
    pub eggs: Box<[Egg]>,
    pub squares: Arc<[Spot]>,
}

/// All that there is to know of a new creature of one kind.
#[derive(Debug)]
pub(in crate::game) struct Egg {
    pub creature: Creature,
    /// The slot of its kind's only member, if there can never be a second.
    pub slot: Option<Slot>,
    pub habits: Habits,
    /// Every stat that is the same each time, and the least that each of the others can be.
    pub stats: ShortRow,
    /// Those others in their order, each with how many values it can have.
    pub rolls: Box<[(StatId, u64)]>,
}

/// Makes the eggs of one quest, and their lists of squares, which are shared.
pub(super) struct Eggs<'a> {
    rules: &'a Rules,
    births: &'a ByKind<Birth>,
    habits: &'a ByKind<Habits>,
    zones: HashMap<Zone, Arc<[Spot]>>,
}

impl<'a> Eggs<'a> {
    pub fn new(rules: &'a Rules, births: &'a ByKind<Birth>, habits: &'a ByKind<Habits>) -> Self {
        let zones = HashMap::default();
        Self {
            rules,
            births,
            habits,
            zones,
        }
    }

    pub fn hatchery(&mut self, flow: &Flow) -> Option<Hatchery> {
        let (chance, label) = match *flow.node(flow.start)? {
            Node {
                op: Op::FixedChance(top, bottom),
                yes,
                no: YES,
            } => (Some((top, bottom)), yes),
            _ => (None, flow.start),
        };
        let Node {
            op: Op::Spawn(spawn),
            yes: YES,
            ..
        } = flow.node(label)?
        else {
            return None;
        };
        let eggs = spawn.kinds.iter().map(|&kind| self.egg(kind));
        Some(Hatchery {
            chance,
            eggs: eggs.collect::<Option<_>>()?,
            squares: self.squares(&spawn.place)?,
        })
    }

    /// There is one if the kind has few stats, each a constant or a `random` of constants.
    pub fn egg(&self, kind: KindId) -> Option<Egg> {
        let birth = &self.births[kind];
        let mut stats = birth.fixed.short()?;
        let rolls = birth.drawn.iter().map(|(stat, start, range)| {
            let (least, most) = ends(start).filter(|&(a, b)| range.has(a) && range.has(b))?;
            stats[usize::from(*stat)] = least;
            Some((*stat, u64::from(most.abs_diff(least)) + 1))
        });
        Some(Egg {
            rolls: rolls.collect::<Option<_>>()?,
            creature: Creature::new(birth),
            slot: birth.slot,
            habits: self.habits[kind],
            stats,
        })
    }

    /// A place's squares, if they never change.
    pub fn squares(&mut self, place: &Place) -> Option<Arc<[Spot]>> {
        let is_fixed =
            |zone| matches!(zone, Zone::Region(_)) || self.rules.writes.terrains.is_empty();
        match *place {
            Place::Zone(zone) if is_fixed(zone) => {
                let list = || self.rules.map.squares(zone)[..].into();
                Some(Arc::clone(self.zones.entry(zone).or_insert_with(list)))
            }
            Place::Point(Point::Fixed(spot)) => Some([spot].into()),
            _ => None,
        }
    }
}

/// The least and the most of a `random` between constants.
fn ends(number: &Number) -> Option<(i32, i32)> {
    let Number::Between(ends) = number else {
        return None;
    };
    match **ends {
        [Number::Const(least), Number::Const(most)] if least <= most => Some((least, most)),
        _ => None,
    }
}
