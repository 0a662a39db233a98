//! The collection of a game's creatures: their data and their order.

mod locator;
mod moves;
mod search;
mod stats;

use std::cmp::Reverse;
use std::ops::{Index, IndexMut};

use super::chance::Key;
use super::program::{Birth, Egg, Gait};
use crate::grid::{Layout, Spot};
use crate::quest::model::{KindId, KindSet, NOBODY, Rules, Slot, StatId};

use locator::Locator;

pub(crate) use stats::{ShortRow, StatRow, Stats};

/// With fewer creatures than this, looking through them all is the quickest search.
pub(super) const CROWD: usize = 48;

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
    /// Its kind's, kept here so that a move needs nothing else.
    pub(super) gait: Gait,
}

impl Creature {
    /// One of a kind, that is still to be placed and numbered.
    #[inline(always)]
    pub(super) fn new(birth: &Birth) -> Self {
        Self {
            kind: birth.kind,
            gait: birth.gait,
            alive: true,
            ..Self::default()
        }
    }
}

/// The creatures of a game. Each keeps its slot at least to the end of a turn.
///
/// Slot 0 is nobody. Next come the unique kinds' slots, which never change and are never used
/// again, so a rule reaches a named creature without a search.
///
/// Most rosters stay *in line*: the order is slots 1, 2, 3 and so on, so moving everyone is one pass
/// along memory. A crowd, a sort, or a newcomer out of turn leaves it *jumbled* for that game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// The order of acting. Those that died in this turn are still in it, and those that linger.
    pub order: Vec<Slot>,
    creatures: Vec<Creature>,
    pub stats: Stats,
    fixed_slots: usize,
    /// The gaps that the dead have left in a jumbled roster. A line closes up.
    free_slots: Vec<Slot>,
    is_jumbled: bool,
    /// How many unique creatures died in earlier turns and are still in the order, to keep the line.
    lingering: usize,
    /// For each kind, how many are alive and how many there have been.
    census: Vec<(u32, u32)>,
    next_rank: u64,
    /// Those that have died or left in this turn.
    gone: Vec<Slot>,
    /// There from when a game has a crowd, to its end.
    locator: Option<Box<Locator>>,
    /// An empty one from an earlier game.
    spare_locator: Option<Box<Locator>>,
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let fixed_slots = 1 + rules.kinds.iter().filter(|k| k.unique.is_some()).count();
        Self {
            creatures: vec![Creature::default(); fixed_slots],
            stats: Stats::new(rules, fixed_slots),
            fixed_slots,
            census: vec![(0, 0); rules.kinds.len()],
            ..Self::default()
        }
    }

    pub fn reset(&mut self) {
        if let Some(mut locator) = self.locator.take() {
            self.living().for_each(|slot| _ = locator.remove(slot));
            self.spare_locator = Some(locator);
        }
        self.order.clear();
        self.creatures.truncate(self.fixed_slots);
        self.creatures.fill(Creature::default());
        self.stats.clear(self.fixed_slots);
        self.free_slots.clear();
        self.census.fill((0, 0));
        self.gone.clear();
        (self.next_rank, self.is_jumbled, self.lingering) = (0, false, 0);
    }

    /// Adds a creature, last in the order.
    #[inline(always)]
    pub(super) fn add(&mut self, layout: &Layout, birth: &Birth, spot: Spot, key: Key) -> Slot {
        let vacant = birth.slot.or_else(|| self.free_slots.pop());
        let slot = vacant.unwrap_or_else(|| {
            self.creatures.push(Creature::default());
            self.creatures.len() as Slot - 1
        });
        self.stats.set_row(slot, &birth.fixed);
        self.order.push(slot);
        self.is_jumbled |= slot as usize != self.order.len();
        self[slot] = Creature::new(birth);
        self.enrol(slot, spot, key);
        if self.order.len() >= CROWD || self.locator.is_some() {
            self.locate(layout, slot);
        }
        slot
    }

    /// The same, if it simply joins the end of the line and `roll` gives each of its stats. Or else
    /// nothing that can be seen has changed.
    #[inline(always)]
    pub(super) fn add_to_line(
        &mut self,
        egg: &Egg,
        spot: Spot,
        key: Key,
        mut roll: impl FnMut(u64) -> Option<u64>,
    ) -> Option<()> {
        let (slot, end) = (self.order.len() + 1, self.creatures.len());
        if self.is_jumbled || slot != egg.slot.map_or(end, |slot| slot as usize) || slot >= CROWD {
            return None;
        }
        // With no need to grow, this makes no call.
        if self.order.len() == self.order.capacity() || slot == self.creatures.capacity() {
            return None;
        }
        let stats = self.stats.short_row(slot as Slot)?;
        *stats = egg.stats;
        for &(stat, count) in &egg.rolls {
            let value = stats.get_mut(usize::from(stat))?;
            *value = value.wrapping_add(roll(count)? as i32);
        }
        self.order.push(slot as Slot);
        if slot == end {
            self.creatures.push(egg.creature);
        } else {
            self.creatures[slot] = egg.creature;
        }
        self.enrol(slot as Slot, spot, key);
        Some(())
    }

    /// Places a newcomer, counts it and numbers it.
    #[inline(always)]
    fn enrol(&mut self, slot: Slot, spot: Spot, key: Key) {
        let creature = &mut self.creatures[slot as usize];
        let (living, born) = &mut self.census[usize::from(creature.kind)];
        (*living, *born) = (*living + 1, born.wrapping_add(1));
        self.next_rank += 1;
        (creature.spot, creature.key) = (spot, key);
        (creature.number, creature.rank) = (*born, self.next_rank);
    }

    /// Lets nobody fill the places of `count` creatures that have gone in this turn.
    pub(super) fn hold_places(&mut self, count: usize) {
        self.order.extend(std::iter::repeat_n(NOBODY, count));
        self.gone.extend(std::iter::repeat_n(NOBODY, count));
        self.is_jumbled |= count > 0;
    }

    /// Sets how many of each kind have appeared so far.
    pub(super) fn set_births(&mut self, births: &[u32]) {
        for ((_, born), &count) in self.census.iter_mut().zip(births) {
            *born = count;
        }
        let all_born = births.iter().copied().map(u64::from).sum();
        self.next_rank = self.next_rank.max(all_born);
    }

    /// Enters a newcomer in the locator, or everyone if this starts it.
    #[inline(never)]
    fn locate(&mut self, layout: &Layout, newcomer: Slot) {
        let enter = |locator: &mut Locator, slot: Slot| {
            let Creature { kind, spot, .. } = self.creatures[slot as usize];
            locator.insert(slot, kind, spot);
        };
        if let Some(locator) = &mut self.locator {
            return enter(locator, newcomer);
        }
        let spare = self.spare_locator.take();
        let mut locator = spare.unwrap_or_else(|| Box::new(Locator::new(layout)));
        self.living().for_each(|slot| enter(&mut locator, slot));
        (self.locator, self.is_jumbled) = (Some(locator), true);
    }

    /// It remembers its square until [`Self::forget_square`].
    #[inline(always)]
    pub(super) fn take_off(&mut self, slot: Slot) {
        self[slot].alive = false;
        let kind = self[slot].kind;
        if let Some(locator) = &mut self.locator {
            locator.remove(slot);
        }
        self.census[usize::from(kind)].0 -= 1;
        self.gone.push(slot);
    }

    /// Forgets its patrol too, so that the dead differ in nothing but their stats.
    pub fn forget_square(&mut self, slot: Slot) {
        (self[slot].spot, self[slot].leg) = (Spot::NOWHERE, 0);
    }

    /// Drops the dead from the order, between turns.
    #[inline(always)]
    pub fn close_gaps(&mut self) {
        if !self.gone.is_empty() {
            self.drop_the_gone();
        }
    }

    #[inline(never)]
    fn drop_the_gone(&mut self) {
        if self.is_jumbled {
            (self.order).retain(|&slot| self.creatures[slot as usize].alive);
            let is_passing = |&slot: &Slot| slot as usize >= self.fixed_slots;
            self.free_slots
                .extend(self.gone.drain(..).filter(is_passing));
            self.lingering = 0;
            return;
        }
        // From the last, so that closing one gap moves none of the others.
        self.gone.sort_unstable();
        while let Some(slot) = self.gone.pop() {
            if slot as usize >= self.fixed_slots {
                self.stats.close_up(slot, self.creatures.len());
                self.creatures.remove(slot as usize);
                self.order.pop();
            } else {
                self.lingering += 1;
            }
        }
    }

    /// How many have been on the board in this turn.
    #[inline]
    pub fn headcount(&self) -> usize {
        self.order.len() - self.lingering
    }

    /// Puts the highest `stat` first. Equals keep their order.
    pub fn sort_by_stat(&mut self, stat: StatId) {
        let mut order = std::mem::take(&mut self.order);
        let place = |&slot: &Slot| (Reverse(self.stats.get(slot, stat)), self[slot].rank);
        if !order.is_sorted_by_key(place) {
            order.sort_unstable_by_key(place);
            self.is_jumbled = true;
            for (rank, &slot) in (0..).zip(&order) {
                self[slot].rank = rank;
            }
        }
        self.order = order;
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

    #[inline]
    pub fn has_any(&self, kinds: KindSet) -> bool {
        kinds
            .iter()
            .any(|kind| self.census[usize::from(kind)].0 > 0)
    }

    /// How many of `kind` have appeared so far.
    pub fn born(&self, kind: KindId) -> u32 {
        self.census[usize::from(kind)].1
    }

    /// Where each creature stands, in no particular order, and nowhere for most of the dead.
    #[inline]
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.creatures.iter().map(|creature| creature.spot)
    }

    /// The living, in order.
    pub fn living(&self) -> impl Iterator<Item = Slot> {
        self.order.iter().copied().filter(|&slot| self[slot].alive)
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
