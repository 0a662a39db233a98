//! Creatures and counters, as a caller is shown them.

use super::viewpoint::View;
use crate::game::event::Identity;
use crate::game::sight::{Sighting, is_kept_from};
use crate::grid::{Direction, Spot, Square};
use crate::quest::model::{KindId, Number, Side, Slot, StatId, Tile, Variable};

/// A living creature, or one that is remembered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Creature<'a> {
    /// Which one it is.
    pub identity: Identity<'a>,
    /// Where it stands.
    pub square: Square,
    /// Its stats, but for those that are rolled at each reading.
    pub stats: Vec<Stat<'a>>,
    /// Whether either side chooses its actions.
    pub is_steered: bool,
    /// The side that steers it, if one does.
    pub side: Option<Side>,
    /// The way that it faces, if its kind has a facing.
    pub facing: Option<Direction>,
    /// If it is only remembered, the turn in which it was last seen. All else is as it was then.
    pub last_seen: Option<u32>,
    /// How it looks in colour.
    pub tile: Tile,
    /// What fills its health bar: the `max` of its health, or else its start, unless that is rolled.
    pub full_health: Option<i32>,
}

impl Creature<'_> {
    /// The value of the stat with this name.
    pub fn stat(&self, name: &str) -> Option<i32> {
        let stat = self.stats.iter().find(|stat| stat.name == name)?;
        Some(stat.value)
    }
}

/// A creature's stat, or a game's counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stat<'a> {
    /// Its name, as rules write it.
    pub name: &'a str,
    /// Its value now.
    pub value: i32,
    /// What the quest shows in place of the name and value. An empty word shows nothing.
    pub word: Option<&'a str>,
    /// Whether the quest means it to be shown beside the board.
    pub shown: bool,
    /// Its place among those that are shown, from 0.
    pub shown_at: Option<usize>,
}

impl<'a> Stat<'a> {
    fn new(name: &'a str, variable: &'a Variable, value: i32, shown_at: Option<usize>) -> Self {
        let word = variable.words.get(value as usize).map(String::as_str);
        Self {
            name,
            value,
            word,
            shown: shown_at.is_some(),
            shown_at,
        }
    }
}

fn full_value(variable: &Variable) -> Option<i32> {
    match (variable.range.max, &variable.start) {
        (i32::MAX, &Number::Const(start)) => Some(start),
        (i32::MAX, _) => None,
        (max, _) => Some(max),
    }
}

impl<'a> View<'a> {
    /// The living creatures that are in sight, in their order of acting.
    pub fn creatures(&self) -> Vec<Creature<'a>> {
        self.seen().map(|slot| self.living(slot)).collect()
    }

    /// The creatures that have been seen and are now out of sight, by kind and number. Some may have
    /// died unseen.
    pub fn remembered(&self) -> Vec<Creature<'a>> {
        self.sightings()
            .map(|(id, seen)| self.recalled(id, seen))
            .collect()
    }

    /// The counters that are not kept from this side.
    pub fn counters(&self) -> Vec<Stat<'a>> {
        let rules = self.rules();
        let counters = rules.counters.iter().zip(&self.world().counters);
        counters
            .filter(|(counter, _)| {
                !self
                    .side()
                    .is_some_and(|side| is_kept_from(rules, side, counter))
            })
            .map(|(counter, &value)| {
                Stat::new(&counter.name, &counter.variable, value, counter.shown)
            })
            .collect()
    }

    fn living(&self, slot: Slot) -> Creature<'a> {
        let (roster, one) = (&self.world().roster, &self.world().roster[slot]);
        self.creature((one.kind, one.number), one.spot, |_, stat| {
            roster.stats.get(slot, stat)
        })
    }

    pub(in crate::game) fn recalled(&self, id: (KindId, u32), seen: &Sighting) -> Creature<'a> {
        Creature {
            last_seen: Some(seen.turn),
            ..self.creature(id, seen.spot, |index, _| seen.stats[index])
        }
    }

    /// `value` gives a stat, from its place among its kind's and its id.
    fn creature(
        &self,
        (id, number): (KindId, u32),
        spot: Spot,
        value: impl Fn(usize, StatId) -> i32,
    ) -> Creature<'a> {
        let rules = self.rules();
        let (kind, layout) = (rules.kind(id), &rules.map.layout);
        let stats = kind
            .stats
            .iter()
            .enumerate()
            .map(|(index, (stat, variable))| {
                let name = &rules.stat_names[usize::from(*stat)];
                let shown = kind.shown.iter().position(|shown| shown == stat);
                Stat::new(name, variable, value(index, *stat), shown)
            });
        let stats = Vec::from_iter(stats);
        let facing = kind
            .stats
            .iter()
            .position(|(stat, _)| Some(*stat) == kind.facing);
        let facing = facing.and_then(|index| layout.compass().get(stats[index].value as usize));
        let tile = rules.palette.creature(id, &self.world().counters);
        let is_steered = rules.controls.kinds.has(id);
        Creature {
            identity: Identity { kind, number },
            square: layout.square(spot),
            stats,
            is_steered,
            side: is_steered.then(|| rules.controls.side_of(id)),
            facing: facing.copied(),
            last_seen: None,
            tile: facing.map_or(tile, |&way| rules.palette.turned(id, tile, way)),
            full_health: rules.health.and_then(|id| full_value(kind.variable(id)?)),
        }
    }
}
