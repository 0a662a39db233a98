//! Plays a baseline and some variants of it on the same runs. Sweeps, comparisons and sensitivities
//! differ only in which variants they have, and in what they make of the figures.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::workbench::Variant;
use super::{BalanceError, Workbench, sizing};
use crate::game::{Fault, Scenario};
use crate::odds::baseline::{Baseline, Paired, Shared};
use crate::odds::series::Series;
use crate::odds::task::on_pause;
use crate::odds::{Differences, Odds, Progress};
use crate::quest::Setting;

/// Up to this many variants are sampled to learn what a game costs.
const SAMPLES: usize = 12;
/// The runs of the first round and of the longest. Each other has as many as all before it.
const ROUNDS: [u64; 2] = [200, 400_000];
/// So many stay loaded, and solved, from one round to the next.
const MOST_KEPT: usize = 8;

/// What the variants are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// Each is finished before the next begins.
    Sweep,
    /// All go on together, in rounds.
    Comparison,
    /// The same, and one that has a fault drops out.
    Sensitivity,
}

/// A baseline and its variants.
#[derive(Clone, Debug)]
pub(super) struct Variants {
    pub purpose: Purpose,
    /// The baseline's. Its seed, threads and progress serve all.
    pub bench: Workbench,
    pub written: Scenario,
    pub others: Vec<Variant>,
    pub runs: Option<u64>,
}

/// The figures of one variant.
#[derive(Clone)]
pub(super) struct Measured {
    pub odds: Odds,
    pub paired: Paired,
    pub shared: Shared,
}

/// The figures of all that have been played.
#[derive(Clone)]
pub(super) struct Results {
    /// The games that each was to have.
    pub runs: u64,
    pub partial: bool,
    pub baseline: Measured,
    /// After a stop the last may be missing.
    pub others: Vec<Result<Measured, Fault>>,
}

impl Variants {
    /// With `bench` at each of these choices of settings.
    pub fn of_settings(
        purpose: Purpose,
        bench: &Workbench,
        written: Scenario,
        choices: impl Iterator<Item = Vec<Setting>>,
    ) -> Self {
        let shared = Arc::new(bench.clone());
        let variant = |varied| Variant {
            bench: Arc::clone(&shared),
            varied,
        };
        Self {
            purpose,
            bench: bench.clone(),
            written,
            others: choices.map(variant).collect(),
            runs: None,
        }
    }

    /// The variant at this place, where 0 is the baseline.
    pub fn variant(&self, place: usize) -> Variant {
        let other = place.checked_sub(1).map(|index| &self.others[index]);
        let bench = other.map_or(&self.bench, |other| &other.bench);
        Variant {
            bench: bench.run_like(&self.bench).into(),
            varied: other.map_or(Vec::new(), |other| other.varied.clone()),
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.bench.progress
    }

    /// Plays the games, by default with so much `effort` in all. It shows each variant to `watch` as
    /// it is played, which can end the work, and all that it has to `show` whenever a slice ends.
    pub async fn work(
        &self,
        effort: u64,
        mut watch: impl FnMut(usize, &Measured) -> ControlFlow<()>,
        show: impl Fn(Results),
    ) -> Result<Results, BalanceError> {
        let count = self.others.len() as u64 + 1;
        let runs = sizing::runs(self.runs, effort / count, &self.samples()).await?;
        self.progress().expect(runs * count);
        let (mut done, mut kept) = (None::<Results>, Vec::new());
        loop {
            let start = done.as_ref().map_or(0, |done| done.baseline.odds.runs);
            let end = match self.has_rounds() {
                true => runs.min(start + start.clamp(ROUNDS[0], ROUNDS[1])),
                false => runs,
            };
            let so_far = |round: Option<&Results>| {
                let whole = done.clone().map(Results::cut_short);
                whole.or_else(|| round.cloned())
            };
            let paused = |round: Option<&Results>| so_far(round).into_iter().for_each(&show);
            let round = self.round(start..end, done.as_ref(), &mut kept, &mut watch, paused);
            let round = round.await?;
            if round.partial {
                return Ok(so_far(None).unwrap_or(round));
            } else if end == runs {
                return Ok(round);
            }
            done = Some(round);
        }
    }

    /// Solving for the best player takes too long to do again in each round.
    fn has_rounds(&self) -> bool {
        self.purpose != Purpose::Sweep && (self.others.len() < MOST_KEPT || !self.bench.solves())
    }

    fn samples(&self) -> Vec<Variant> {
        let last = self.others.len();
        let places = match self.purpose {
            Purpose::Sweep => {
                Vec::from_iter((0..SAMPLES).map(|i| 1 + i * (last - 1) / (SAMPLES - 1)))
            }
            Purpose::Comparison => Vec::from_iter(0..=last),
            Purpose::Sensitivity => Vec::from_iter((0..=last).step_by(last / SAMPLES + 1)),
        };
        places.into_iter().map(|at| self.variant(at)).collect()
    }

    /// Plays these `runs` of each in turn, on top of the `earlier` ones.
    async fn round(
        &self,
        runs: Range<u64>,
        earlier: Option<&Results>,
        kept: &mut Vec<Series>,
        watch: &mut impl FnMut(usize, &Measured) -> ControlFlow<()>,
        paused: impl Fn(Option<&Results>),
    ) -> Result<Results, BalanceError> {
        let baseline = on_pause(self.baseline(runs.clone(), kept), || paused(None)).await?;
        let (series, tally) = (baseline.series(), baseline.tally.clone().into());
        let before = earlier.map(|earlier| &earlier.baseline);
        let mut results = Results {
            runs: runs.end,
            partial: true,
            baseline: Measured::new(series, tally, Shared::default(), before, runs.end),
            others: Vec::new(),
        };
        for index in 0..self.others.len() {
            let before = earlier.map(|earlier| earlier.others[index].as_ref());
            let played = match before.transpose() {
                Ok(before) => {
                    let played = self.compare(&baseline, index + 1, kept);
                    let played = on_pause(played, || paused(Some(&results))).await?;
                    played.map(|(series, paired, shared)| {
                        Measured::new(&series, paired, shared, before, runs.end)
                    })
                }
                Err(fault) => Err(fault.clone()),
            };
            let (is_cut, mut flow) = (self.progress().is_stopped(), ControlFlow::Continue(()));
            let is_whole = match &played {
                Ok(measured) if measured.odds.runs == 0 => return Ok(results),
                Ok(measured) => {
                    flow = watch(index, measured);
                    !measured.odds.partial
                }
                // After a stop, a lower run with a fault may have gone unplayed.
                Err(_) => !is_cut,
            };
            results.others.push(played);
            if !is_whole || (flow.is_break() && index + 1 < self.others.len()) {
                return Ok(results);
            }
        }
        results.partial = results.baseline.odds.partial;
        Ok(results)
    }

    pub async fn baseline(
        &self,
        runs: Range<u64>,
        kept: &mut Vec<Series>,
    ) -> Result<Baseline, BalanceError> {
        let played = Baseline::play(self.series(0, kept).await?, runs).await;
        played.map_err(|failure| BalanceError::fault(&[], failure.error))
    }

    /// Plays the variant at `place` against `baseline`. The inner error is a fault that only makes
    /// it drop out.
    pub async fn compare(
        &self,
        baseline: &Baseline,
        place: usize,
        kept: &mut Vec<Series>,
    ) -> Result<Result<(Series, Paired, Shared), Fault>, BalanceError> {
        let blame = |error| self.blame(place, error);
        let series = self.series(place, kept).await.map_err(blame)?;
        let shared = Shared::new(&series.scenario, &self.written);
        match baseline.compare(&series, &shared).await {
            Ok(paired) => Ok(Ok((series, paired, shared))),
            Err(failure) if self.purpose == Purpose::Sensitivity => Ok(Err(failure.error)),
            Err(failure) => {
                let varied = &self.others[place - 1].varied;
                Err(blame(BalanceError::fault(varied, failure.error)))
            }
        }
    }

    fn blame(&self, place: usize, error: BalanceError) -> BalanceError {
        match self.purpose {
            Purpose::Comparison => error.in_variant(place),
            _ => error,
        }
    }

    async fn series(&self, place: usize, kept: &mut Vec<Series>) -> Result<Series, BalanceError> {
        if let Some(series) = kept.get(place) {
            return Ok(series.clone());
        }
        let Variant { bench, varied } = self.variant(place);
        let loaded = (place == 0 || self.progress().is_stopped()).then_some(&self.written);
        let series = bench.prepare(loaded, &varied, bench.seed).await?;
        if self.has_rounds() && place == kept.len() && place < MOST_KEPT {
            kept.push(series.clone());
        }
        Ok(series)
    }
}

impl Measured {
    /// With the runs that came `before`. It is partial if that makes fewer than are `wanted`.
    pub fn new(
        series: &Series,
        mut paired: Paired,
        shared: Shared,
        before: Option<&Self>,
        wanted: u64,
    ) -> Self {
        // After a stop, a variant is not loaded, and so has counts of another shape.
        if let Some(before) = before.filter(|_| paired.tally.runs > 0) {
            paired.merge(&before.paired);
        }
        Self {
            odds: Odds::new(series, &paired.tally, paired.tally.runs < wanted),
            paired,
            shared,
        }
    }

    pub fn differences(&self) -> Differences {
        self.paired.differences(&self.shared, 1.0)
    }
}

impl Results {
    /// Marks all as having fewer runs than were wanted.
    fn cut_short(mut self) -> Self {
        let all = self.others.iter_mut().flatten().chain([&mut self.baseline]);
        all.for_each(|measured| measured.odds.partial = true);
        self.partial = true;
        self
    }
}
