//! Differences between two scenarios, taken run for run so that the luck that they share cancels.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::estimate::{Z, student_reach};
use super::sums::{Sums, Unit, digits};

/// How much more of a figure one scenario gives than another, over the same runs, with its 95%
/// interval. Unless another figure is named, it is the chance of a win.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The runs in which it gave more: those that it won and the other did not.
    pub gained: u64,
    /// The runs in which it gave less.
    pub lost: u64,
    /// The difference between their means. For shares of the games it is from -1 to 1.
    pub share: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl Difference {
    /// Whether the interval leaves out 0, so that the two can be told apart.
    pub fn is_clear(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// A [`Difference`] for each [objective](crate::Objective) that two quests share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Differences(pub(super) Vec<(String, Difference)>);

impl Differences {
    /// That in the objective with this name, such as `turns` or `measures.gold`.
    pub fn get(&self, objective: &str) -> Option<Difference> {
        let found = self.iter().find(|&(name, _)| name == objective);
        found.map(|(_, difference)| difference)
    }

    /// Each, with its name: a win, the reward, the turns, the endings and the measures.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Difference)> {
        (self.0.iter()).map(|(name, difference)| (name.as_str(), *difference))
    }
}

impl std::ops::Index<&str> for Differences {
    type Output = Difference;

    /// Panics if the objective is not one that both quests have.
    fn index(&self, objective: &str) -> &Difference {
        let found = self.0.iter().find(|(name, _)| name == objective);
        &found.expect("both quests have the objective").1
    }
}

/// Whole-number sums of the differences in one figure. Shards store them as they are.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PairedSums {
    sums: Sums,
    /// The largest difference, either way.
    #[serde(with = "digits")]
    largest: i128,
    /// The runs that gave more: how many, and the first.
    pub gained: (u64, Option<u64>),
    /// The same for those that gave less.
    pub lost: (u64, Option<u64>),
}

impl PairedSums {
    /// Runs must come in rising order.
    #[inline]
    pub fn add(&mut self, run: u64, ours: f64, theirs: f64, unit: Unit) {
        if ours != theirs {
            self.add_difference(run, unit.count(ours) - unit.count(theirs));
        }
    }

    fn add_difference(&mut self, run: u64, difference: i128) {
        let (count, first) = match difference {
            0 => return,
            1.. => &mut self.gained,
            _ => &mut self.lost,
        };
        (*count, *first) = (*count + 1, first.or(Some(run)));
        self.sums.add(difference, 1);
        self.largest = self.largest.max(difference.abs());
    }

    pub fn merge(&mut self, other: &Self) {
        self.sums.merge(&other.sums);
        self.largest = self.largest.max(other.largest);
        for (mine, theirs) in [
            (&mut self.gained, other.gained),
            (&mut self.lost, other.lost),
        ] {
            *mine = (mine.0 + theirs.0, mine.1.into_iter().chain(theirs.1).min());
        }
    }

    /// Whether they could be those of these `runs`.
    pub(super) fn is_possible(&self, runs: &Range<u64>, unit: Unit) -> bool {
        let has_example = |(count, first): (u64, Option<u64>)| match first {
            Some(run) => count > 0 && runs.contains(&run),
            None => count == 0,
        };
        let widest = unit.range().end() - unit.range().start();
        let differing = self.gained.0.checked_add(self.lost.0);
        let differing = differing.filter(|&count| count <= runs.end - runs.start);
        has_example(self.gained)
            && has_example(self.lost)
            && (0..=widest).contains(&self.largest)
            && differing.is_some_and(|count| self.sums.is_possible(count, -widest, widest))
    }

    /// Over so many `runs`, with an interval that is `widening` times as wide as one of 95%.
    ///
    /// The interval adds two runs that differ, one each way, so that a few that differ by luck do
    /// not seem sure. For shares that is Bonett and Price's interval (2012). For other figures it is
    /// Student's, and the two differ by the root mean square of those that do.
    pub fn difference(&self, runs: u64, unit: Unit, widening: f64) -> Difference {
        let (gained, lost) = (self.gained.0, self.lost.0);
        let share = self.sums.mean(runs) / unit.in_one();
        let (low, high) = if unit == Unit::Share {
            let n = runs as f64 + 2.0;
            let (up, down) = ((gained as f64 + 1.0) / n, (lost as f64 + 1.0) / n);
            let reach = widening * Z * ((up + down - (up - down).powi(2)) / n).sqrt();
            ((up - down - reach).max(-1.0), (up - down + reach).min(1.0))
        } else {
            let added = 2.0 * self.sums.squares.as_f64() / (gained + lost).max(1) as f64;
            // Far out, Student's curve is too sure of lopsided differences, whose rare large ones a
            // sample may lack. So a widened interval adds more runs, as large as the largest.
            let more = Z * Z * (widening * widening - 1.0) * (self.largest as f64).powi(2);
            let reach = student_reach(self.sums.spread(runs) + added + more, runs) / unit.in_one();
            (share - widening * reach, share + widening * reach)
        };
        Difference {
            gained,
            lost,
            share,
            low,
            high,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(gained: u64, lost: u64, runs: u64, unit: Unit) -> Difference {
        let mut sums = PairedSums::default();
        (0..gained).for_each(|run| sums.add(run, 1.0, 0.0, unit));
        (0..lost).for_each(|run| sums.add(gained + run, 0.0, 1.0, unit));
        sums.difference(runs, unit, 1.0)
    }

    #[test]
    fn runs_that_never_differ_leave_a_doubt_that_shrinks() {
        let [few, many] = [100, 10_000].map(|runs| difference(0, 0, runs, Unit::Share));
        assert!(!few.is_clear() && few.high > 0.02);
        assert!(!many.is_clear() && many.high < 0.0003);
    }

    #[test]
    fn a_few_runs_that_differ_prove_nothing_in_any_unit() {
        for unit in [Unit::Share, Unit::Whole, Unit::Billionth] {
            assert!(!difference(4, 0, 10_000, unit).is_clear());
            let clear = difference(30, 10, 10_000, unit);
            assert!((clear.low - 0.000_73).abs() < 1e-5, "{clear:?}");
        }
    }
}
