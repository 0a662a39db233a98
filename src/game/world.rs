//! Everything that changes in a game, and whose act is next.

use super::crowd::{Cell, Cells};
use super::event::Identity;
use super::ground::Ground;
use super::roster::{Creature, Roster};
use crate::grid::Spot;
use crate::quest::model::{Map, Rules, Slot, TerrainId};

/// The parts of a game, in their order. From `Dawn` to `Dusk` they repeat each turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    #[default]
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

impl Phase {
    pub const ALL: [Self; 9] = {
        use Phase::*;
        [
            Counters, Cast, StartRules, Dawn, TurnRules, Creatures, Choice, Dusk, Over,
        ]
    };
}

/// Tells when the endings need to be checked again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watch {
    pub are_stale: bool,
    /// Whether the last check got as far as asking where anyone stands.
    read_squares: bool,
}

impl Watch {
    pub fn checked(read_squares: bool) -> Self {
        let are_stale = false;
        Self {
            are_stale,
            read_squares,
        }
    }

    /// Something has changed, which an ending may or may not read.
    #[inline(always)]
    pub fn note(&mut self, is_watched: bool) {
        self.are_stale |= is_watched;
    }

    #[inline(always)]
    pub fn note_move(&mut self, is_watched: bool) {
        self.note(is_watched & self.read_squares);
    }
}

/// A game's position: plain data, and the cells that index it by square.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub turn: u32,
    pub phase: Phase,
    /// The place in this phase's list of entrances, rules or creatures.
    pub index: usize,
    /// How many of the order act in this turn. Later arrivals wait for the next.
    pub acting: usize,
    /// The index of the ending. One past the quest's last is `out-of-turns`.
    pub ending: Option<usize>,
    /// The creature for which a choice is awaited, or was last.
    pub chooser: Slot,
    /// The turn in which the player last chose.
    pub last_choice: u32,
    pub counters: Vec<i32>,
    pub roster: Roster,
    pub ground: Ground,
    /// In reading order.
    pub graves: Vec<(Spot, char)>,
    pub endings: Watch,
    pub(super) cells: Cells,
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
            counters: vec![0; rules.counters.len()],
            roster: Roster::new(rules),
            ground: Ground::new(map),
            cells: Cells::new(map.terrain.map(cell)),
            ..Self::default()
        }
    }

    /// Goes back to before the game began, by undoing only what has changed.
    pub fn reset(&mut self, rules: &Rules) {
        self.cells.clear(self.roster.spots());
        while let Some(&spot) = self.ground.changed.last() {
            self.lay(&rules.map, spot, rules.map.terrain[spot]);
        }
        self.roster.reset();
        self.graves.clear();
        (self.turn, self.acting, self.last_choice, self.ending) = (0, 0, 0, None);
        self.go_to(Phase::Counters);
    }

    #[inline]
    pub fn go_to(&mut self, phase: Phase) {
        (self.phase, self.index) = (phase, 0);
    }

    pub fn identity<'r>(&self, rules: &'r Rules, slot: Slot) -> Identity<'r> {
        let Creature { kind, number, .. } = self.roster[slot];
        let kind = rules.kind(kind);
        Identity { kind, number }
    }

    /// Whether one of the opening board, with so many `options`, would have `spot` to itself. One
    /// that has a choice keeps off the squares of those that have none.
    #[inline(always)]
    pub fn is_vacant(&self, rules: &Rules, spot: Spot, options: usize) -> bool {
        !self.cells.at(spot).has(Cell::ANYTHING)
            && (options == 1 || rules.fixed_starts.binary_search(&spot).is_err())
    }

    pub fn lay(&mut self, map: &Map, spot: Spot, terrain: TerrainId) {
        self.ground.lay(map, spot, terrain);
        self.cells.set_wall(spot, map.blocks(terrain));
    }

    pub fn dig_grave(&mut self, spot: Spot, glyph: char) {
        match self.graves.binary_search_by_key(&spot, |&(spot, _)| spot) {
            Ok(index) => self.graves[index].1 = glyph,
            Err(index) => self.graves.insert(index, (spot, glyph)),
        }
    }
}
