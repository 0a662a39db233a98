//! Enumerated chance: an act is replayed once for each way that its picks can fall.

use std::sync::Arc;

use foldhash::HashMap;

use super::merging::{Merging, Rounded, Scope};
use super::pick::Pick;
use super::{Chance, pools};
use crate::game::interval::Interval;
use crate::quest::model::Fraction;
use crate::quest::model::{Keep, Pool};

/// Walks the branches of one act, as an odometer counts.
#[derive(Debug, Default)]
pub(crate) struct Enumerator {
    trail: Vec<Pick>,
    replayed: usize,
    /// What the branch in hand has paid so far.
    pub paid: Interval,
    merges: bool,
    merging: Merging,
    /// For so many dice of so many sides, the ways to roll each total from the least up.
    dice_ways: HashMap<(u32, u32), Vec<u64>>,
    /// The same from 0 up, for pools whose ways can be counted.
    pool_ways: HashMap<(u32, Pool), Option<Arc<[u64]>>>,
}

impl Enumerator {
    /// One that merges the branches that meet again, and so knows only their [`Self::reach`].
    pub fn merging() -> Self {
        Self {
            merges: true,
            ..Self::default()
        }
    }

    /// The chance of the branch in hand, and of all that have been merged with it.
    #[inline]
    pub fn reach(&self) -> Rounded {
        let origin = &self.merging.origin;
        let picks = self.trail[origin.trail.len()..self.replayed].iter();
        picks.fold(origin.reach, |so_far, pick| Rounded {
            chance: so_far.chance * (pick.odds.0 as f64 / pick.odds.1 as f64),
            roundings: so_far.roundings + 4,
        })
    }

    /// Whether the branch just played was broken off, to go on later.
    pub fn is_set_aside(&self) -> bool {
        self.merging.is_set_aside
    }

    /// About the memory of the branches that are set aside.
    pub fn bytes_set_aside(&self) -> usize {
        self.merging.bytes
    }

    /// The chance of the branch just played, as a product of fractions.
    pub fn odds(&self) -> impl Iterator<Item = (u64, u64)> {
        self.trail.iter().map(|pick| pick.odds)
    }

    /// Makes ready for the first branch of another act.
    pub fn restart(&mut self) {
        self.trail.clear();
        (self.replayed, self.paid) = Default::default();
        self.merging.restart();
    }

    /// Whether the branch in hand has had a pick with more than one option.
    pub fn has_drawn(&self) -> bool {
        self.replayed > 0
    }

    /// Makes ready to replay the act down its next branch. False if there is none.
    pub fn next_branch(&mut self) -> bool {
        (self.replayed, self.paid) = Default::default();
        self.merging.begin_branch();
        while let Some(last) = self.trail[self.merging.origin.trail.len()..].last_mut() {
            last.chosen += 1;
            if last.chosen < last.options {
                return true;
            }
            self.trail.pop();
        }
        let has_more = self.merging.take_up_the_next();
        self.trail.clone_from(&self.merging.origin.trail);
        has_more
    }

    /// The pick for this point of the replay, whose odds the caller fills in.
    fn pick(&mut self, options: u64) -> &mut Pick {
        if self.replayed == self.trail.len() {
            self.trail.push(Pick {
                chosen: 0,
                options,
                odds: (1, options),
            });
        }
        self.replayed += 1;
        &mut self.trail[self.replayed - 1]
    }

    /// The total of few enough dice that their ways of falling fit in a `u64`.
    fn handful(&mut self, count: u32, sides: u32) -> u32 {
        let above_least = self.pick(u64::from(count * (sides - 1) + 1)).chosen;
        let ways = self.dice_ways.entry((count, sides));
        let ways = ways.or_insert_with(|| ways_to_roll(count, sides as usize));
        let all_ways = u64::from(sides).pow(count);
        self.trail[self.replayed - 1].odds = (ways[above_least as usize], all_ways);
        count + above_least as u32
    }
}

impl Chance for Enumerator {
    fn note_reward(&mut self, amount: Fraction) {
        self.paid = self.paid + amount.into();
    }

    #[inline]
    fn begin_script(&mut self) -> Scope {
        self.merging.scripts += 1;
        let (picks, scripts) = (self.replayed, self.merging.scripts);
        std::mem::replace(&mut self.merging.scope, Scope { picks, scripts })
    }

    #[inline]
    fn end_script(&mut self, outer: Scope) {
        self.merging.scope = outer;
    }

    #[inline]
    fn may_meet_others(&mut self) -> bool {
        self.merges && self.merging.reach_a_place(&self.trail[..self.replayed])
    }

    fn set_aside(&mut self, mut key: Vec<i64>) {
        key.extend([self.paid.low, self.paid.high].map(|end| end.to_bits() as i64));
        let reach = self.reach();
        (self.merging).set_aside(key, &self.trail[..self.replayed], reach);
    }

    fn below(&mut self, count: u64) -> u64 {
        if count == 1 {
            0
        } else {
            self.pick(count).chosen
        }
    }

    fn happens(&mut self, top: u64, bottom: u64) -> bool {
        if top == 0 || top >= bottom {
            return top != 0;
        }
        let pick = self.pick(2);
        let happens = pick.chosen == 0;
        pick.odds = (if happens { top } else { bottom - top }, bottom);
        happens
    }

    fn weighted(&mut self, weights: &[u64]) -> usize {
        let mut possible = (0..weights.len()).filter(|&index| weights[index] > 0);
        let options = possible.clone().count() as u64;
        if options <= 1 {
            return possible.next().unwrap_or_default();
        }
        let pick = self.pick(options);
        let index = possible.nth(pick.chosen as usize).unwrap_or_default();
        pick.odds = (weights[index], weights.iter().sum());
        index
    }

    fn successes(&mut self, count: u32, good: u32, sides: u32) -> u32 {
        let most_at_once = u64::MAX.ilog(sides.max(2).into());
        let handfuls = (0..count).step_by(most_at_once as usize);
        let ways = |rolled| pools::ways_to_succeed(most_at_once.min(count - rolled), good, sides);
        handfuls
            .map(|rolled| self.weighted(&ways(rolled)) as u32)
            .sum()
    }

    /// A pool with too many ways is split in halves, or if it drops some into single dice.
    fn pool(&mut self, count: u32, pool: Pool) -> u64 {
        let ways = self.pool_ways.entry((count, pool));
        let ways = ways.or_insert_with(|| pools::ways(count, pool).map(Arc::from));
        let whole = Pool {
            keep: Keep::All,
            ..pool
        };
        match ways.clone() {
            Some(ways) => self.weighted(&ways) as u64,
            None if pool != whole => pools::total_kept(count, pool, || self.pool(1, whole) as u32),
            None if count > 1 => self.pool(count / 2, pool) + self.pool(count - count / 2, pool),
            None => pools::total_kept(count, pool, || pools::roll(self, pool)),
        }
    }

    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        if sides == 1 {
            return count;
        }
        let most_at_once = u64::MAX.ilog(sides.into());
        let handfuls = (0..count).step_by(most_at_once as usize);
        handfuls
            .map(|rolled| self.handful(most_at_once.min(count - rolled), sides))
            .sum()
    }
}

fn ways_to_roll(count: u32, sides: usize) -> Vec<u64> {
    (0..count).fold(vec![1], |fewer, _| {
        let at = |index: Option<usize>| index.and_then(|i| fewer.get(i)).copied().unwrap_or(0);
        let mut window = 0;
        (0..fewer.len() + sides - 1)
            .map(|total| {
                window = window + at(Some(total)) - at(total.checked_sub(sides));
                window
            })
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_enumerated_by_their_total() {
        let mut enumerator = Enumerator::default();
        let mut branches = Vec::new();
        loop {
            let total = enumerator.dice(2, 4);
            branches.push((total, enumerator.odds().collect::<Vec<_>>()));
            if !enumerator.next_branch() {
                break;
            }
        }
        let ways = (2..).zip([1, 2, 3, 4, 3, 2, 1]);
        let expected: Vec<_> = ways.map(|(total, n)| (total, vec![(n, 16)])).collect();
        assert_eq!(branches, expected);
    }

    #[test]
    fn dice_with_more_ways_than_a_word_holds_are_split() {
        let mut enumerator = Enumerator::default();
        assert_eq!(enumerator.dice(30, 6), 30);
        let odds: Vec<_> = enumerator.odds().collect();
        assert_eq!(odds, [(1, 6_u64.pow(24)), (1, 6_u64.pow(6))]);
    }
}
