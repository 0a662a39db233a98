//! Plays one series, and then others on the same runs, to compare each with it run for run.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::job_pool::Failure;
use super::paired::PairedSums;
use super::series::Series;
use super::sums::Unit;
use super::tally::Tally;
use super::{Differences, RunResult};
use crate::game::Scenario;
use crate::quest::{Objective, Quantity};

/// The most numbers that are remembered at once: 64 MiB of them.
const MOST_CELLS: u64 = if cfg!(test) { 1 << 10 } else { 1 << 23 };

/// A series that others are compared with.
///
/// It remembers its first runs, as many as fit. It plays any more again for each comparison, so its
/// memory does not grow with them.
pub(crate) struct Baseline {
    series: Series,
    runs: Range<u64>,
    first: Results,
    pub tally: Tally,
}

/// The tally of a series, and its differences from a baseline. Shards store it as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Paired {
    pub tally: Tally,
    /// One for each of the [`Shared`] objectives.
    differences: Vec<PairedSums>,
}

/// The objectives that a scenario shares with a baseline.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared(Vec<SharedObjective>);

#[derive(Clone, Debug)]
struct SharedObjective {
    name: String,
    ours: Quantity,
    theirs: Quantity,
    unit: Unit,
}

impl Baseline {
    /// It adds to the games that the progress has seen, but leaves it to the caller to say how many
    /// are expected. If the work is stopped, the tally has fewer runs.
    pub async fn play(series: Series, runs: Range<u64>) -> Result<Self, Failure> {
        let mut tally = Tally::new(series.scenario.rules());
        let first = Results::play(&series, runs.clone(), &mut tally).await?;
        let rest = first.runs.end..runs.end;
        play(&series, rest, &mut tally, || (), |(), _| {}, drop).await?;
        Ok(Self {
            series,
            runs,
            first,
            tally,
        })
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Plays the same runs of `series`, which has these objectives in common with it.
    pub async fn compare(&self, series: &Series, shared: &Shared) -> Result<Paired, Failure> {
        let mut paired = Paired::new(&series.scenario, shared);
        self.add(series, shared, &self.first, &mut paired).await?;
        let (again, mut left) = (self.series.uncounted(), self.first.runs.end..self.runs.end);
        while !left.is_empty() && !series.progress.is_stopped() {
            let mut spare = Tally::new(self.series.scenario.rules());
            let theirs = Results::play(&again, left.clone(), &mut spare).await?;
            self.add(series, shared, &theirs, &mut paired).await?;
            left.start = theirs.runs.end;
        }
        Ok(paired)
    }

    /// Adds to `paired` the runs that `theirs` covers.
    async fn add(
        &self,
        series: &Series,
        shared: &Shared,
        theirs: &Results,
        Paired { tally, differences }: &mut Paired,
    ) -> Result<(), Failure> {
        let (our_rules, their_rules) = (series.scenario.rules(), self.series.scenario.rules());
        let notebook = || (shared.no_sums(), RunResult::new(their_rules));
        let note = |(sums, other): &mut (Vec<PairedSums>, RunResult), result: &RunResult| {
            theirs.read(result.run, other);
            for (sums, each) in sums.iter_mut().zip(&shared.0) {
                let ours = result.value(our_rules, each.ours);
                let theirs = other.value(their_rules, each.theirs);
                sums.add(result.run, ours, theirs, each.unit);
            }
        };
        let gather = |(sums, _): (Vec<_>, _)| merge_sums(differences, &sums);
        play(series, theirs.runs.clone(), tally, notebook, note, gather).await
    }
}

/// The tally of some runs, for a series that is compared with no other.
pub(crate) async fn tally_of(series: &Series, runs: Range<u64>) -> Result<Tally, Failure> {
    let mut tally = Tally::new(series.scenario.rules());
    play(series, runs, &mut tally, || (), |(), _| {}, drop).await?;
    Ok(tally)
}

/// Adds `runs` to `tally` slice by slice, and gives each thread's notebook to `gather`.
async fn play<N: Send>(
    series: &Series,
    runs: Range<u64>,
    tally: &mut Tally,
    notebook: impl Fn() -> N + Sync,
    note: impl Fn(&mut N, &RunResult) + Sync,
    mut gather: impl FnMut(N),
) -> Result<(), Failure> {
    let batch = Batch::new(series, runs);
    while batch.has_games() {
        series.progress.pause().await;
        let (notebooks, played) = tally.play(&batch, &notebook, &note);
        played?;
        notebooks.into_iter().for_each(&mut gather);
    }
    Ok(())
}

fn merge_sums(all: &mut [PairedSums], part: &[PairedSums]) {
    (all.iter_mut().zip(part)).for_each(|(all, part)| all.merge(part));
}

/// The results of some runs, which any thread can write.
struct Results {
    runs: Range<u64>,
    /// The numbers of one run: its ending, turns, reward and measures.
    width: usize,
    cells: Vec<AtomicU64>,
}

impl Results {
    /// Plays as many of `runs` as fit, and adds them to `tally` too.
    async fn play(series: &Series, runs: Range<u64>, tally: &mut Tally) -> Result<Self, Failure> {
        let width = 3 + series.scenario.rules().measures.len();
        let count = (runs.end - runs.start).min(MOST_CELLS / width as u64);
        let results = Self {
            runs: runs.start..runs.start + count,
            width,
            cells: Vec::from_iter((0..count as usize * width).map(|_| AtomicU64::default())),
        };
        let note = |(): &mut (), result: &RunResult| results.write(result);
        play(series, results.runs.clone(), tally, || (), note, drop).await?;
        Ok(results)
    }

    fn row(&self, run: u64) -> &[AtomicU64] {
        &self.cells[(run - self.runs.start) as usize * self.width..][..self.width]
    }

    fn write(&self, result: &RunResult) {
        let fixed = [
            result.outcome as u64,
            result.turns.into(),
            result.reward.to_bits(),
        ];
        let values = fixed
            .into_iter()
            .chain(result.measures.iter().map(|&value| value as u64));
        (self.row(result.run).iter().zip(values)).for_each(|(cell, n)| cell.store(n, Relaxed));
    }

    fn read(&self, run: u64, into: &mut RunResult) {
        let row = self.row(run);
        let cell = |index: usize| row[index].load(Relaxed);
        (into.outcome, into.turns) = (cell(0) as usize, cell(1) as u32);
        into.reward = f64::from_bits(cell(2));
        (into.measures.iter_mut().zip(3..)).for_each(|(value, index)| *value = cell(index) as i32);
    }
}

impl Shared {
    /// Those with the same name, in the order of the baseline's.
    pub fn new(scenario: &Scenario, baseline: &Scenario) -> Self {
        let ours = foldhash::HashMap::from_iter(Quantity::all(scenario.rules()));
        let shared = Quantity::all(baseline.rules()).filter_map(|(name, theirs)| {
            let ours = *ours.get(&name)?;
            let unit = Unit::of(scenario, ours).max(Unit::of(baseline, theirs));
            Some(SharedObjective {
                name,
                ours,
                theirs,
                unit,
            })
        });
        Self(shared.collect())
    }

    fn no_sums(&self) -> Vec<PairedSums> {
        vec![PairedSums::default(); self.0.len()]
    }
}

impl Paired {
    pub fn new(scenario: &Scenario, shared: &Shared) -> Self {
        Self {
            tally: Tally::new(scenario.rules()),
            differences: shared.no_sums(),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        merge_sums(&mut self.differences, &other.differences);
    }

    /// Whether it could be that of these `runs`, of which there is at least one.
    pub fn is_possible(&self, scenario: &Scenario, shared: &Shared, runs: &Range<u64>) -> bool {
        let mut sums = self.differences.iter().zip(&shared.0);
        self.tally.is_possible(scenario, runs)
            && self.differences.len() == shared.0.len()
            && sums.all(|(sums, each)| sums.is_possible(runs, each.unit))
    }

    /// With intervals that are `widening` times as wide as those of 95%.
    pub fn differences(&self, shared: &Shared, widening: f64) -> Differences {
        let named = self.differences.iter().zip(&shared.0).map(|(sums, each)| {
            let difference = sums.difference(self.tally.runs, each.unit, widening);
            (each.name.clone(), difference)
        });
        Differences(named.collect())
    }

    /// The first run in which the series betters `objective`.
    pub fn first_better(&self, shared: &Shared, objective: &Objective) -> Option<u64> {
        let mut all = self.differences.iter().zip(&shared.0);
        let (sums, _) = all.find(|(_, each)| each.name == objective.name())?;
        match objective.is_minimised() {
            true => sums.lost.1,
            false => sums.gained.1,
        }
    }
}

impl From<Tally> for Paired {
    /// For the baseline itself, which shares nothing.
    fn from(tally: Tally) -> Self {
        let differences = Vec::new();
        Self { tally, differences }
    }
}
