//! The collection of a game's creatures: their data and their order.

use std::cmp::Reverse;
use std::ops::{Index, IndexMut};

use prefetch_index::prefetch_index;

use super::stats::{StatRow, Stats};
use crate::game::chance::Key;
use crate::grid::Spot;
use crate::quest::model::{KindId, KindSet, NOBODY, Rules, Slot, StatId};

/// From this many creatures up, going through them all is too slow a way to find or drop one.
pub(crate) const CROWD: usize = 48;

/// One creature, but for its stats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Creature {
    pub key: Key,
    pub spot: Spot,
    /// Tells it from the others of its kind, from 1.
    pub number: u32,
    /// Its place in the order.
    pub place: u16,
    /// The low bits of the turn in which it appeared, or was put back.
    birth_turn: u16,
    pub kind: KindId,
    /// Its place in the list of a patrol.
    pub leg: u8,
    pub alive: bool,
}

impl Creature {
    /// One that is still to be numbered.
    #[inline(always)]
    pub fn new(kind: KindId, spot: Spot, key: Key, turn: u32) -> Self {
        Self {
            key,
            spot,
            number: 0,
            place: 0,
            birth_turn: turn as u16,
            kind,
            leg: 0,
            alive: true,
        }
    }

    /// False only if it appeared before this turn.
    #[inline(always)]
    pub fn may_be_new(&self, turn: u32) -> bool {
        self.birth_turn == turn as u16
    }

    #[inline(always)]
    pub fn is_living_member(&self, kinds: KindSet) -> bool {
        kinds.has(self.kind) && self.alive
    }
}

/// The creatures of a game. Each keeps its slot at least to the end of a turn.
///
/// Slot 0 is nobody. Next come the unique kinds' slots, which never change and are never used
/// again, so a rule reaches a named creature without a search.
///
/// Most rosters stay *sequential*: the order is slots 1, 2, 3 and so on, so going through everyone
/// is one pass along memory. A crowd, a sort, or a newcomer out of turn ends that for the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// The order of acting. Those that died in this turn are still in it, and those that linger.
    pub order: Vec<Slot>,
    creatures: Vec<Creature>,
    pub stats: Stats,
    fixed_slots: usize,
    /// The gaps that the dead have left. A sequential roster closes up instead.
    free_slots: Vec<Slot>,
    is_sequential: bool,
    /// How many unique creatures died in earlier turns and stay in the order, to keep it sequential.
    lingering: usize,
    /// For each kind, how many are alive and how many there have been.
    census: Vec<(u32, u32)>,
    /// The kinds of which some are alive.
    present: KindSet,
    /// Those that have died or left in this turn.
    gone: Vec<Slot>,
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let fixed_slots = 1 + rules.kinds.iter().filter(|k| k.unique.is_some()).count();
        Self {
            creatures: vec![Creature::default(); fixed_slots],
            stats: Stats::new(rules, fixed_slots),
            fixed_slots,
            is_sequential: true,
            census: vec![(0, 0); rules.kinds.len()],
            ..Self::default()
        }
    }

    #[inline]
    pub fn reset(&mut self) {
        self.order.clear();
        self.creatures.truncate(self.fixed_slots);
        self.creatures.fill(Creature::default());
        self.stats.clear(self.fixed_slots);
        self.free_slots.clear();
        self.census.fill((0, 0));
        self.gone.clear();
        (self.present, self.is_sequential, self.lingering) = (KindSet::NONE, true, 0);
    }

    /// Numbers a creature, and adds it last in the order. `unique` is its kind's slot, if any.
    #[inline(always)]
    pub fn add(&mut self, mut creature: Creature, unique: Option<Slot>, stats: &StatRow) -> Slot {
        let (living, born) = &mut self.census[usize::from(creature.kind)];
        (*living, *born) = (*living + 1, born.wrapping_add(1));
        (creature.number, creature.place) = (*born, self.order.len() as u16);
        self.present |= KindSet::only(creature.kind);
        let slot = match unique.or_else(|| self.free_slots.pop()) {
            Some(slot) => {
                self[slot] = creature;
                slot
            }
            None => {
                self.creatures.push(creature);
                self.creatures.len() as Slot - 1
            }
        };
        self.stats.set_row(slot, stats);
        self.order.push(slot);
        if slot as usize != self.order.len() || self.order.len() >= CROWD {
            self.is_sequential = false;
        }
        slot
    }

    /// Lets nobody fill the places of `count` creatures that have gone in this turn.
    pub(super) fn hold_places(&mut self, count: usize) {
        self.order.extend(std::iter::repeat_n(NOBODY, count));
        self.gone.extend(std::iter::repeat_n(NOBODY, count));
        self.is_sequential &= count == 0;
    }

    /// Sets how many of `kind` have appeared so far.
    pub(super) fn set_born(&mut self, kind: KindId, count: u32) {
        self.census[usize::from(kind)].1 = count;
    }

    /// It remembers its square until [`Self::forget_square`].
    #[inline(always)]
    pub fn take_off(&mut self, slot: Slot) {
        self[slot].alive = false;
        let kind = self[slot].kind;
        let (living, _) = &mut self.census[usize::from(kind)];
        *living -= 1;
        if *living == 0 {
            self.present = self.present.without(kind);
        }
        self.gone.push(slot);
    }

    /// Forgets its patrol too, so that the dead differ in nothing but their stats.
    #[inline]
    pub fn forget_square(&mut self, slot: Slot) {
        (self[slot].spot, self[slot].leg) = (Spot::NOWHERE, 0);
    }

    /// Whether anyone has died or left in this turn.
    #[inline(always)]
    pub fn has_gaps(&self) -> bool {
        !self.gone.is_empty()
    }

    /// Drops the dead from the order, between turns.
    #[inline]
    pub fn close_gaps(&mut self) {
        if !self.is_sequential {
            (self.order).retain(|&slot| self.creatures[slot as usize].alive);
            let is_passing = |&slot: &Slot| slot as usize >= self.fixed_slots;
            (self.free_slots).extend(self.gone.drain(..).filter(is_passing));
            self.lingering = 0;
            return self.note_places();
        }
        // From the last, so that closing one gap moves none of the others.
        self.gone.sort_unstable();
        while let Some(slot) = self.gone.pop() {
            if slot as usize >= self.fixed_slots {
                self.stats.close_up(slot, self.creatures.len());
                for place in slot as usize..self.creatures.len() - 1 {
                    self.creatures[place] = Creature {
                        place: place as u16 - 1,
                        ..self.creatures[place + 1]
                    };
                }
                self.creatures.pop();
                self.order.pop();
            } else {
                self.lingering += 1;
            }
        }
    }

    /// Puts the highest `stat` first, and tells whether anyone moved. Equals keep their order.
    #[inline]
    pub fn sort_by_stat(&mut self, stat: StatId) -> bool {
        let rank = |&slot: &Slot| Reverse(self.stats.get(slot, stat));
        let is_sorted = self.order.is_sorted_by_key(rank);
        if !is_sorted {
            self.order.sort_by_key(rank);
            self.is_sequential = false;
            self.note_places();
        }
        !is_sorted
    }

    /// Exchanges those at two places in the order.
    pub fn swap(&mut self, a: usize, b: usize) {
        self.order.swap(a, b);
        for place in [a, b] {
            self.creatures[self.order[place] as usize].place = place as u16;
        }
        self.is_sequential &= a == b;
    }

    fn note_places(&mut self) {
        for (place, &slot) in self.order.iter().enumerate() {
            self.creatures[slot as usize].place = place as u16;
        }
    }

    /// How many have been on the board in this turn.
    #[inline]
    pub fn headcount(&self) -> usize {
        self.order.len() - self.lingering
    }

    /// How many of `kinds` are alive.
    #[inline]
    pub fn population(&self, kinds: KindSet) -> u32 {
        let each = kinds.iter().map(|kind| self.census[usize::from(kind)].0);
        each.sum()
    }

    /// Those of `kinds` of which some are alive.
    #[inline(always)]
    pub fn present(&self, kinds: KindSet) -> KindSet {
        self.present & kinds
    }

    /// How many of `kind` have appeared so far.
    pub fn born(&self, kind: KindId) -> u32 {
        self.census[usize::from(kind)].1
    }

    /// How many creatures have appeared so far.
    pub fn all_born(&self) -> u64 {
        self.census.iter().map(|&(_, born)| u64::from(born)).sum()
    }

    /// Every creature that has a slot, living or not, in no particular order.
    #[inline]
    pub fn all(&self) -> &[Creature] {
        &self.creatures
    }

    /// The living, in order.
    pub fn living(&self) -> impl Iterator<Item = Slot> {
        self.order.iter().copied().filter(|&slot| self[slot].alive)
    }

    /// How many of the first `places` in the order are alive.
    pub fn living_among_first(&self, places: usize) -> usize {
        let first = self.order[..places].iter();
        first.filter(|&&slot| self[slot].alive).count()
    }

    #[inline(always)]
    pub fn is_sequential(&self) -> bool {
        self.is_sequential
    }

    /// Everyone in the order, if the roster is sequential.
    #[inline(always)]
    pub fn in_sequence(&mut self) -> Option<&mut [Creature]> {
        self.is_sequential.then(|| &mut self.creatures[1..])
    }

    /// Asks for the memory of a creature.
    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch_index(&self.creatures, slot as usize);
    }
}

impl Index<Slot> for Roster {
    type Output = Creature;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Creature {
        &self.creatures[slot as usize]
    }
}

impl IndexMut<Slot> for Roster {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Creature {
        &mut self.creatures[slot as usize]
    }
}
