//! Everything that changes in a game, and whose act is next.

use super::crowd::Cell;
use super::event::Identity;
use super::ground::Ground;
use super::program::Program;
use super::roster::{Creature, Roster};
use crate::grid::{Grid, Spot};
use crate::quest::model::{Map, Rules, Slot, TerrainId};

/// The parts of a game, in their order. From `Dawn` to `Dusk` they repeat each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Counters,
    /// The opening board is filled, a creature at a time.
    Cast,
    StartRules,
    /// A turn begins, and reinforcements arrive.
    Dawn,
    TurnRules,
    Creatures,
    /// The creature that has just had its turn waits for the player.
    Choice,
    /// The rules for the end of a turn.
    Dusk,
    Over,
}

/// A game's position: plain data, and the cells that index it by square.
#[derive(Clone, Debug)]
pub(crate) struct World {
    pub turn: u32,
    pub phase: Phase,
    /// The place in this phase's list of entrances, rules or creatures.
    pub index: usize,
    /// How many of the order act in this turn. Later arrivals wait for the next.
    pub acting: usize,
    /// The index of the ending. One past the quest's last is `out-of-turns`.
    pub ending: Option<usize>,
    /// The turn after which the game is out of turns.
    pub last_turn: u32,
    pub counters: Vec<i32>,
    pub roster: Roster,
    pub ground: Ground,
    /// In reading order.
    pub graves: Vec<(Spot, char)>,
    /// Whether something that an ending reads has changed since they were checked.
    pub endings_are_stale: bool,
    pub(super) cells: Grid<Cell>,
}

impl World {
    pub fn new(rules: &Rules) -> Self {
        let map = &rules.map;
        let cell = |&terrain: &TerrainId| {
            if map.blocks(terrain) {
                Cell::WALL
            } else {
                Cell::EMPTY
            }
        };
        Self {
            turn: 0,
            phase: Phase::Counters,
            index: 0,
            acting: 0,
            ending: None,
            last_turn: 0,
            counters: vec![0; rules.counters.len()],
            roster: Roster::new(rules),
            ground: Ground::new(map),
            graves: Vec::new(),
            endings_are_stale: false,
            cells: map.terrain.map(cell),
        }
    }

    /// Goes back to before the game began, by undoing only what has changed.
    pub fn reset(&mut self, rules: &Rules) {
        for &slot in &self.roster.order {
            self.cells[self.roster[slot].spot].clear_creatures();
        }
        while let Some(&spot) = self.ground.changed.last() {
            self.lay(&rules.map, spot, rules.map.terrain[spot]);
        }
        self.roster.reset();
        self.graves.clear();
        (self.turn, self.acting, self.ending) = (0, 0, None);
        self.go_to(Phase::Counters);
    }

    #[inline]
    pub fn go_to(&mut self, phase: Phase) {
        (self.phase, self.index) = (phase, 0);
    }

    /// The creature whose turn or choice it is.
    #[inline]
    pub fn current(&self) -> Slot {
        self.roster.order[self.index]
    }

    pub fn identity<'r>(&self, rules: &'r Rules, slot: Slot) -> Identity<'r> {
        let Creature { kind, number, .. } = self.roster[slot];
        let kind = rules.kind(kind);
        Identity { kind, number }
    }

    pub fn lay(&mut self, map: &Map, spot: Spot, terrain: TerrainId) {
        self.ground.lay(map, spot, terrain);
        self.cells[spot].set_wall(map.blocks(terrain));
    }

    #[inline(always)]
    pub(super) fn relocate(&mut self, program: &Program, slot: Slot, to: Spot) {
        let Creature { kind, spot, .. } = self.roster[slot];
        self.cells[spot].remove(program.habits(kind).presence);
        self.cells[to].add(program.habits(kind).presence);
        self.roster.relocate(slot, to);
    }

    /// Takes a creature off the board. It remembers its square until [`Roster::forget_square`].
    #[inline]
    pub(super) fn take_off(&mut self, program: &Program, slot: Slot) {
        let Creature { kind, spot, .. } = self.roster[slot];
        self.cells[spot].remove(program.habits(kind).presence);
        self.roster.take_off(slot);
    }

    pub fn dig_grave(&mut self, spot: Spot, glyph: char) {
        match self.graves.binary_search_by_key(&spot, |&(spot, _)| spot) {
            Ok(index) => self.graves[index].1 = glyph,
            Err(index) => self.graves.insert(index, (spot, glyph)),
        }
    }
}
