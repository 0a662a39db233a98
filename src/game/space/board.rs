//! A world, and the indexes of who is where in it, kept in step.

use super::cell::Cell;
use super::crowd::Crowd;
use super::masks::Masks;
use crate::game::state::{CROWD, Creature, StatRow, World};
use crate::grid::{Grid, Layout, Spot};
use crate::quest::model::{Map, Rules, Slot, StatId, TerrainId};

/// Creatures come, move and go, and terrain changes, only through its methods.
#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    pub world: World,
    pub cells: Grid<Cell>,
    /// There from when a game has a crowd, to its end.
    pub(super) crowd: Option<Box<Crowd>>,
    /// An empty one from an earlier game.
    spare_crowd: Option<Box<Crowd>>,
}

impl Board {
    /// The board before a game begins.
    pub fn new(rules: &Rules, masks: &Masks) -> Self {
        let mut spots = (0..).map(Spot);
        let cell =
            |&terrain: &TerrainId| masks.empty_cell(spots.next().unwrap_or_default(), terrain);
        Self {
            world: World::new(rules),
            cells: rules.map.terrain.map(cell),
            ..Self::default()
        }
    }

    /// Goes back to before the game began, by undoing only what has changed.
    #[inline]
    pub fn reset(&mut self, map: &Map, masks: &Masks) {
        let World { roster, ground, .. } = &self.world;
        for creature in roster.all() {
            self.cells[creature.spot] = self.cells[creature.spot].vacated();
        }
        for &spot in ground.touched() {
            self.cells[spot] = masks.empty_cell(spot, map.terrain[spot]);
        }
        if let Some(mut crowd) = self.crowd.take() {
            crowd.empty(roster);
            self.spare_crowd = Some(crowd);
        }
        self.world.reset(map);
    }

    /// Lets `fill` make any position of the world as it is before a game, and indexes that.
    #[inline]
    pub fn load<T>(
        &mut self,
        rules: &Rules,
        masks: &Masks,
        fill: impl FnOnce(&mut World) -> T,
    ) -> T {
        self.reset(&rules.map, masks);
        let filled = fill(&mut self.world);
        let World { roster, ground, .. } = &self.world;
        for &spot in ground.touched() {
            self.cells[spot] = masks.empty_cell(spot, ground.terrain[spot]);
        }
        for creature in roster.all().iter().filter(|creature| creature.alive) {
            self.cells[creature.spot].add(masks.kinds[creature.kind].presence);
        }
        if roster.order.len() >= CROWD {
            self.index_crowd(rules);
        }
        filled
    }

    /// Adds a creature, last in the order. `unique` is its kind's slot, if it has one.
    #[inline(always)]
    pub fn add(
        &mut self,
        (rules, masks): (&Rules, &Masks),
        creature: Creature,
        unique: Option<Slot>,
        stats: &StatRow,
    ) -> Slot {
        let (Creature { kind, spot, .. }, roster) = (creature, &mut self.world.roster);
        let slot = roster.add(creature, unique, stats);
        self.cells[spot].add(masks.kinds[kind].presence);
        // A sequential roster is too small for a crowd.
        if !roster.is_sequential() {
            match &mut self.crowd {
                Some(crowd) => crowd.insert(roster, slot),
                None if roster.order.len() >= CROWD => self.index_crowd(rules),
                None => {}
            }
        }
        slot
    }

    #[cold]
    fn index_crowd(&mut self, rules: &Rules) {
        let spare = self.spare_crowd.take();
        let crowd = spare.unwrap_or_else(|| Box::new(Crowd::new(rules)));
        self.crowd.insert(crowd).fill(&self.world.roster);
    }

    /// Moves a creature with this `presence`. It returns the cells that it left and reached, as
    /// they were before.
    #[inline(always)]
    pub fn put(&mut self, slot: Slot, presence: Cell, to: Spot) -> (Cell, Cell) {
        let from = std::mem::replace(&mut self.world.roster[slot].spot, to);
        let before = (self.cells[from], self.cells[to]);
        self.cells[from].remove(presence);
        self.cells[to].add(presence);
        self.track(slot, to);
        before
    }

    /// Does the rest of [`Self::put`] for a creature whose spot and cells have been changed.
    #[inline(always)]
    pub fn track(&mut self, slot: Slot, to: Spot) {
        if let Some(crowd) = &mut self.crowd {
            crowd.locator.relocate(slot, to);
        }
    }

    /// Takes a creature off. It remembers its square until the roster is told to forget it.
    #[inline(always)]
    pub fn take_off(&mut self, masks: &Masks, slot: Slot) {
        let Creature { kind, spot, .. } = self.world.roster[slot];
        self.cells[spot].remove(masks.kinds[kind].presence);
        if let Some(crowd) = &mut self.crowd {
            crowd.remove(&self.world.roster, slot);
        }
        self.world.roster.take_off(slot);
    }

    #[inline]
    pub fn lay(&mut self, (map, masks): (&Map, &Masks), spot: Spot, terrain: TerrainId) {
        self.world.ground.lay(map, spot, terrain);
        let creatures = self.cells[spot].only(Cell::CREATURES);
        self.cells[spot] = creatures | masks.empty_cell(spot, terrain);
    }

    /// Whether no thin wall or corner lies between a square and one beside it.
    #[inline(always)]
    pub fn lets_step(&self, layout: &Layout, from: Spot, to: Spot) -> bool {
        layout.lets_step(from, to, |corner| self.cells[corner].has(Cell::WALL))
    }

    /// Drops the dead from the order, between turns.
    #[inline(never)]
    pub fn close_gaps(&mut self) {
        self.world.roster.close_gaps();
        self.note_new_order();
    }

    /// Puts the highest `stat` first, and tells whether anyone moved.
    #[inline(never)]
    pub fn sort_by_stat(&mut self, stat: StatId) -> bool {
        let has_moved = self.world.roster.sort_by_stat(stat);
        if has_moved {
            self.note_new_order();
        }
        has_moved
    }

    /// Follows any change to the order.
    #[inline(always)]
    pub fn note_new_order(&mut self) {
        if let Some(crowd) = &mut self.crowd {
            crowd.members.refill(&self.world.roster);
        }
    }

    /// Asks for the memory that this creature's move may need.
    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        self.world.roster.stats.prefetch(slot);
        if let Some(crowd) = &self.crowd {
            crowd.locator.prefetch(self.world.roster[slot].spot);
        }
    }
}
