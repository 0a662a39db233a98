//! Measures the odds at every combination of some settings' values.

use std::ops::ControlFlow;

use super::error::{BalanceError, refuse};
use super::value_range::{Spacing, ValueRange};
use super::{Variation, Workbench};
use crate::game::Scenario;
use crate::odds::task::{finish, on_pause};
use crate::odds::{Difference, Odds, Task};
use crate::quest::Setting;

/// The effort of a whole sweep of no stated size: a few seconds.
const DEFAULT_EFFORT: u64 = 2_000_000_000;
/// How many points are sampled to learn what a game costs.
const SAMPLES: usize = 12;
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
    pub(super) bench: Workbench,
    pub(super) written: Scenario,
    pub(super) axes: Vec<SweepAxis>,
    pub(super) runs: Option<u64>,
}

/// The odds at every point of a [`Sweep`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepOdds {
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
    /// Its value in the quest as written.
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
}

impl Sweep {
    /// Loads the quest at every point, so that a bad one is refused before any game is played.
    pub fn new(bench: &Workbench, variations: &[Variation]) -> Result<Self, BalanceError> {
        let written = bench.scenario(&[])?;
        let ranges = ranges(bench, variations)?;
        let axis = |range| SweepAxis::new(range, written.quest().settings());
        let sweep = Self {
            bench: bench.clone(),
            axes: ranges.iter().map(axis).collect(),
            written,
            runs: None,
        };
        // The last point comes first, since a range that goes too far is best told by its end.
        let last = sweep.count() - 1;
        let points = [last].into_iter().chain(0..last);
        bench.check(sweep.count(), points.map(|index| sweep.settings(index)))?;
        Ok(sweep)
    }

    /// Plays this many games at each point, up to [`Workbench::MOST_RUNS`]. By default the whole
    /// sweep is a few seconds' worth, counted in turns and creatures.
    pub fn runs(self, runs: u64) -> Self {
        let runs = Some(runs);
        Self { runs, ..self }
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
        Task::new(&self.bench.progress, |progress, show| {
            let mut sweep = self.clone();
            sweep.bench.progress = progress;
            async move { sweep.work(|_| ControlFlow::Continue(()), show).await }
        })
    }

    async fn work(
        &self,
        mut watch: impl FnMut(&SweepPoint) -> ControlFlow<()>,
        show: impl Fn(SweepOdds),
    ) -> Result<SweepOdds, BalanceError> {
        let (bench, count) = (&self.bench, self.count());
        let with_baseline = count as u64 + 1;
        let samples: [_; SAMPLES] =
            std::array::from_fn(|i| self.settings(i * (count - 1) / (SAMPLES - 1)));
        let effort = DEFAULT_EFFORT / with_baseline;
        let runs = bench.runs(self.runs, effort, &samples).await?;
        bench.progress.expect(runs * with_baseline);
        let baseline = bench.play(&self.written, &[], bench.seed, 0..runs).await?;
        let mut swept = SweepOdds {
            axes: self.axes.clone(),
            runs,
            partial: true,
            baseline: baseline.odds,
            points: Vec::new(),
        };
        for index in 0..count {
            let settings = self.settings(index);
            let played = bench.play(&self.written, &settings, bench.seed, 0..runs);
            let played = on_pause(played, || show(swept.clone())).await?;
            if played.odds.runs == 0 {
                break;
            }
            let point = SweepPoint {
                settings,
                odds: played.odds,
                difference: played.wins.less(&baseline.wins),
            };
            let flow = watch(&point);
            swept.partial = index + 1 < count || point.odds.partial;
            swept.points.push(point);
            if flow.is_break() {
                break;
            }
        }
        Ok(swept)
    }

    pub(super) fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    pub(super) fn settings(&self, index: usize) -> Vec<Setting> {
        let mut stride = self.count();
        let setting = |SweepAxis { name, values, .. }: &SweepAxis| {
            stride /= values.len();
            Setting::new(name, &values[index / stride % values.len()])
        };
        self.axes.iter().map(setting).collect()
    }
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
