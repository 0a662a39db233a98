//! Finds the value of a setting that gives wanted odds.

use super::error::{BalanceError, refuse};
use super::search::Search;
use super::value_range::{Spacing, ValueRange};
use super::workbench::Variant;
use super::{Reach, Trend, Trial, Variation, Workbench, sizing};
use crate::game::Scenario;
use crate::odds::baseline::tally_of;
use crate::odds::sums::Unit;
use crate::odds::task::{finish, on_pause};
use crate::odds::{Basis, Odds, Task};
use crate::quest::{OUT_OF_TURNS, Objective};

/// The effort of measuring one value in full, in a tuning of no stated size: a second or two.
const DEFAULT_EFFORT: u64 = 1_000_000_000;

/// Finds the value of one setting with which the workbench's objective is nearest a target.
///
/// ```
/// use gridquest::{QuestFile, Reach, Trend, Tuning, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
/// let tuning = Tuning::new(&bench, &"spawn_chance=0..1".parse()?, 0.5)?;
/// let tuned = tuning.runs(10_000).run()?;
/// assert_eq!((tuned.reach, tuned.trend), (Some(Reach::Met), Some(Trend::Falling)));
/// assert!((tuned.nearest.chance.share - 0.5).abs() < 0.03);
/// println!("--set {}", tuned.nearest.setting);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    bench: Workbench,
    written: Scenario,
    variation: String,
    range: ValueRange,
    target: f64,
    runs: Option<u64>,
}

/// What a [`Tuning`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuned {
    /// The value that came nearest the target. Its odds are those of runs 0, 1, 2, ... of the
    /// workbench's seed, which the search never saw. In a partial result they are the search's own.
    pub nearest: Trial,
    /// Whether the target can be met. It is not known if the search was stopped.
    pub reach: Option<Reach>,
    /// How the objective moves. It is not known if the search was stopped in its first pass.
    pub trend: Option<Trend>,
    /// Every value that the search tried, in order of value.
    pub trials: Vec<Trial>,
    /// The games played in all.
    pub games: u64,
    /// Whether the work was stopped before it was done.
    pub partial: bool,
    /// What was tuned.
    pub objective: Objective,
    /// That of the quest as written.
    pub(crate) basis: Basis,
    /// What was asked: the variation as it displays, and the figure wanted.
    pub(crate) variation: String,
    pub(crate) target: f64,
}

impl Tuning {
    /// Aims for a mean of `target`, which for a chance is from 0 to 1. It loads the quest across the
    /// range, so that a bad one is refused before any game is played.
    pub fn new(
        bench: &Workbench,
        variation: &Variation,
        target: f64,
    ) -> Result<Self, BalanceError> {
        let written = bench.written()?;
        check_target(target, &bench.aim(), &written)?;
        let range = ValueRange::new(bench, variation, Spacing::Fine)?.sorted();
        // The second value shows a fractional step in a setting that must be whole.
        let second = 1.min(range.count() - 1);
        let indices = Vec::from_iter(range.first_pass().into_iter().rev().chain([second]));
        let points = indices.iter().map(|&index| vec![range.setting(index)]);
        bench.check(indices.len(), points)?;
        Ok(Self {
            bench: bench.clone(),
            written,
            variation: variation.to_string(),
            range,
            target,
            runs: None,
        })
    }

    /// Tunes the chance of the ending with this name, in place of any other objective.
    pub fn ending(self, name: &str) -> Result<Self, BalanceError> {
        let endings = self.written.rules().endings.iter();
        let endings = endings.map(|ending| &*ending.name);
        let names = Vec::from_iter(endings.chain([OUT_OF_TURNS]));
        if !names.contains(&name) {
            let names = names.join(", ");
            return refuse(format!(
                "the quest has no ending `{name}`; the choices are: {names}"
            ));
        }
        let objective = Objective::new(&format!("outcomes.{name}"));
        check_target(self.target, &objective, &self.written)?;
        let bench = self.bench.objective(objective);
        Ok(Self { bench, ..self })
    }

    /// Plays this many games, up to [`Workbench::MOST_RUNS`], for the reported odds and with each
    /// value that comes close. The default is a second or two's worth, counted and not timed.
    pub fn runs(self, runs: u64) -> Self {
        let runs = Some(runs);
        Self { runs, ..self }
    }

    /// Searches, and then measures the nearest value afresh.
    pub fn run(&self) -> Result<Tuned, BalanceError> {
        finish(self.work(drop))
    }

    /// The same work, in slices. Its result so far is the nearest value yet, once one has been tried.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Tuning, Workbench};
    /// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
    /// let mut task = Tuning::new(&bench, &"spawn_chance=0..1".parse()?, 0.5)?.runs(10_000).start();
    /// while task.result().is_none() {
    ///     task.advance(1_000_000)?;
    /// }
    /// assert!(task.result().unwrap().partial);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Task<Tuned, BalanceError> {
        Task::new(&self.bench.progress, |progress, show| {
            let mut tuning = self.clone();
            tuning.bench.progress = progress;
            async move { tuning.work(show).await }
        })
    }

    async fn work(&self, show: impl Fn(Tuned)) -> Result<Tuned, BalanceError> {
        let (bench, progress) = (&self.bench, &self.bench.progress);
        let first_pass = self.range.first_pass().into_iter();
        let samples = Vec::from_iter(first_pass.map(|index| Variant {
            bench: bench.clone().into(),
            varied: vec![self.range.setting(index)],
        }));
        let full_runs = sizing::runs(self.runs, DEFAULT_EFFORT, &samples).await?;
        let mut search = Search::new(&self.range, self.target, full_runs);
        let show_so_far = |search: &Search<'_>| {
            if search.trials().next().is_some() {
                show(self.so_far(search));
            }
        };
        while let Some((index, runs)) = search.next_trial() {
            progress.expect(progress.done() + search.games_to_come(runs));
            // Another seed, so that the luck that chose a value has no part in its reported odds.
            let trial = self.trial(index, !bench.seed, runs);
            let trial = on_pause(trial, || show_so_far(&search)).await?;
            let is_stopped = trial.odds.partial;
            search.add(index, trial);
            if is_stopped {
                break;
            }
        }
        progress.expect(progress.done() + full_runs);
        let fresh = self.trial(search.choice().index, bench.seed, full_runs);
        let fresh = on_pause(fresh, || show_so_far(&search)).await?;
        let mut tuned = self.so_far(&search);
        tuned.games += fresh.odds.runs;
        if !fresh.odds.partial {
            (tuned.nearest, tuned.partial) = (fresh, false);
        }
        Ok(tuned)
    }

    /// What `search` has found, without fresh runs. It must have made a trial.
    fn so_far(&self, search: &Search<'_>) -> Tuned {
        Tuned {
            nearest: search.choice().trial.clone(),
            reach: search.reach(),
            trend: search.trend(),
            trials: search.trials().cloned().collect(),
            games: search.games(),
            partial: true,
            basis: self.bench.basis(&self.written),
            variation: self.variation.clone(),
            target: self.target,
            objective: self.bench.aim(),
        }
    }

    async fn trial(&self, index: u64, seed: u64, runs: u64) -> Result<Trial, BalanceError> {
        let setting = self.range.setting(index);
        let varied = std::slice::from_ref(&setting);
        // After a stop no game is played, so loading would only keep the caller waiting.
        let loaded = self.bench.progress.is_stopped().then_some(&self.written);
        let series = self.bench.prepare(loaded, varied, seed).await?;
        let tally = tally_of(&series, 0..runs).await;
        let tally = tally.map_err(|failure| BalanceError::fault(varied, failure.error))?;
        let odds = Odds::new(&series, &tally, tally.runs < runs);
        Ok(Trial::new(setting, odds, &self.bench.aim()))
    }
}

fn check_target(
    target: f64,
    objective: &Objective,
    written: &Scenario,
) -> Result<(), BalanceError> {
    let quantity = objective.quantity(written.rules());
    match quantity.is_ok_and(|quantity| Unit::of(written, quantity) == Unit::Share) {
        true if !(0.0..=1.0).contains(&target) => refuse(format!(
            "the target for `{objective}` is a chance from 0 to 1, such as 0.5 or 50%, not {target}"
        )),
        _ if !target.is_finite() => refuse(format!("a target is a number, not {target}")),
        _ => Ok(()),
    }
}
