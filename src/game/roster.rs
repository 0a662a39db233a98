//! The collection of a game's creatures: their data, their order, and searches among them.

use std::cmp::Reverse;
use std::ops::{Index, IndexMut, Range, RangeInclusive};

use super::chance::Key;
use super::locator::Locator;
use super::program::Birth;
use crate::grid::{Layout, Spot};
use crate::quest::model::{KindId, KindSet, NOBODY, Rules, Slot, StatId};

/// With fewer creatures than this, looking through them all is the quickest search.
const CROWD: usize = 48;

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

/// One creature's stats, padded to whole chunks so that they are copied in a step or two.
#[derive(Debug, Default)]
pub(crate) struct StatRow(Box<[[i32; StatRow::CHUNK]]>);

impl StatRow {
    const CHUNK: usize = 4;

    pub fn new(values: &[i32]) -> Self {
        let padded =
            |chunk: &[i32]| std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0));
        Self(values.chunks(Self::CHUNK).map(padded).collect())
    }

    fn length(rules: &Rules) -> usize {
        rules.stat_names.len().next_multiple_of(Self::CHUNK)
    }

    /// Where one creature's stat lies among those of all slots.
    pub fn place(rules: &Rules, slot: Slot, stat: StatId) -> u32 {
        slot * Self::length(rules) as u32 + u32::from(stat)
    }
}

/// The creatures of a game. Each keeps its slot while it lives, and to the end of that turn.
///
/// Slot 0 is nobody. Next come the unique kinds' slots, which are never used again, so a rule
/// reaches a named creature without a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// The order of acting. Those that died in this turn are still in it.
    pub order: Vec<Slot>,
    creatures: Vec<Creature>,
    /// `row_length` values for each slot.
    stats: Vec<i32>,
    row_length: usize,
    fixed_slots: usize,
    free_slots: Vec<Slot>,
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
        let row_length = StatRow::length(rules);
        Self {
            creatures: vec![Creature::default(); fixed_slots],
            stats: vec![0; fixed_slots * row_length],
            row_length,
            fixed_slots,
            census: vec![(0, 0); rules.kinds.len()],
            ..Self::default()
        }
    }

    pub fn reset(&mut self) {
        if let Some(mut locator) = self.locator.take() {
            self.living()
                .for_each(|slot| locator.remove(slot, self[slot].spot));
            self.spare_locator = Some(locator);
        }
        let is_passing = |&slot: &Slot| slot as usize >= self.fixed_slots;
        self.free_slots
            .extend(self.order.drain(..).filter(is_passing));
        self.creatures[..self.fixed_slots].fill(Creature::default());
        self.stats[..self.fixed_slots * self.row_length].fill(0);
        self.census.fill((0, 0));
        self.gone.clear();
        self.next_rank = 0;
    }

    /// Adds a creature, last in the order.
    #[inline(always)]
    pub(super) fn add(&mut self, layout: &Layout, birth: &Birth, spot: Spot, key: Key) -> Slot {
        let (kind, vacant) = (birth.kind, birth.slot.or_else(|| self.free_slots.pop()));
        let slot = vacant.unwrap_or_else(|| self.add_slot());
        let (living, born) = &mut self.census[usize::from(kind)];
        (*living, *born) = (*living + 1, born.wrapping_add(1));
        self.next_rank += 1;
        self.creatures[slot as usize] = Creature {
            key,
            spot,
            number: *born,
            rank: self.next_rank,
            kind,
            leg: 0,
            alive: true,
        };
        let (row, _) = self.stats[slot as usize * self.row_length..].as_chunks_mut();
        // A row is nearly always one chunk, which is not worth a call to copy.
        match (row, &*birth.fixed.0) {
            ([first, ..], [only]) => *first = *only,
            (row, chunks) => row[..chunks.len()].copy_from_slice(chunks),
        }
        self.order.push(slot);
        if self.order.len() >= CROWD || self.locator.is_some() {
            self.locate(layout, slot);
        }
        slot
    }

    /// Lets nobody fill the places of `count` creatures that have gone in this turn.
    pub(super) fn hold_places(&mut self, count: usize) {
        self.order.extend(std::iter::repeat_n(NOBODY, count));
        self.gone.extend(std::iter::repeat_n(NOBODY, count));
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
        self.locator = Some(locator);
    }

    #[cold]
    fn add_slot(&mut self) -> Slot {
        self.creatures.push(Creature::default());
        self.stats.resize(self.creatures.len() * self.row_length, 0);
        self.creatures.len() as Slot - 1
    }

    /// Returns the square that it has left.
    #[inline(always)]
    pub(super) fn relocate(&mut self, slot: Slot, to: Spot) -> Spot {
        let from = std::mem::replace(&mut self[slot].spot, to);
        if let Some(locator) = &mut self.locator {
            locator.relocate(slot, from, to);
        }
        from
    }

    #[inline(always)]
    pub(super) fn is_crowded(&self) -> bool {
        self.locator.is_some()
    }

    /// Lets `step` move those at these places in the order, and returns the place of the first
    /// that it declines.
    #[inline(always)]
    pub(super) fn move_while<const IS_CROWDED: bool>(
        &mut self,
        places: Range<usize>,
        mut step: impl FnMut(&mut Creature) -> Option<()>,
    ) -> usize {
        let (order, creatures) = (&self.order[..places.end], &mut self.creatures[..]);
        let mut place = places.start;
        while let Some(&slot) = order.get(place) {
            let Some(creature) = creatures.get_mut(slot as usize) else {
                break;
            };
            let from = creature.spot;
            if step(creature).is_none() {
                break;
            }
            if IS_CROWDED && let Some(locator) = &mut self.locator {
                locator.relocate(slot, from, creature.spot);
            }
            place += 1;
        }
        place
    }

    #[inline]
    pub(super) fn take_off(&mut self, slot: Slot) {
        self[slot].alive = false;
        let Creature { kind, spot, .. } = self[slot];
        if let Some(locator) = &mut self.locator {
            locator.remove(slot, spot);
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
        match self.gone[..] {
            [only] => self.order.retain(|&slot| slot != only),
            _ => self
                .order
                .retain(|&slot| self.creatures[slot as usize].alive),
        }
        while let Some(slot) = self.gone.pop() {
            if slot as usize >= self.fixed_slots {
                self.free_slots.push(slot);
            }
        }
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
        self.stats[slot as usize * self.row_length + usize::from(stat)]
    }

    /// The stat at this place among those of all slots.
    #[inline]
    pub fn stat_at(&self, place: u32) -> i32 {
        self.stats[place as usize]
    }

    #[inline]
    pub fn set_stat(&mut self, slot: Slot, stat: StatId, value: i32) {
        self.stats[slot as usize * self.row_length + usize::from(stat)] = value;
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

    /// The living, in order.
    pub fn living(&self) -> impl Iterator<Item = Slot> {
        self.order.iter().copied().filter(|&slot| self[slot].alive)
    }

    #[inline]
    fn members(&self, kinds: KindSet) -> impl Iterator<Item = Slot> {
        self.living()
            .filter(move |&slot| kinds.has(self[slot].kind))
    }

    /// Adds the living of `kinds`, in order.
    #[inline]
    pub fn add_members(&self, kinds: KindSet, members: &mut Vec<Slot>) {
        let population = self.population(kinds) as usize;
        let are_few = |_: &&Locator| population * CROWD < self.order.len();
        let Some(locator) = self.locator.as_deref().filter(are_few) else {
            return members.extend(self.members(kinds).take(population));
        };
        let start = members.len();
        locator.visit_all(kinds, |slot| members.push(slot));
        members[start..].sort_unstable_by_key(|&slot| self[slot].rank);
    }

    /// Adds the living of `kinds` that stand on `spot`, in order.
    #[inline]
    pub fn add_occupants(&self, spot: Spot, kinds: KindSet, occupants: &mut Vec<Slot>) {
        let is_there = |&slot: &Slot| self[slot].spot == spot;
        let Some(locator) = &self.locator else {
            for &slot in &self.order {
                if is_there(&slot) && self[slot].alive && kinds.has(self[slot].kind) {
                    occupants.push(slot);
                }
            }
            return;
        };
        let start = occupants.len();
        occupants.extend(locator.near(spot, kinds).filter(is_there));
        occupants[start..].sort_unstable_by_key(|&slot| self[slot].rank);
    }

    /// Whether any of `kinds` stands beside the creature in `slot`.
    #[inline(never)]
    pub fn is_beside_any(&self, layout: &Layout, slot: Slot, kinds: KindSet) -> bool {
        let spot = self[slot].spot;
        if self.is_crowded() {
            return self.nearest(layout, spot, kinds, 1..=1, |_| true) != NOBODY;
        }
        self.members(kinds)
            .any(|other| layout.are_beside(spot, self[other].spot))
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
        let (least, most) = reach.into_inner();
        let (mut nearest, mut to_beat) = (NOBODY, (most, u64::MAX));
        let mut consider = |slot: Slot| {
            let standing = (layout.distance(from, self[slot].spot), self[slot].rank);
            if standing < to_beat && standing.0 >= least && accept(slot) {
                (nearest, to_beat) = (slot, standing);
            }
            to_beat.0
        };
        match &self.locator {
            Some(locator) if from.is_somewhere() => locator.search(from, kinds, most, consider),
            _ => self.members(kinds).for_each(|slot| _ = consider(slot)),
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
