//! Measures the odds at every combination of some settings' values.

use std::ops::ControlFlow;

use super::error::{BalanceError, refuse};
use super::ladder::{Ladder, Spacing};
use super::{Variation, Workbench};
use crate::game::Scenario;
use crate::odds::{Difference, Odds};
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
    bench: Workbench,
    written: Scenario,
    axes: Vec<SweepAxis>,
    runs: Option<u64>,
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
        let ladders = ladders(bench, variations)?;
        let axis = |ladder| SweepAxis::new(ladder, written.quest().settings());
        let sweep = Self {
            bench: bench.clone(),
            axes: ladders.iter().map(axis).collect(),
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
        mut watch: impl FnMut(&SweepPoint) -> ControlFlow<()>,
    ) -> Result<SweepOdds, BalanceError> {
        let (bench, count) = (&self.bench, self.count());
        let with_baseline = count as u64 + 1;
        let samples = (0..SAMPLES).map(|i| self.settings(i * (count - 1) / (SAMPLES - 1)));
        let runs = bench.runs(self.runs, DEFAULT_EFFORT / with_baseline, samples)?;
        bench.progress.expect(runs * with_baseline);
        let (baseline, baseline_wins) = bench.play(&self.written, &[], bench.seed, runs)?;
        let mut points = Vec::new();
        for settings in (0..count).map(|index| self.settings(index)) {
            let (odds, wins) = bench.play(&self.written, &settings, bench.seed, runs)?;
            if odds.runs == 0 {
                break;
            }
            let point = SweepPoint {
                settings,
                odds,
                difference: wins.less(&baseline_wins),
            };
            let flow = watch(&point);
            points.push(point);
            if flow.is_break() {
                break;
            }
        }
        Ok(SweepOdds {
            axes: self.axes.clone(),
            runs,
            partial: points.len() < count || points.iter().any(|point| point.odds.partial),
            baseline,
            points,
        })
    }

    fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    fn settings(&self, index: usize) -> Vec<Setting> {
        let mut stride = self.count();
        let setting = |SweepAxis { name, values, .. }: &SweepAxis| {
            stride /= values.len();
            Setting::new(name, &values[index / stride % values.len()])
        };
        self.axes.iter().map(setting).collect()
    }
}

fn ladders(bench: &Workbench, variations: &[Variation]) -> Result<Vec<Ladder>, BalanceError> {
    let mut ladders: Vec<Ladder> = Vec::new();
    for variation in variations {
        let name = variation.name();
        if ladders.iter().any(|earlier| earlier.name() == name) {
            return refuse(format!("`{name}` is varied twice"));
        }
        ladders.push(Ladder::new(bench, variation, Spacing::Coarse)?);
    }
    let counts = ladders.iter().map(Ladder::count);
    if counts.clone().fold(1, u64::saturating_mul) > MOST_POINTS as u64 {
        return refuse(format!(
            "a sweep has at most {MOST_POINTS} points, but this has {}: take longer steps or shorter ranges",
            Vec::from_iter(counts.map(|count| count.to_string())).join(" x "),
        ));
    }
    Ok(ladders)
}

impl SweepAxis {
    fn new(ladder: &Ladder, as_written: &[Setting]) -> Self {
        let (name, rungs) = (ladder.name(), 0..ladder.count());
        let value = |rung| ladder.setting(rung).value().into();
        let written = as_written.iter().find(|setting| setting.name() == name);
        Self {
            name: name.into(),
            values: rungs.clone().map(value).collect(),
            numbers: rungs.map(|rung| ladder.number(rung)).collect(),
            written: written.map_or("", Setting::value).into(),
        }
    }
}
