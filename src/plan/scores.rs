//! What one plan scored in each of its runs.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::odds::Difference;
use crate::odds::paired::PairedSums;
use crate::odds::sums::Unit;

/// The runs in a block. The planner plays a plan for a whole number of blocks.
pub(super) const BLOCK: u64 = 64;

/// The objective in each run from the first of a search, which any thread can note. A share takes two
/// bits a run, and a number 64. Bits that are all 0 mean that the run has not been played.
#[derive(Debug)]
pub(super) struct Scores {
    unit: Unit,
    words: Vec<AtomicU64>,
}

impl Scores {
    pub fn new(unit: Unit) -> Self {
        let words = Vec::new();
        Self { unit, words }
    }

    /// The blocks that it has room for.
    pub fn blocks(&self) -> usize {
        self.words.len() / self.words_in_a_block()
    }

    pub fn grow_to(&mut self, blocks: usize) {
        let words = self.words.len().max(blocks * self.words_in_a_block());
        self.words.resize_with(words, AtomicU64::default);
    }

    /// Drops the first block that has not been played in full, and all after it.
    pub fn keep_whole_blocks(&mut self) {
        let played = self.values().count() / BLOCK as usize;
        self.words.truncate(played * self.words_in_a_block());
    }

    /// `place` counts from the first run.
    #[inline]
    pub fn note(&self, place: u64, value: f64) {
        let place = place as usize;
        let (word, bits) = match self.unit {
            Unit::Share => (place / 32, (1 + value as u64) << (place % 32 * 2)),
            _ => (place, !value.to_bits()),
        };
        self.words[word].fetch_or(bits, Relaxed);
    }

    /// The sum over the first `blocks`, in whole units.
    pub fn total(&self, blocks: usize) -> i128 {
        (self.unit).count(self.values().take(blocks * BLOCK as usize).sum())
    }

    /// The difference from `other`, over the runs that both played.
    pub fn less(&self, other: &Self) -> Difference {
        let (mut sums, mut runs) = (PairedSums::default(), 0);
        for (ours, theirs) in self.values().zip(other.values()) {
            sums.add(runs, ours, theirs, self.unit);
            runs += 1;
        }
        sums.difference(runs, self.unit, 1.0)
    }

    fn words_in_a_block(&self) -> usize {
        if self.unit == Unit::Share { 2 } else { 64 }
    }

    /// Up to the first run that has not been played.
    fn values(&self) -> impl Iterator<Item = f64> {
        let word = |index: usize| self.words[index].load(Relaxed);
        (0..self.blocks() * BLOCK as usize).map_while(move |place| match self.unit {
            Unit::Share => {
                let bits = word(place / 32) >> (place % 32 * 2) & 3;
                Some(f64::from((bits as u8).checked_sub(1)?))
            }
            _ => (word(place) != 0).then(|| f64::from_bits(!word(place))),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(unit: Unit, places: impl Iterator<Item = u64>, every: u64) -> Scores {
        let mut scores = Scores::new(unit);
        scores.grow_to(4);
        places.for_each(|place| scores.note(place, f64::from(place % every == 0)));
        scores
    }

    #[test]
    fn only_runs_that_both_played_are_compared() {
        for unit in [Unit::Share, Unit::Whole] {
            let less = scores(unit, 0..100, 2).less(&scores(unit, 0..60, 3));
            assert_eq!((less.gained, less.lost, less.share), (20, 10, 1.0 / 6.0));
        }
    }

    #[test]
    fn a_block_with_a_gap_is_dropped_with_those_after_it() {
        for unit in [Unit::Share, Unit::Whole] {
            let mut scores = scores(unit, (0..256).filter(|&place| place != 170), 4);
            scores.keep_whole_blocks();
            assert_eq!(
                (scores.blocks(), scores.total(1), scores.total(4)),
                (2, 16, 32)
            );
        }
    }
}
