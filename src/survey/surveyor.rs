//! Plays the games of a survey, and decides when there have been enough.

use std::cell::RefCell;
use std::num::NonZero;
use std::ops::Range;

use super::Findings;
use super::counts::Counts;
use super::observer::SurveyObserver;
use crate::game::{Event, Fault, Listener, Runner, Scenario};
use crate::odds::batch::{Batch, Cost};
use crate::odds::counting::{self, Counting};
use crate::odds::job_pool::Failure;
use crate::odds::series::Series;
use crate::odds::task::finish;
use crate::odds::{Progress, Shard, ShardError, Task};
use crate::player::Player;
use crate::quest::model::Rules;

/// The effort after which a survey of no stated size stops: a second or two.
const DEFAULT_EFFORT: u64 = 100_000_000;
const DEFAULT_RUNS: std::ops::RangeInclusive<u64> = 10..=100_000;
/// The steps that watching a game takes, for each that playing it does.
const STEPS_TO_WATCH: u64 = 4;

/// When to stop.
#[derive(Clone, Copy, Debug)]
enum Goal {
    Exactly(u64),
    AtMost(u64),
}

/// Watches runs 0, 1, 2, ... of a seed, which are the games that a
/// [`Simulation`](crate::Simulation) plays. The result never depends on the threads.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Surveyor};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let survey = Surveyor::new(&Scenario::new(&quest), 1).runs(2000).run()?;
/// let timmy = survey.kind("timmy").unwrap();
/// assert_eq!(timmy.appeared, 2000);
/// assert!(timmy.causes.iter().any(|cause| cause.killer.as_deref() == Some("dragon")));
/// println!("Timmy's deaths on each square:\n{}", timmy.deaths.map(|n| format!("{n:4}")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Surveyor {
    series: Series,
    goal: Goal,
}

impl Surveyor {
    /// With the quest's default player, on every core, for a second or two's worth of games: a
    /// round number from 10 to 100,000. That worth is counted, not timed, so a seed has one answer.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            series: Series::new(scenario, seed),
            goal: Goal::AtMost(u64::MAX),
        }
    }

    /// Lets this player choose.
    pub fn player(mut self, player: Player) -> Self {
        self.series.player = player;
        self
    }

    /// Watches exactly this many games.
    pub fn runs(self, runs: u64) -> Self {
        let goal = Goal::Exactly(runs);
        Self { goal, ..self }
    }

    /// Watches the default number of games, or this many if that is fewer.
    pub fn at_most(self, runs: u64) -> Self {
        let goal = Goal::AtMost(runs);
        Self { goal, ..self }
    }

    /// Uses at most this many threads.
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.series.threads = threads;
        self
    }

    /// Reports to `progress`, and stops early if that is asked to.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.series.progress = progress.clone();
        self
    }

    /// Plays the games. If any has a fault, the error is that of the lowest run.
    pub fn run(&self) -> Result<Findings, Fault> {
        finish(counting::work(self, drop))
    }

    /// The same work, in slices. Its result so far is the partial findings of the first runs.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Surveyor};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let mut task = Surveyor::new(&scenario, 1).runs(u64::MAX).start();
    /// task.advance(1_000_000)?;
    /// assert!(task.result().is_some_and(|findings| findings.partial && findings.runs > 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Task<Findings, Fault> {
        Task::new(&self.series.progress, |progress, show| {
            let surveyor = self.clone().progress(&progress);
            async move { counting::work(&surveyor, show).await }
        })
    }

    /// Watches just these runs, for [`Surveyor::merge`]. A game's fault is no error here: the shard
    /// holds it, so that the merge can give that of the lowest run.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Surveyor};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// assert_eq!(Surveyor::new(&scenario, 1).shard(100..200)?.runs(), 100..200);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        counting::shard(self, runs)
    }

    /// The findings of the runs in `shards`, which may come in any order. They must be shards of
    /// this survey, with each run once from 0 up: exactly its [runs](Surveyor::runs), if those are set.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Surveyor};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let surveyor = Surveyor::new(&scenario, 1).runs(300);
    /// let shards = [surveyor.shard(100..300)?, surveyor.shard(0..100)?];
    /// assert_eq!(surveyor.merge(&shards)?, surveyor.run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&self, shards: &[Shard]) -> Result<Findings, ShardError> {
        counting::merge(self, shards)
    }
}

impl Counting for Surveyor {
    const NAME: &str = "survey";
    type Counts = Counts;
    type Output = Findings;

    fn series(&self) -> &Series {
        &self.series
    }

    fn exact_runs(&self) -> Option<u64> {
        match self.goal {
            Goal::Exactly(runs) => Some(runs),
            Goal::AtMost(_) => None,
        }
    }

    fn no_counts(_: &Rules) -> Counts {
        Counts::default()
    }

    fn play(batch: &Batch<'_>, counts: &mut Counts) -> Result<(), Failure> {
        let series = batch.series();
        let shares = batch.share(|| {
            let observer = RefCell::new(SurveyObserver::new(series.scenario.rules()));
            let mut listen = |event: Event<'_>| observer.borrow_mut().see(event);
            let mut runner = Runner::new(&series.scenario, series.seed, Listener(&mut listen));
            let mut share = Counts::default();
            let count = |runner: &mut Runner<'_, _>, _, ending| {
                observer.borrow_mut().end_game(ending, &mut share);
                series.progress.spend(STEPS_TO_WATCH * runner.effort());
                Ok(())
            };
            batch.play(&mut runner, |_, run| run, count)?;
            Ok(share)
        })?;
        for mut share in shares {
            counts.absorb(&mut share);
        }
        Ok(())
    }

    fn add_shard(&self, counts: &mut Counts, mut part: Counts, runs: &Range<u64>) -> Option<()> {
        let is_possible = counts.total() + part.total() <= u128::from(u64::MAX)
            && part.is_possible(self.series.scenario.rules(), runs.end - runs.start);
        is_possible.then(|| counts.absorb(&mut part))
    }

    fn output(&self, counts: &Counts, partial: bool) -> Findings {
        Findings::new(self.series.scenario.rules(), counts, partial)
    }

    fn next_stop(&self, _: &Counts, cost: Cost) -> Option<u64> {
        let (stop, expected) = match self.goal {
            Goal::Exactly(runs) => (runs, runs),
            Goal::AtMost(limit) => {
                let (least, most) = DEFAULT_RUNS.into_inner();
                let affordable = cost.games_worth(DEFAULT_EFFORT).clamp(least, most);
                let expected = round_down(affordable).min(limit);
                // The cost of a game is judged afresh each time that the runs grow tenfold.
                (expected.min(least.max(10 * cost.games)), expected)
            }
        };
        self.series.progress.expect(expected);
        (stop > cost.games).then_some(stop)
    }
}

/// To the nearest of 1, 2, 5, 10, 20, ...
fn round_down(runs: u64) -> u64 {
    let decade = 10_u64.pow(runs.ilog10());
    let mut round = [5, 2].into_iter().map(|times| times * decade);
    round.find(|&round| round <= runs).unwrap_or(decade)
}
