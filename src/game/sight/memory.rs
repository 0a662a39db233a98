//! What a side remembers of the squares and the creatures that it has seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::eyes::Eyes;
use crate::game::state::World;
use crate::grid::{Grid, Spot};
use crate::quest::limits;
use crate::quest::model::{KindId, Rules, Side, Slot, TerrainId};

/// The memory of each side whose sight is limited. Copies of a game share it until it changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memories(pub(super) [Option<Arc<Memory>>; 2]);

impl Memories {
    pub fn new(rules: &Rules) -> Self {
        Self(Side::BOTH.map(|side| Memory::new(rules, side).map(Arc::new)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn of(&self, side: Side) -> Option<&Memory> {
        self.0[side as usize].as_deref()
    }

    pub(super) fn of_mut(&mut self, side: Side) -> Option<&mut Memory> {
        self.0[side as usize].as_mut().map(Arc::make_mut)
    }
}

/// Everything as one side last saw it.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    pub eyes: Eyes,
    pub terrain: Grid<Option<TerrainId>>,
    pub graves: BTreeMap<Spot, char>,
    /// By kind and number. The side's own are left out.
    pub creatures: BTreeMap<(KindId, u32), Sighting>,
}

/// A creature as it was last seen.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub spot: Spot,
    pub turn: u32,
    /// In the order of its kind's stats.
    pub stats: Vec<i32>,
    /// Whether its square has since been seen without it.
    pub has_left: bool,
}

impl Memory {
    fn new(rules: &Rules, side: Side) -> Option<Self> {
        Some(Self {
            eyes: Eyes::new(rules, side)?,
            terrain: rules.map.layout.grid(None),
            graves: BTreeMap::new(),
            creatures: BTreeMap::new(),
        })
    }

    /// Takes in all that is in sight, and returns the creatures that were not thought to be there.
    pub(super) fn look(&mut self, rules: &Rules, world: &World) -> Vec<Slot> {
        let (map, roster) = (&rules.map, &world.roster);
        self.eyes.place(rules, world);
        let eyes = self.eyes.clone();
        for spot in eyes.squares(map, world) {
            self.terrain[spot] = Some(world.ground.terrain[spot]);
        }
        let is_in_sight = |spot| eyes.sees(map, world, spot);
        (self.graves).extend((world.graves.iter().copied()).filter(|&(spot, _)| is_in_sight(spot)));

        let is_seen = |&slot: &Slot| !eyes.owns(world, slot) && is_in_sight(roster[slot].spot);
        let seen = Vec::from_iter(roster.living().filter(is_seen));
        let mut news = seen.clone();
        news.retain(|&slot| !self.expects(world, slot, roster[slot].spot));
        for sighting in self.creatures.values_mut() {
            sighting.has_left = sighting.has_left || is_in_sight(sighting.spot);
        }
        for slot in seen {
            self.note(rules, world, slot, roster[slot].spot);
        }
        self.forget_the_oldest();
        news
    }

    /// Whether a creature is thought to be on this square.
    pub(super) fn expects(&self, world: &World, slot: Slot, spot: Spot) -> bool {
        let sighting = self.creatures.get(&id(world, slot));
        sighting.is_some_and(|sighting| sighting.spot == spot && !sighting.has_left)
    }

    /// A creature is seen on this square, which it may be leaving.
    pub(super) fn note(&mut self, rules: &Rules, world: &World, slot: Slot, spot: Spot) {
        let roster = &world.roster;
        let stats = rules.kind(roster[slot].kind).stats.iter();
        let sighting = Sighting {
            spot,
            turn: world.turn,
            stats: stats
                .map(|(stat, _)| roster.stats.get(slot, *stat))
                .collect(),
            has_left: roster[slot].spot != spot,
        };
        self.creatures.insert(id(world, slot), sighting);
    }

    pub(super) fn forget(&mut self, world: &World, slot: Slot) {
        self.creatures.remove(&id(world, slot));
    }

    /// Those that die unseen would otherwise pile up for ever.
    fn forget_the_oldest(&mut self) {
        let excess = self.creatures.len().saturating_sub(limits::CREATURES);
        if excess > 0 {
            let mut by_age = Vec::from_iter(self.creatures.iter().map(|(&id, s)| (s.turn, id)));
            by_age.sort_unstable();
            (by_age[..excess].iter()).for_each(|(_, id)| _ = self.creatures.remove(id));
        }
    }
}

fn id(world: &World, slot: Slot) -> (KindId, u32) {
    (world.roster[slot].kind, world.roster[slot].number)
}
