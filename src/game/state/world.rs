//! Everything that changes in a game, and whose act is next.

use super::ground::Ground;
use super::identity::Identity;
use super::roster::{Creature, Roster};
use crate::game::chance::Key;
use crate::grid::{Direction, Spot};
use crate::quest::model::{KindId, Map, Rules, Slot, Tile};

/// The parts of a game, in their order. From `TurnStart` to `TurnEnd` they repeat each turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    #[default]
    Counters,
    /// The opening board is filled, a creature at a time.
    Cast,
    StartRules,
    /// A turn begins, and reinforcements arrive.
    TurnStart,
    TurnRules,
    Creatures,
    /// The creature that has just had its turn waits for the player.
    Choice,
    /// The rules for the end of a turn.
    TurnEnd,
    Over,
}

impl Phase {
    pub const ALL: [Self; 9] = {
        use Phase::*;
        [
            Counters, Cast, StartRules, TurnStart, TurnRules, Creatures, Choice, TurnEnd, Over,
        ]
    };
}

/// When a game is out of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnLimit {
    /// After this turn.
    Fixed(u32),
    /// After so many turns in a row without a choice.
    Idle(u32),
}

impl TurnLimit {
    /// The last turn allowed, if the player last chose in `last_choice`.
    #[inline]
    pub fn last_turn(self, last_choice: u32) -> u32 {
        let limit = match self {
            Self::Fixed(turn) => turn,
            Self::Idle(turns) => last_choice + turns,
        };
        limit.min(i32::MAX as u32)
    }
}

/// A game's position.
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
    /// How many actions the chooser has taken in this turn. It only keys their draws.
    pub actions_taken: u32,
    /// All that the effects have paid, discounted. No rule reads it.
    pub reward: f64,
    pub counters: Vec<i32>,
    pub roster: Roster,
    pub ground: Ground,
    /// In reading order.
    pub graves: Vec<(Spot, char)>,
    pub spared: Vec<Spared>,
}

/// A blow that would have killed but for a `hurt` rule, since which its victim has not been healed.
/// No rule reads it: it only names the killer, if the victim dies with nobody to blame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spared {
    pub victim: Key,
    /// The kind and number of the one who dealt it.
    pub by: (KindId, u32),
}

impl World {
    pub fn new(rules: &Rules) -> Self {
        Self {
            counters: vec![0; rules.counters.len()],
            roster: Roster::new(rules),
            ground: Ground::new(&rules.map),
            ..Self::default()
        }
    }

    /// Goes back to before the game began, by undoing only what has changed.
    #[inline]
    pub fn reset(&mut self, map: &Map) {
        self.ground.reset(map);
        self.roster.reset();
        self.graves.clear();
        self.spared.clear();
        (self.turn, self.acting, self.last_choice, self.ending) = (0, 0, 0, None);
        (self.actions_taken, self.reward) = (0, 0.0);
        self.go_to(Phase::Counters);
    }

    #[inline]
    pub fn go_to(&mut self, phase: Phase) {
        (self.phase, self.index) = (phase, 0);
    }

    /// `amount`, as it counts if it is paid now.
    #[inline]
    pub fn discounted(&self, amount: f64, discount: f64) -> f64 {
        if discount == 1.0 {
            return amount;
        }
        // Unlike `powi`, this rounds alike on every machine.
        amount * num_traits::pow(discount, self.turn.saturating_sub(1) as usize)
    }

    /// The reward so far. A quest with no effect that pays gives 1 for a win.
    #[inline]
    pub fn total_reward(&self, rules: &Rules, discount: f64) -> f64 {
        match self.ending {
            Some(ending) if !rules.writes.pays && rules.is_win(ending) => {
                self.discounted(1.0, discount)
            }
            _ => self.reward,
        }
    }

    /// The key of the chooser's next action, or of its choice, where the first of a turn has `key`.
    #[inline(always)]
    pub fn action_key(&self, key: Key) -> Key {
        match self.actions_taken {
            0 => key,
            _ => self.later_action_key(key),
        }
    }

    #[cold]
    fn later_action_key(&self, key: Key) -> Key {
        key.again(self.actions_taken.into())
    }

    pub fn identity<'r>(&self, rules: &'r Rules, slot: Slot) -> Identity<'r> {
        let Creature { kind, number, .. } = self.roster[slot];
        let kind = rules.kind(kind);
        Identity { kind, number }
    }

    /// The way that a creature faces, if its kind has a facing.
    #[inline]
    pub fn facing(&self, rules: &Rules, slot: Slot) -> Option<Direction> {
        let stat = rules.kind(self.roster[slot].kind).facing?;
        let place = self.roster.stats.get(slot, stat) as usize;
        rules.map.layout.compass().get(place).copied()
    }

    /// How a creature is drawn now.
    pub fn tile(&self, rules: &Rules, slot: Slot) -> Tile {
        let kind = self.roster[slot].kind;
        let tile = rules.palette.creature(kind, &self.counters);
        let facing = self.facing(rules, slot);
        facing.map_or(tile, |way| rules.palette.turned(kind, tile, way))
    }

    pub fn spare(&mut self, victim: Slot, culprit: Slot) {
        let (victim, Creature { kind, number, .. }) =
            (self.roster[victim].key, self.roster[culprit]);
        self.spared.retain(|spared| spared.victim != victim);
        let by = (kind, number);
        self.spared.push(Spared { victim, by });
    }

    /// Whose blow the creature in `slot` was spared, if anyone's.
    pub fn spared_by<'r>(&self, rules: &'r Rules, slot: Slot) -> Option<Identity<'r>> {
        let key = self.roster[slot].key;
        let (kind, number) = self.spared.iter().find(|spared| spared.victim == key)?.by;
        let kind = rules.kind(kind);
        Some(Identity { kind, number })
    }

    pub fn dig_grave(&mut self, spot: Spot, glyph: char) {
        match self.graves.binary_search_by_key(&spot, |&(spot, _)| spot) {
            Ok(index) => self.graves[index].1 = glyph,
            Err(index) => self.graves.insert(index, (spot, glyph)),
        }
    }
}
