//! Compares two scenarios run for run, so that the luck that they share cancels.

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

/// Which of runs 0, 1, 2, ... were played, and which of those were won, at two bits a run.
#[derive(Debug)]
pub(crate) struct Wins(Vec<AtomicU64>);

impl Wins {
    const IN_A_WORD: u64 = 32;
    const PLAYED: u64 = 0x5555_5555_5555_5555;

    pub fn new(runs: u64) -> Self {
        Self(
            (0..runs.div_ceil(Self::IN_A_WORD))
                .map(|_| 0.into())
                .collect(),
        )
    }

    #[inline]
    pub fn note(&self, run: u64, is_won: bool) {
        let bits = (1 | u64::from(is_won) << 1) << (run % Self::IN_A_WORD * 2);
        self.0[(run / Self::IN_A_WORD) as usize].fetch_or(bits, Relaxed);
    }

    /// The first run that was won here, and played but not won in `other`.
    pub fn first_gain(&self, other: &Self) -> Option<u64> {
        (0..)
            .zip(self.0.iter().zip(&other.0))
            .find_map(|(word, (ours, theirs))| {
                let (ours, theirs) = (ours.load(Relaxed), theirs.load(Relaxed));
                let gains = theirs & Self::PLAYED & (ours & !theirs) >> 1;
                (gains != 0).then(|| word * Self::IN_A_WORD + u64::from(gains.trailing_zeros() / 2))
            })
    }

    /// The difference from `other`, over the runs that both played.
    pub fn less(&self, other: &Self) -> Difference {
        let (mut gained, mut lost, mut runs) = (0, 0, 0);
        for (ours, theirs) in self.0.iter().zip(&other.0) {
            let (ours, theirs) = (ours.load(Relaxed), theirs.load(Relaxed));
            let both = ours & theirs & Self::PLAYED;
            runs += u64::from(both.count_ones());
            gained += u64::from((both & (ours & !theirs) >> 1).count_ones());
            lost += u64::from((both & (theirs & !ours) >> 1).count_ones());
        }
        Difference::new(gained, lost, runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_runs_that_both_played_are_compared() {
        let (ours, theirs) = (Wins::new(100), Wins::new(100));
        (0..100).for_each(|run| ours.note(run, run % 2 == 0));
        (0..60).for_each(|run| theirs.note(run, run % 3 == 0));
        assert_eq!(ours.less(&theirs), Difference::new(20, 10, 60));
        assert_eq!(ours.first_gain(&theirs), Some(2));
    }

    #[test]
    fn runs_that_never_differ_leave_a_doubt_that_shrinks() {
        let [few, many] = [100, 10_000].map(|runs| Difference::new(0, 0, runs));
        assert!(!few.is_clear() && few.high > 0.02);
        assert!(!many.is_clear() && many.high < 0.0003);
        assert!(Difference::new(30, 10, 10_000).is_clear());
    }
}
