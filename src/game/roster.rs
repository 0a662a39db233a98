//! The collection of a game's creatures: their data, their order, and searches among them.

use std::cmp::Reverse;
use std::ops::{Index, IndexMut, RangeInclusive};

use super::chance::Key;
use crate::grid::{Layout, Spot};
use crate::quest::model::{KindId, KindSet, NOBODY, Rules, Slot, StatId};

/// One creature, but for its stats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Creature {
    pub key: Key,
    pub spot: Spot,
    /// Tells it from the others of its kind, from 1.
    pub number: u32,
    /// Rises along the order.
    pub rank: u64,
    pub kind: KindId,
    /// Its place in the list of a patrol.
    pub leg: u8,
    pub alive: bool,
}

/// The creatures of a game. Each keeps its slot while it lives, and to the end of that turn.
///
/// Slot 0 is nobody. Next come the unique kinds' slots, which are never used again, so a rule
/// reaches a named creature without a search.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    /// The order of acting. Those that died in this turn are still in it.
    pub order: Vec<Slot>,
    creatures: Vec<Creature>,
    /// `stat_count` values for each slot.
    stats: Vec<i32>,
    stat_count: usize,
    fixed_slots: usize,
    free_slots: Vec<Slot>,
    /// For each kind, how many are alive and how many there have been.
    census: Vec<(u32, u32)>,
    next_rank: u64,
    has_gaps: bool,
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let fixed_slots = 1 + rules.kinds.iter().filter(|k| k.unique.is_some()).count();
        let stat_count = rules.stat_names.len();
        Self {
            order: Vec::new(),
            creatures: vec![Creature::default(); fixed_slots],
            stats: vec![0; fixed_slots * stat_count],
            stat_count,
            fixed_slots,
            free_slots: Vec::new(),
            census: vec![(0, 0); rules.kinds.len()],
            next_rank: 0,
            has_gaps: false,
        }
    }

    pub fn reset(&mut self) {
        self.order.clear();
        self.free_slots.clear();
        self.creatures.truncate(self.fixed_slots);
        self.creatures.fill(Creature::default());
        self.stats[..self.fixed_slots * self.stat_count].fill(0);
        self.census.fill((0, 0));
        (self.next_rank, self.has_gaps) = (0, false);
    }

    #[inline]
    pub(super) fn add(&mut self, rules: &Rules, creature: Creature) -> Slot {
        let (living, born) = &mut self.census[usize::from(creature.kind)];
        (*living, *born) = (*living + 1, born.wrapping_add(1));
        self.next_rank += 1;
        let creature = Creature {
            number: *born,
            rank: self.next_rank,
            alive: true,
            ..creature
        };
        let vacant = rules.kind(creature.kind).unique;
        let slot = match vacant.or_else(|| self.free_slots.pop()) {
            Some(slot) => {
                self[slot] = creature;
                slot
            }
            None => self.add_slot(creature),
        };
        self.order.push(slot);
        slot
    }

    #[inline]
    fn add_slot(&mut self, creature: Creature) -> Slot {
        self.creatures.push(creature);
        let needed = self.creatures.len() * self.stat_count;
        if self.stats.len() < needed {
            self.stats.resize(needed, 0);
        }
        self.creatures.len() as Slot - 1
    }

    #[inline]
    pub(super) fn relocate(&mut self, slot: Slot, to: Spot) {
        self[slot].spot = to;
    }

    #[inline]
    pub(super) fn take_off(&mut self, slot: Slot) {
        self[slot].alive = false;
        let kind = self[slot].kind;
        self.census[usize::from(kind)].0 -= 1;
        self.has_gaps = true;
    }

    pub fn forget_square(&mut self, slot: Slot) {
        self[slot].spot = Spot::NOWHERE;
    }

    /// Drops the dead from the order, between turns.
    #[inline]
    pub fn close_gaps(&mut self) {
        if !std::mem::take(&mut self.has_gaps) {
            return;
        }
        self.order.retain(|&slot| {
            let alive = self.creatures[slot as usize].alive;
            if !alive && slot as usize >= self.fixed_slots {
                self.free_slots.push(slot);
            }
            alive
        });
    }

    /// Puts the highest `stat` first. Equals keep their order.
    pub fn sort_by_stat(&mut self, stat: StatId) {
        let mut order = std::mem::take(&mut self.order);
        let place = |&slot: &Slot| (Reverse(self.stat(slot, stat)), self[slot].rank);
        if !order.is_sorted_by_key(place) {
            order.sort_unstable_by_key(place);
            for (rank, &slot) in (0..).zip(&order) {
                self[slot].rank = rank;
            }
        }
        self.order = order;
    }

    #[inline]
    pub fn stat(&self, slot: Slot, stat: StatId) -> i32 {
        self.stats[slot as usize * self.stat_count + usize::from(stat)]
    }

    #[inline]
    pub fn set_stat(&mut self, slot: Slot, stat: StatId, value: i32) {
        self.stats[slot as usize * self.stat_count + usize::from(stat)] = value;
    }

    #[inline]
    pub fn set_stats(&mut self, slot: Slot, values: &[i32]) {
        self.stats[slot as usize * self.stat_count..][..values.len()].copy_from_slice(values);
    }

    /// How many creatures have appeared so far.
    pub fn all_born(&self) -> u64 {
        self.next_rank
    }

    /// How many of `kinds` are alive.
    #[inline]
    pub fn population(&self, kinds: KindSet) -> u32 {
        kinds
            .iter()
            .map(|kind| self.census[usize::from(kind)].0)
            .sum()
    }

    /// How many of `kind` have appeared so far.
    pub fn born(&self, kind: KindId) -> u32 {
        self.census[usize::from(kind)].1
    }

    /// The living, in order.
    pub fn living(&self) -> impl Iterator<Item = Slot> {
        self.order.iter().copied().filter(|&slot| self[slot].alive)
    }

    /// Adds the living of `kinds`, in order.
    #[inline]
    pub fn add_members(&self, kinds: KindSet, members: &mut Vec<Slot>) {
        members.extend(self.living().filter(|&slot| kinds.has(self[slot].kind)));
    }

    /// Adds the living of `kinds` that stand on `spot`, in order.
    #[inline]
    pub fn add_occupants(&self, spot: Spot, kinds: KindSet, occupants: &mut Vec<Slot>) {
        let is_there = |&slot: &Slot| self[slot].spot == spot && kinds.has(self[slot].kind);
        occupants.extend(self.living().filter(is_there));
    }

    /// The nearest of `kinds` that `accept` passes, among those at a distance within `reach`.
    /// Of equals it is the earliest in the order.
    #[inline]
    pub fn nearest(
        &self,
        layout: &Layout,
        from: Spot,
        kinds: KindSet,
        reach: RangeInclusive<i32>,
        mut accept: impl FnMut(Slot) -> bool,
    ) -> Slot {
        let (least, mut most) = reach.into_inner();
        let mut nearest = NOBODY;
        for slot in self.living().filter(|&slot| kinds.has(self[slot].kind)) {
            let distance = layout.distance(from, self[slot].spot);
            if (least..=most).contains(&distance) && accept(slot) {
                (nearest, most) = (slot, distance - 1);
            }
        }
        nearest
    }
}

impl Index<Slot> for Roster {
    type Output = Creature;

    #[inline]
    fn index(&self, slot: Slot) -> &Creature {
        &self.creatures[slot as usize]
    }
}

impl IndexMut<Slot> for Roster {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Creature {
        &mut self.creatures[slot as usize]
    }
}
