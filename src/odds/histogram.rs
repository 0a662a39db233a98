//! How often a figure took each value, in memory that does not grow with the runs.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::sums::{Sums, Unit, digits};

/// The most bins that are kept. Empty ones take no room.
pub(super) const MOST_BINS: usize = 1024;
/// At this level a few bins hold any values.
const LAST_LEVEL: u32 = 56;

/// The values of one figure, in whole [units](Unit).
///
/// Its level is the lowest at which the values fill few enough bins. That depends only on which
/// values came, so no order of adding or merging changes anything.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Histogram {
    pub sums: Sums,
    /// The least value and the greatest, once there is one.
    pub ends: Option<[Extreme; 2]>,
    /// From level 0 up, bins are 1, 5, 10, 50, ... wide, so that each is made of whole narrower ones.
    level: u32,
    /// Bin `i` starts at `i` times the width.
    bins: BTreeMap<i128, u64>,
}

/// A value, and the first run that had it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Extreme {
    #[serde(with = "digits")]
    pub value: i128,
    pub run: u64,
}

fn width(level: u32) -> i128 {
    10_i128.pow(level / 2) * 5_i128.pow(level % 2)
}

impl Histogram {
    /// Counts `value` so many `times`, of which the first was in this `run`.
    pub fn add(&mut self, value: i128, times: u64, run: u64) {
        self.sums.add(value, times);
        self.reach([Extreme { value, run }; 2]);
        *(self.bins.entry(value.div_euclid(width(self.level)))).or_default() += times;
        self.fit();
    }

    pub fn merge(&mut self, other: &Self) {
        self.sums.merge(&other.sums);
        other.ends.into_iter().for_each(|ends| self.reach(ends));
        self.widen_to(other.level);
        self.add_bins(&other.bins, other.level);
        self.fit();
    }

    /// The least and the greatest value that each bin may hold, and its count, in rising order.
    pub fn bins(&self) -> impl Iterator<Item = (i128, i128, u64)> {
        let width = width(self.level);
        let [min, max] = self.ends.map_or([0; 2], |ends| ends.map(|end| end.value));
        self.bins.iter().map(move |(bin, &count)| {
            let from = bin * width;
            (from.max(min), (from + width - 1).min(max), count)
        })
    }

    /// Whether it could be that of these `runs`, of which there is at least one.
    pub fn is_possible(&self, runs: &Range<u64>, unit: Unit) -> bool {
        let (Some([min, max]), count) = (self.ends, runs.end - runs.start) else {
            return false;
        };
        let counts = self.bins.values().map(|&count| u128::from(count));
        let is_end = |end: Extreme, bin: Option<&i128>| {
            unit.range().contains(&end.value)
                && runs.contains(&end.run)
                && bin == Some(&end.value.div_euclid(width(self.level)))
        };
        self.level <= LAST_LEVEL
            && self.bins.len() <= MOST_BINS
            && counts.clone().all(|count| count > 0)
            && counts.sum::<u128>() == u128::from(count)
            && is_end(min, self.bins.keys().next())
            && is_end(max, self.bins.keys().next_back())
            && self.sums.is_possible(count, min.value, max.value)
    }

    fn reach(&mut self, [low, high]: [Extreme; 2]) {
        let [min, max] = self.ends.get_or_insert([low, high]);
        *min = std::cmp::min_by_key(*min, low, |end| (end.value, end.run));
        *max = std::cmp::min_by_key(*max, high, |end| (-end.value, end.run));
    }

    fn fit(&mut self) {
        while self.bins.len() > MOST_BINS {
            self.widen_to(self.level + 1);
        }
    }

    fn widen_to(&mut self, level: u32) {
        if level > self.level {
            let narrow = std::mem::take(&mut self.bins);
            let old_level = std::mem::replace(&mut self.level, level);
            self.add_bins(&narrow, old_level);
        }
    }

    /// `bins` are of this `level`, which is no higher than its own.
    fn add_bins(&mut self, bins: &BTreeMap<i128, u64>, level: u32) {
        let in_one = width(self.level) / width(level);
        for (bin, count) in bins {
            *self.bins.entry(bin.div_euclid(in_one)).or_default() += count;
        }
    }
}
