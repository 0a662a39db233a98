//! The commonest ways to bring on a creature, in a form that needs no walk and no look-up.

use super::flow::{Node, YES};
use super::{Birth, ByKind, Flow, Habits, Op};
use crate::game::roster::{Creature, ShortRow};
use crate::quest::model::*;

/// A script that is one `spawn`, perhaps behind a fixed chance.
#[derive(Debug)]
pub(in crate::game) struct Hatchery {
    /// So many in so many.
    pub chance: Option<(u64, u64)>,
    /// One for each kind that it picks among.
    pub eggs: Box<[Egg]>,
    /// No rule can change its squares.
    pub place: Place,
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

/// Makes the eggs of one quest.
pub(super) struct Eggs<'a> {
    pub rules: &'a Rules,
    pub births: &'a ByKind<Birth>,
    pub habits: &'a ByKind<Habits>,
}

impl Eggs<'_> {
    pub fn hatchery(&self, flow: &Flow) -> Option<Hatchery> {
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
        let is_terrain = matches!(spawn.place, Place::Zone(Zone::Terrain(_)));
        let may_change = is_terrain && !self.rules.writes.terrains.is_empty();
        if may_change || self.rules.map.fixed_squares(&spawn.place).is_none() {
            return None;
        }
        let eggs = spawn.kinds.iter().map(|&kind| self.egg(kind));
        Some(Hatchery {
            chance,
            eggs: eggs.collect::<Option<_>>()?,
            place: spawn.place.clone(),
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
