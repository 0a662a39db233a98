//! A paused game's state by name, which owes nothing to how the engine lays it out.
//!
//! Records store these types as they are, and `docs/saves.md` describes them. No field may be
//! added, renamed or moved without a new version of that format. Those of version 2 are left
//! out while they are empty, so a state that needs none is written as version 1 has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::world::{Phase, World};
use crate::game::ending::Ending;
use crate::grid::{Spot, Square};
use crate::quest::model::{KindId, Rules, Slot};

/// All that it takes to go on with a game, given its scenario, seed and run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    pub turn: u32,
    pub pause: Pause,
    pub(super) last_choice: u32,
    pub(super) counters: BTreeMap<String, i32>,
    /// How many of each kind have appeared.
    pub(super) born: BTreeMap<String, u32>,
    /// The living, in their order.
    pub(super) creatures: Vec<Living>,
    /// The stats of each unique creature that has died or left, which rules can still read.
    pub(super) gone: BTreeMap<String, BTreeMap<String, i32>>,
    /// The squares that differ from the map, in reading order.
    pub(super) terrain: Vec<(usize, usize, String)>,
    /// In reading order.
    pub(super) graves: Vec<(usize, usize, char)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) actions_taken: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) reward: Real,
    /// For each side whose sight is limited, by its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::game) memory: BTreeMap<String, StoredMemory>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a game has stopped for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "for", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Pause {
    NextTurn,
    Choice {
        /// A place among the living.
        chooser: usize,
        /// How many of the living have a part in this turn. Later arrivals wait for the next.
        acting: usize,
        /// How many have died or left in this turn. They still count toward the limit.
        departed: usize,
    },
    Ending {
        name: String,
    },
}

/// A creature on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Living {
    pub kind: String,
    pub number: u32,
    pub row: usize,
    pub col: usize,
    pub stats: BTreeMap<String, i32>,
    pub leg: u8,
    pub key: Hex,
    /// The kind and number of the one whose deadly blow it was spared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spared_from: Option<(String, u32)>,
}

/// What a side remembers. Each list of squares is in reading order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredMemory {
    /// The squares that it has seen: a row, and the first and the last of some columns.
    pub known: Vec<(usize, usize, usize)>,
    /// Those that differed from the map.
    pub terrain: Vec<(usize, usize, String)>,
    pub graves: Vec<(usize, usize, char)>,
    pub creatures: Vec<StoredSighting>,
}

/// A creature as it was last seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredSighting {
    pub kind: String,
    pub number: u32,
    pub row: usize,
    pub col: usize,
    pub stats: BTreeMap<String, i32>,
    pub turn: u32,
    pub has_left: bool,
}

/// A finite float in a string, since readers of JSON differ in how they round and rewrite one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Real(pub f64);

impl From<Real> for String {
    fn from(Real(number): Real) -> Self {
        number.to_string()
    }
}

impl TryFrom<String> for Real {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let number = digits.parse().ok().filter(|n: &f64| n.is_finite());
        number.map(Self).ok_or("expected a finite decimal number")
    }
}

/// 64 bits as 16 hexadecimal digits, since many readers of JSON round a number that large.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Hex(pub u64);

impl From<Hex> for String {
    fn from(Hex(bits): Hex) -> Self {
        format!("{bits:016x}")
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let bits = u64::from_str_radix(&digits, 16).ok();
        let bits = bits.filter(|_| digits.len() == 16);
        bits.map(Self).ok_or("expected 16 hexadecimal digits")
    }
}

impl Snapshot {
    /// That of `world`, unless its game is between pauses or a fault has stopped it.
    pub(in crate::game) fn of(rules: &Rules, world: &World) -> Option<Self> {
        Namer { rules, world }.snapshot()
    }
}

/// Gives the parts of a world their names.
struct Namer<'a> {
    rules: &'a Rules,
    world: &'a World,
}

impl Namer<'_> {
    fn snapshot(&self) -> Option<Snapshot> {
        let pause = self.pause()?;
        let (rules, world) = (self.rules, self.world);
        let (map, roster) = (&rules.map, &world.roster);
        let counters = rules.counters.iter().map(|counter| counter.name.clone());
        let kinds = (0..=KindId::MAX).zip(&rules.kinds);
        let gone = rules.kinds.iter().filter_map(|kind| {
            let slot = kind.unique.filter(|&slot| !roster[slot].alive)?;
            Some((kind.id.clone(), self.stats_by_name(slot)))
        });
        let terrain = world
            .ground
            .changes(map)
            .into_iter()
            .map(|(spot, terrain)| {
                self.placed(spot, map.terrains[usize::from(terrain)].id.clone())
            });
        let graves = world.graves.iter();
        Some(Snapshot {
            turn: world.turn,
            pause,
            last_choice: world.last_choice,
            counters: counters.zip(world.counters.iter().copied()).collect(),
            born: (kinds.map(|(id, kind)| (kind.id.clone(), roster.born(id)))).collect(),
            creatures: roster.living().map(|slot| self.living(slot)).collect(),
            gone: gone.collect(),
            terrain: terrain.collect(),
            graves: (graves.map(|&(spot, glyph)| self.placed(spot, glyph))).collect(),
            actions_taken: match world.phase {
                Phase::Choice => world.actions_taken,
                _ => 0,
            },
            reward: Real(world.reward),
            memory: BTreeMap::new(),
        })
    }

    fn pause(&self) -> Option<Pause> {
        let (world, roster) = (self.world, &self.world.roster);
        match world.phase {
            Phase::TurnStart => Some(Pause::NextTurn),
            Phase::Choice => Some(Pause::Choice {
                chooser: roster.living_among_first(world.index),
                acting: roster.living_among_first(world.acting),
                departed: roster.headcount() - roster.living().count(),
            }),
            Phase::Over => Some(Pause::Ending {
                name: Ending::new(self.rules, world.ending?).name.into(),
            }),
            _ => None,
        }
    }

    fn living(&self, slot: Slot) -> Living {
        let (rules, creature) = (self.rules, &self.world.roster[slot]);
        let Square { row, col } = rules.map.layout.square(creature.spot);
        Living {
            kind: rules.kind(creature.kind).id.clone(),
            number: creature.number,
            row,
            col,
            stats: self.stats_by_name(slot),
            leg: creature.leg,
            key: Hex(creature.key.0),
            spared_from: (self.world.spared_by(rules, slot))
                .map(|by| (by.kind().into(), by.number)),
        }
    }

    fn stats_by_name(&self, slot: Slot) -> BTreeMap<String, i32> {
        let (rules, roster) = (self.rules, &self.world.roster);
        let stats = rules.kind(roster[slot].kind).stats.iter();
        let named = stats.map(|&(stat, _)| {
            let name = rules.stat_names[usize::from(stat)].clone();
            (name, roster.stats.get(slot, stat))
        });
        named.collect()
    }

    fn placed<T>(&self, spot: Spot, thing: T) -> (usize, usize, T) {
        let Square { row, col } = self.rules.map.layout.square(spot);
        (row, col, thing)
    }
}
