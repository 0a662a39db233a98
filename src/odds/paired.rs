//! Compares two scenarios run for run, so that the luck that they share cancels.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::estimate::Z;

/// How much likelier one scenario is to win than another, over the same runs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The runs that it won and the other did not.
    pub gained: u64,
    /// The runs that the other won and it did not.
    pub lost: u64,
    /// The difference between their shares of wins, from -1 to 1.
    pub share: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl Difference {
    /// With Bonett and Price's interval (2012), which adds one run of each sort.
    pub(crate) fn new(gained: u64, lost: u64, runs: u64) -> Self {
        let n = runs as f64 + 2.0;
        let (up, down) = ((gained as f64 + 1.0) / n, (lost as f64 + 1.0) / n);
        let reach = Z * ((up + down - (up - down).powi(2)) / n).sqrt();
        Self {
            gained,
            lost,
            share: (gained as f64 - lost as f64) / runs.max(1) as f64,
            low: (up - down - reach).max(-1.0),
            high: (up - down + reach).min(1.0),
        }
    }

    /// Whether the interval leaves out 0, so that the two can be told apart.
    pub fn is_clear(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// The runs in a block. The planner plays a plan for a whole number of blocks.
pub(crate) const BLOCK: u64 = 64;

/// Which runs of a range were played, and which of those were won, at two bits a run.
/// Two that are compared must start at the same run.
#[derive(Debug)]
pub(crate) struct Wins {
    first_run: u64,
    words: Vec<AtomicU64>,
}

impl Wins {
    const IN_A_WORD: u64 = 32;
    const WORDS_IN_A_BLOCK: usize = (BLOCK / Self::IN_A_WORD) as usize;
    const PLAYED: u64 = 0x5555_5555_5555_5555;

    pub fn new(runs: Range<u64>) -> Self {
        let (first_run, words) = (runs.start, Vec::new());
        let mut wins = Self { first_run, words };
        wins.grow_to((runs.end - runs.start).div_ceil(BLOCK) as usize);
        wins
    }

    /// The blocks that it has room for.
    pub fn blocks(&self) -> usize {
        self.words.len() / Self::WORDS_IN_A_BLOCK
    }

    pub fn grow_to(&mut self, blocks: usize) {
        let words = self.words.len().max(blocks * Self::WORDS_IN_A_BLOCK);
        self.words.resize_with(words, AtomicU64::default);
    }

    /// Drops the first block that has not been played in full, and all after it.
    pub fn keep_whole_blocks(&mut self) {
        let is_full = |word: &u64| word & Self::PLAYED == Self::PLAYED;
        let blocks = self.bits().take_while(is_full).count() / Self::WORDS_IN_A_BLOCK;
        self.words.truncate(blocks * Self::WORDS_IN_A_BLOCK);
    }

    #[inline]
    pub fn note(&self, run: u64, is_won: bool) {
        let place = run - self.first_run;
        let bits = (1 | u64::from(is_won) << 1) << (place % Self::IN_A_WORD * 2);
        self.words[(place / Self::IN_A_WORD) as usize].fetch_or(bits, Relaxed);
    }

    /// The wins in the first `blocks`.
    pub fn count(&self, blocks: usize) -> u64 {
        let words = self.bits().take(blocks * Self::WORDS_IN_A_BLOCK);
        words.map(|word| ones(word & !Self::PLAYED)).sum()
    }

    /// The first run that was won here, and played but not won in `other`.
    pub fn first_gain(&self, other: &Self) -> Option<u64> {
        let starts = (self.first_run..).step_by(Self::IN_A_WORD as usize);
        let mut words = self.bits().zip(other.bits()).zip(starts);
        words.find_map(|((ours, theirs), start)| {
            let gains = theirs & Self::PLAYED & (ours & !theirs) >> 1;
            (gains != 0).then(|| start + u64::from(gains.trailing_zeros() / 2))
        })
    }

    /// The difference from `other`, over the runs that both played.
    pub fn less(&self, other: &Self) -> Difference {
        let (mut gained, mut lost, mut runs) = (0, 0, 0);
        for (ours, theirs) in self.bits().zip(other.bits()) {
            let both = ours & theirs & Self::PLAYED;
            runs += ones(both);
            gained += ones(both & (ours & !theirs) >> 1);
            lost += ones(both & (theirs & !ours) >> 1);
        }
        Difference::new(gained, lost, runs)
    }

    fn bits(&self) -> impl Iterator<Item = u64> {
        self.words.iter().map(|word| word.load(Relaxed))
    }
}

fn ones(word: u64) -> u64 {
    word.count_ones().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_runs_that_both_played_are_compared() {
        let (ours, theirs) = (Wins::new(0..100), Wins::new(0..100));
        (0..100).for_each(|run| ours.note(run, run % 2 == 0));
        (0..60).for_each(|run| theirs.note(run, run % 3 == 0));
        assert_eq!(ours.less(&theirs), Difference::new(20, 10, 60));
        assert_eq!(ours.first_gain(&theirs), Some(2));
    }

    #[test]
    fn a_block_with_a_gap_is_dropped_with_those_after_it() {
        let mut wins = Wins::new(1000..1256);
        let played = (1000..1256).filter(|&run| run != 1170);
        played.for_each(|run| wins.note(run, run % 4 == 0));
        wins.keep_whole_blocks();
        assert_eq!((wins.blocks(), wins.count(1), wins.count(4)), (2, 16, 32));
    }

    #[test]
    fn runs_that_never_differ_leave_a_doubt_that_shrinks() {
        let [few, many] = [100, 10_000].map(|runs| Difference::new(0, 0, runs));
        assert!(!few.is_clear() && few.high > 0.02);
        assert!(!many.is_clear() && many.high < 0.0003);
        assert!(Difference::new(30, 10, 10_000).is_clear());
    }
}
