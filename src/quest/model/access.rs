//! The parts of a game that rules can read, and those that they can change.

use std::collections::{BTreeMap, BTreeSet};

use super::kind::{KindSet, StatId};
use super::map::{TerrainId, Zone};
use super::signs::Signs;

/// The parts of a game that some expressions depend on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// One bit for each stat.
    pub stats: u128,
    pub counters: BTreeSet<u16>,
    pub turn: bool,
    pub terrain: bool,
    /// Whether the order of the creatures may settle a tie.
    pub order: bool,
    /// Whether it names the script's `self` or `other`.
    pub subjects: bool,
    /// The kinds whose coming and going matters.
    pub lives: KindSet,
    /// The kinds whose every move matters.
    pub moves: KindSet,
    /// The kinds whose moves matter only into or out of a zone.
    pub at: BTreeMap<Zone, KindSet>,
    /// The same for the squares beside a zone.
    pub beside: BTreeMap<Zone, KindSet>,
}

/// The parts of a game that some effects can change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Writes {
    /// For each kind, one bit for each stat.
    pub stats: Vec<u128>,
    pub counters: BTreeSet<u16>,
    /// The terrains that `change` lays.
    pub terrains: BTreeSet<TerrainId>,
    /// The endings that `end` names.
    pub endings: BTreeSet<usize>,
    /// Whether any pays a reward.
    pub pays: bool,
    pub reward_signs: Signs,
    pub spawned: KindSet,
    pub removed: KindSet,
    pub moved: KindSet,
    /// The kinds that can cross the map in one move.
    pub jumped: KindSet,
    /// The kinds that keep a place in a list of directions, and the longest such list.
    pub patrolled: KindSet,
    pub most_legs: usize,
    /// Whether any movement lets solid creatures share a square.
    pub shares: bool,
}

impl Writes {
    /// Whether it changes anyone's `health`, in a quest that has that stat.
    pub fn may_kill(&self, health: Option<StatId>) -> bool {
        health.is_some_and(|stat| self.stats.iter().any(|stats| stats >> stat & 1 == 1))
    }
}
