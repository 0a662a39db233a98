//! Measures the odds at every combination of some settings' values.

use std::ops::{ControlFlow, Range};

use super::error::{BalanceError, refuse};
use super::value_range::{Spacing, ValueRange};
use super::variants::{Measured, Purpose, Results, Variants};
use super::{Variation, Workbench};
use crate::odds::task::finish;
use crate::odds::{Difference, Differences, Odds, Shard, ShardError, Task};
use crate::quest::{Objective, Setting};

/// The effort of a whole sweep of no stated size: a few seconds.
const DEFAULT_EFFORT: u64 = 2_000_000_000;
const MOST_POINTS: usize = 10_000;

/// Measures the odds at every combination of some settings' values, on the same runs of one seed.
///
/// ```
/// use gridquest::{QuestFile, Sweep, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
/// let sweep = Sweep::new(&bench, &["spawn_chance=0.2..0.8:0.3".parse()?])?;
/// let swept = sweep.runs(2_000).run()?;
/// assert_eq!(swept.axes[0].values, ["0.2", "0.5", "0.8"]);
/// assert!(swept.points[0].difference.low > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    variants: Variants,
    axes: Vec<SweepAxis>,
}

/// The odds at every point of a [`Sweep`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepOdds {
    /// The figure that is of most interest.
    pub objective: Objective,
    /// The varied settings, in the order given.
    pub axes: Vec<SweepAxis>,
    /// The games played at each point, unless its own odds are partial.
    pub runs: u64,
    /// Whether the work was stopped, so that the last points are missing or have fewer runs.
    pub partial: bool,
    /// The odds of the quest as written, with only the workbench's own settings.
    pub baseline: Odds,
    /// Every combination of values. The last axis changes fastest.
    pub points: Vec<SweepPoint>,
}

/// One varied setting, with all its values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepAxis {
    /// The setting's name.
    pub name: String,
    /// Its values, as a [`Setting`] takes them. Those of a list keep their order.
    pub values: Vec<String>,
    /// The same values as numbers, if all of them are numbers. Dice are not.
    pub numbers: Option<Vec<f64>>,
    /// Its value in the quest as written. It is empty for a stat that each kind with some tag has for
    /// itself.
    pub written: String,
}

/// The odds at one combination of values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// One setting for each axis.
    pub settings: Vec<Setting>,
    /// The odds with those settings.
    pub odds: Odds,
    /// Its chance of a win less that of the quest as written, run for run.
    pub difference: Difference,
    /// The same for every objective.
    pub differences: Differences,
}

impl Sweep {
    /// Loads the quest at every point, so that a bad one is refused before any game is played.
    pub fn new(bench: &Workbench, variations: &[Variation]) -> Result<Self, BalanceError> {
        let written = bench.written()?;
        let axis = |range| SweepAxis::new(&range, written.quest().settings());
        let axes = Vec::from_iter(ranges(bench, variations)?.into_iter().map(axis));
        let count = axes.iter().map(|axis| axis.values.len()).product();
        let point = |index| settings_at(&axes, count, index);
        // The last point comes first, since a range that goes too far is best told by its end.
        bench.check(
            count,
            [count - 1].into_iter().chain(0..count - 1).map(point),
        )?;
        let variants = Variants::of_settings(Purpose::Sweep, bench, written, (0..count).map(point));
        Ok(Self { variants, axes })
    }

    /// Plays this many games at each point, up to [`Workbench::MOST_RUNS`]. By default the whole
    /// sweep is a few seconds' worth, counted in turns and creatures.
    pub fn runs(mut self, runs: u64) -> Self {
        self.variants.runs = Some(runs);
        self
    }

    /// Plays the games.
    pub fn run(&self) -> Result<SweepOdds, BalanceError> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// Plays the games, and shows each point to `watch` as it is finished. That can end the sweep.
    pub fn run_with(
        &self,
        watch: impl FnMut(&SweepPoint) -> ControlFlow<()>,
    ) -> Result<SweepOdds, BalanceError> {
        finish(self.work(watch, drop))
    }

    /// The same work, in slices. Its result so far has the points that are finished. There is none
    /// until the quest as written has been played.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Sweep, Workbench};
    /// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
    /// let mut task = Sweep::new(&bench, &["spawn_chance=0..1".parse()?])?.runs(2000).start();
    /// while task.result().is_none_or(|swept| swept.points.is_empty()) {
    ///     task.advance(1_000_000)?;
    /// }
    /// assert!(task.result().unwrap().partial);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Task<SweepOdds, BalanceError> {
        Task::new(self.variants.progress(), |progress, show| {
            let mut sweep = self.clone();
            sweep.variants.bench.progress = progress;
            async move { sweep.work(|_| ControlFlow::Continue(()), show).await }
        })
    }

    /// Plays just these runs at every point, for [`Sweep::merge`]: at most [`Workbench::MOST_RUNS`].
    /// A fault is no error here: the shard holds it, so that the merge can give the first.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Sweep, Workbench};
    /// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
    /// let sweep = Sweep::new(&bench, &["spawn_chance=0.2,0.8".parse()?])?.runs(300);
    /// let shards = [sweep.shard(100..300)?, sweep.shard(0..100)?];
    /// assert_eq!(sweep.merge(&shards)?, sweep.run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        self.variants.shard(runs)
    }

    /// The odds of the runs in `shards`, which may come in any order. They must be shards of this
    /// sweep, with each run once from 0 up: exactly its [runs](Sweep::runs), if those are set.
    pub fn merge(&self, shards: &[Shard]) -> Result<SweepOdds, BalanceError> {
        Ok(self.odds(self.variants.merge(shards)?))
    }

    async fn work(
        &self,
        mut watch: impl FnMut(&SweepPoint) -> ControlFlow<()>,
        show: impl Fn(SweepOdds),
    ) -> Result<SweepOdds, BalanceError> {
        let watch = |index, measured: &Measured| watch(&self.point(index, measured.clone()));
        let results = (self.variants).work(DEFAULT_EFFORT, watch, |so_far| show(self.odds(so_far)));
        Ok(self.odds(results.await?))
    }

    fn odds(&self, results: Results) -> SweepOdds {
        let points = results.others.into_iter().flatten().enumerate();
        SweepOdds {
            objective: self.variants.bench.aim(),
            axes: self.axes.clone(),
            runs: results.runs,
            partial: results.partial,
            baseline: results.baseline.odds,
            points: Vec::from_iter(points.map(|(index, measured)| self.point(index, measured))),
        }
    }

    fn point(&self, index: usize, measured: Measured) -> SweepPoint {
        let differences = measured.differences();
        SweepPoint {
            settings: self.variants.others[index].varied.clone(),
            odds: measured.odds,
            difference: differences["win"],
            differences,
        }
    }
}

/// The point at `index`, of `count` in all.
fn settings_at(axes: &[SweepAxis], count: usize, index: usize) -> Vec<Setting> {
    let mut stride = count;
    let setting = |SweepAxis { name, values, .. }: &SweepAxis| {
        stride /= values.len();
        Setting::new(name, &values[index / stride % values.len()])
    };
    axes.iter().map(setting).collect()
}

fn ranges(bench: &Workbench, variations: &[Variation]) -> Result<Vec<ValueRange>, BalanceError> {
    let mut ranges: Vec<ValueRange> = Vec::new();
    for variation in variations {
        let name = variation.name();
        if ranges.iter().any(|earlier| earlier.name() == name) {
            return refuse(format!("`{name}` is varied twice"));
        }
        ranges.push(ValueRange::new(bench, variation, Spacing::Coarse)?);
    }
    let counts = ranges.iter().map(ValueRange::count);
    if counts.clone().fold(1, u64::saturating_mul) > MOST_POINTS as u64 {
        return refuse(format!(
            "a sweep has at most {MOST_POINTS} points, but this has {}: take longer steps or shorter ranges",
            Vec::from_iter(counts.map(|count| count.to_string())).join(" x "),
        ));
    }
    Ok(ranges)
}

impl SweepAxis {
    fn new(range: &ValueRange, as_written: &[Setting]) -> Self {
        let (name, indices) = (range.name(), 0..range.count());
        let value = |index| range.setting(index).value().into();
        let written = as_written.iter().find(|setting| setting.name() == name);
        Self {
            name: name.into(),
            values: indices.clone().map(value).collect(),
            numbers: indices.map(|index| range.number(index)).collect(),
            written: written.map_or("", Setting::value).into(),
        }
    }
}
