//! How a figure is spread over the runs.

use super::estimate::student_reach;
use super::histogram::Histogram;
use super::sums::Unit;
use super::{Estimate, Mean, Reading};

/// A mean's interval is in doubt if its spread comes from fewer runs than this.
const FEWEST_RUNS: f64 = 10.0;

/// How the turns, the reward or a measure are spread over the runs.
///
/// It is exact if the figure took at most 1,024 different values. If it took more, each bin covers
/// 5, 10, 50 or more of them: under 0.5% of the way from the least to the greatest. A reward is
/// rounded to nine decimals.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Simulation};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let turns = Simulation::new(&Scenario::new(&quest), 1).runs(1000).run()?.length;
/// let median = turns.quantile(0.5).unwrap();
/// assert!(turns.at_least(median).share > 0.5 && turns.at_least(median + 1.0).share <= 0.5);
/// println!("The longest game is run {}.", turns.max_run.unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// The mean, with its 95% interval.
    pub reading: Reading,
    /// Why that interval cannot be trusted, if it cannot.
    pub doubt: Option<Doubt>,
    /// The least value in any run.
    pub min: f64,
    /// The greatest value in any run.
    pub max: f64,
    /// The first run that gave the least, unless there were no runs.
    pub min_run: Option<u64>,
    /// The first run that gave the greatest.
    pub max_run: Option<u64>,
    /// The bins that hold any run, in rising order.
    pub histogram: Vec<Bin>,
    unit: Unit,
}

/// The runs whose values lie in one range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bin {
    /// The least value that it can hold.
    pub from: f64,
    /// The greatest. It equals `from` where the histogram is exact.
    pub to: f64,
    /// The runs in it.
    pub count: u64,
}

/// Why the interval of a mean may miss the truth far more often than one time in twenty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Every run gave the same value, so it has no width. A rare value may not have come yet.
    NoSpread,
    /// Its width comes from fewer than about ten runs.
    FewRuns,
}

impl Distribution {
    pub(super) fn new(values: &Histogram, runs: u64, unit: Unit) -> Self {
        let mean = values.sums.mean(runs) / unit.in_one();
        let reach = student_reach(values.sums.spread(runs), runs) / unit.in_one();
        let reading = match unit {
            Unit::Share => Estimate::new(values.sums.total.as_u64(), runs).into(),
            _ => Reading {
                mean,
                low: mean - reach,
                high: mean + reach,
                is_share: false,
            },
        };
        let histogram = Vec::from_iter(values.bins().map(|(from, to, count)| Bin {
            from: unit.value(from),
            to: unit.value(to),
            count,
        }));
        let [min, max] = [0, 1].map(|end| values.ends.map(|ends| ends[end]));
        Self {
            reading,
            doubt: doubt(&histogram, mean).filter(|_| unit != Unit::Share),
            min: min.map_or(0.0, |end| unit.value(end.value)),
            max: max.map_or(0.0, |end| unit.value(end.value)),
            min_run: min.map(|end| end.run),
            max_run: max.map(|end| end.run),
            histogram,
            unit,
        }
    }

    /// The least value that this share of the runs did not pass: 0.5 gives the median. Where the
    /// histogram is not exact it is the middle of a bin. There is none without runs.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        // The last factor keeps 0.07 of 100 runs from being just over 7.
        let (wanted, mut so_far) = (share * self.runs() as f64 * (1.0 - 1e-14), 0);
        let bin = self.histogram.iter().find(|bin| {
            so_far += bin.count;
            so_far as f64 >= wanted
        })?;
        Some(self.unit.value(self.unit.count(bin.middle())))
    }

    /// The share of the runs that gave `value` or more. If `value` splits a bin, the share leaves
    /// that bin out, and the interval allows for all of it.
    pub fn at_least(&self, value: f64) -> Estimate {
        let share = |end: fn(&Bin) -> f64| {
            let bins = self.histogram.iter().filter(|bin| end(bin) >= value);
            Estimate::new(bins.map(|bin| bin.count).sum(), self.runs())
        };
        Estimate {
            high: share(|bin| bin.to).high,
            ..share(|bin| bin.from)
        }
    }

    /// Whether each bin holds one value.
    pub fn is_exact(&self) -> bool {
        self.histogram.iter().all(|bin| bin.from == bin.to)
    }

    /// The number of runs.
    pub fn runs(&self) -> u64 {
        self.histogram.iter().map(|bin| bin.count).sum()
    }

    /// For a figure that is a whole number.
    pub(super) fn whole_mean(&self) -> Mean {
        Mean {
            mean: self.reading.mean,
            low: self.reading.low,
            high: self.reading.high,
            min: self.min as i32,
            max: self.max as i32,
        }
    }
}

impl Bin {
    fn middle(&self) -> f64 {
        (self.from + self.to) / 2.0
    }
}

fn doubt(histogram: &[Bin], mean: f64) -> Option<Doubt> {
    let squares = histogram.iter().map(|bin| {
        let distance = bin.middle() - mean;
        (bin.count as f64, distance * distance)
    });
    let second: f64 = squares.clone().map(|(runs, square)| runs * square).sum();
    let fourth: f64 = squares.map(|(runs, square)| runs * square * square).sum();
    match histogram {
        [] => None,
        [_] => Some(Doubt::NoSpread),
        // Kish's effective number, for runs that are weighted by their part in the variance.
        _ => (second * second / fourth < FEWEST_RUNS).then_some(Doubt::FewRuns),
    }
}
