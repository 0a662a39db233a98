//! What can be seen of a game: the board, the creatures, the counters and the ending.

use super::ending::Ending;
use super::event::Identity;
use super::play::Game;
use crate::grid::{Direction, Grid, Spot, Square};
use crate::quest::model::{Number, Slot, Tile, Variable};

/// A living creature.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Creature<'a> {
    /// Which one it is.
    pub identity: Identity<'a>,
    /// Where it stands.
    pub square: Square,
    /// The way that it faces, if its kind has a facing.
    pub facing: Option<Direction>,
    /// Its stats, but for those that are rolled at each reading.
    pub stats: Vec<Stat<'a>>,
    /// Whether the player chooses its actions.
    pub is_steered: bool,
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

impl Game {
    /// The board as it is drawn. Square (0, 0) lies at [`Quest::origin`](crate::Quest::origin).
    ///
    /// Where creatures share a square, the earliest in the order is drawn. A creature hides a
    /// grave, except on the last board of a game.
    pub fn board(&self) -> Grid<char> {
        let (rules, world) = (self.scenario.rules(), self.world());
        let (map, roster) = (&rules.map, &world.roster);
        let changed = (world.ground.changes(map).into_iter())
            .map(|(spot, terrain)| (spot, map.glyph(spot, terrain)));
        let living = roster.order.iter().rev().filter(|&&s| roster[s].alive);
        let creatures = living.map(|&slot| (roster[slot].spot, world.tile(rules, slot).glyph));
        let mut board = map.backdrop.clone();
        let layers = changed.chain(world.graves.iter().copied()).chain(creatures);
        for (spot, glyph) in layers.chain(self.graves_on_top()) {
            board[map.drawn_at(spot)] = glyph;
        }
        board
    }

    /// The graves that are drawn over creatures: none until the game ends, and then all.
    pub(super) fn graves_on_top(&self) -> impl Iterator<Item = (Spot, char)> {
        let has_ended = self.world().ending.is_some();
        self.world()
            .graves
            .iter()
            .copied()
            .filter(move |_| has_ended)
    }

    /// Whether a creature could stand on `square`, were nobody there.
    pub fn is_open(&self, square: Square) -> bool {
        let map = &self.scenario.rules().map;
        !map.blocks(self.world().ground.terrain[map.layout.spot(square)])
    }

    /// The living creatures, in their order of acting.
    pub fn creatures(&self) -> Vec<Creature<'_>> {
        let (rules, roster) = (self.scenario.rules(), &self.world().roster);
        let creature = |slot| {
            let kind = rules.kind(roster[slot].kind);
            let stats = kind.stats.iter().map(|(stat, variable)| {
                let (name, shown) = (
                    &rules.stat_names[usize::from(*stat)],
                    kind.shown.iter().position(|shown| shown == stat),
                );
                Stat::new(name, variable, roster.stats.get(slot, *stat), shown)
            });
            Creature {
                identity: self.identity(slot),
                square: rules.map.layout.square(roster[slot].spot),
                facing: self.world().facing(rules, slot),
                stats: stats.collect(),
                is_steered: rules.controls.kinds.has(roster[slot].kind),
                tile: self.world().tile(rules, slot),
                full_health: rules.health.and_then(|id| full_value(kind.variable(id)?)),
            }
        };
        roster.living().map(creature).collect()
    }

    /// The quest's counters.
    pub fn counters(&self) -> Vec<Stat<'_>> {
        let counters = self
            .scenario
            .rules()
            .counters
            .iter()
            .zip(&self.world().counters);
        counters
            .map(|(counter, &value)| {
                Stat::new(&counter.name, &counter.variable, value, counter.shown)
            })
            .collect()
    }

    /// How the game ended, once it has.
    pub fn ending(&self) -> Option<Ending<'_>> {
        Some(Ending::new(self.scenario.rules(), self.world().ending?))
    }

    /// What the quest says of the ending that was reached. It is empty if there is nothing to say.
    pub fn epilogue(&self) -> String {
        let endings = &self.scenario.program.epilogues;
        let message = self.world().ending.and_then(|index| endings.get(index));
        let told = message.and_then(|message| self.look(|reader| reader.text(message)).ok());
        told.unwrap_or_default()
    }

    pub(super) fn identity(&self, slot: Slot) -> Identity<'_> {
        self.world().identity(self.scenario.rules(), slot)
    }
}
