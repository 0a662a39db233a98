//! Plays many games, and decides when there have been enough.

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::batch::{Batch, Cost};
use super::counting::{self, Counting};
use super::job_pool::Failure;
use super::series::Series;
use super::tally::Tally;
use super::task::finish;
use super::{Odds, Progress, RunResult, Shard, ShardError, Task};
use crate::game::{Fault, Game, Scenario};
use crate::player::Player;
use crate::quest::model::Rules;

/// The effort after which a simulation of no stated size stops: about a second.
const DEFAULT_EFFORT: u64 = 600_000_000;
const DEFAULT_RUNS: std::ops::RangeInclusive<u64> = 10..=1_000_000;
/// The effort between the times that a watcher is shown the runs: a few hundredths of a second.
const WATCHED_EFFORT: u64 = 10_000_000;

/// When to stop.
#[derive(Clone, Copy, Debug)]
enum Goal {
    AboutASecond,
    Runs(u64),
    Margin(f64),
}

/// Plays runs 0, 1, 2, ... of a seed, and tallies them. The result never depends on the threads.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Simulation};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let odds = Simulation::new(&Scenario::new(&quest), 1).runs(10_000).run()?;
/// assert!(0.55 < odds.win.low && odds.win.high < 0.60);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    series: Series,
    goal: Goal,
}

impl Simulation {
    /// The most games that should be asked for.
    pub const MOST_RUNS: u64 = 1_000_000_000_000;
    /// Any tighter margin could take more than [`Self::MOST_RUNS`].
    pub const TIGHTEST_MARGIN: f64 = 0.000_001;

    /// With the quest's default player, on every core, for about a second's worth of games.
    /// That worth is counted in turns and creatures, not timed, so a seed has one answer.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            series: Series::new(scenario, seed),
            goal: Goal::AboutASecond,
        }
    }

    /// Like [`Simulation::new`], but every run goes on from where `game` stands.
    ///
    /// The runs have the luck of those that follow the game's own, so they tell nothing of what is
    /// in store for it. If it has no turn limit, they get [`Scenario::DEFAULT_MAX_TURNS`] more turns.
    ///
    /// ```
    /// use gridquest::{Game, Player, QuestFile, Scenario, Simulation};
    ///
    /// let quest = QuestFile::bundled("frozen-lake")?.load()?;
    /// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
    /// Player::Script.finish(&mut game, &mut ())?;
    /// let odds = Simulation::from_game(&game).runs(10).run()?;
    /// assert_eq!(odds.outcome(game.ending().unwrap().name).unwrap().estimate.count, 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_game(game: &Game) -> Self {
        let further = game.turn().saturating_add(Scenario::DEFAULT_MAX_TURNS);
        let limit = game.scenario().max_turns().or(Some(further));
        let scenario = game.scenario().clone().with_max_turns(limit);
        let mut simulation = Self::new(&scenario, game.seed());
        simulation.series.start = Some(Box::new(game.clone()));
        simulation
    }

    /// Lets this player choose.
    pub fn player(mut self, player: Player) -> Self {
        self.series.player = player;
        self
    }

    /// Plays exactly this many games.
    pub fn runs(self, runs: u64) -> Self {
        let goal = Goal::Runs(runs);
        Self { goal, ..self }
    }

    /// Plays until the chance of a win, and of each ending, has a [margin](crate::Estimate::margin)
    /// of at most this. That is checked at fixed numbers of runs: 100, 200, ... 1000, 1100, ...
    /// 10,000, 11,000, and so on. With a margin of 0 it plays until it is stopped.
    pub fn precision(self, margin: f64) -> Self {
        let goal = Goal::Margin(margin);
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
    pub fn run(&self) -> Result<Odds, Fault> {
        finish(counting::work(self, drop))
    }

    /// Plays the games, and shows them to `watch` in order, a few at a time. That can end the work.
    /// It is shown every run before a fault.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Simulation};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let mut longest = 0;
    /// let odds = Simulation::new(&scenario, 1).runs(100).run_with(|runs| {
    ///     longest = runs.iter().map(|run| run.turns).fold(longest, u32::max);
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(longest, odds.turns.max as u32);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_with(
        &self,
        mut watch: impl FnMut(&[RunResult]) -> ControlFlow<()>,
    ) -> Result<Odds, Fault> {
        let steps_left = Arc::new(AtomicU64::new(WATCHED_EFFORT));
        let sliced = (self.clone()).progress(&self.series.progress.in_slices(&steps_left));
        let slice = |batch: &Batch<'_>, tally: &mut Tally| {
            let keep = |kept: &mut Vec<RunResult>, result: &RunResult| kept.push(result.clone());
            let (kept, played) = tally.play(batch, Vec::new, keep);
            steps_left.store(WATCHED_EFFORT, Relaxed);
            let end = played.as_ref().err().map_or(u64::MAX, |fault| fault.job);
            let mut results = Vec::from_iter(kept.into_iter().flatten().filter(|r| r.run < end));
            results.sort_by_key(|result| result.run);
            let flow = watch(&results);
            played.map(|()| flow)
        };
        finish(counting::work_by(&sliced, slice, drop))
    }

    /// The same work, in slices. Its result so far is the partial odds of the first runs.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Simulation};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let mut task = Simulation::new(&scenario, 1).runs(u64::MAX).start();
    /// task.advance(1_000_000)?;
    /// assert!(task.result().is_some_and(|odds| odds.partial && odds.runs > 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Task<Odds, Fault> {
        Task::new(&self.series.progress, |progress, show| {
            let simulation = self.clone().progress(&progress);
            async move { counting::work(&simulation, show).await }
        })
    }

    /// Plays just these runs, for [`Simulation::merge`]. A game's fault is no error here: the shard
    /// holds it, so that the merge can give that of the lowest run.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Simulation};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let shard = Simulation::new(&scenario, 1).shard(5000..6000)?;
    /// assert!(serde_json::to_string(&shard)?.len() < 3000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        counting::shard(self, runs)
    }

    /// The odds of the runs in `shards`, which may come in any order. They must be shards of this
    /// simulation, with each run once from 0 up: exactly its [runs](Simulation::runs), if those are set.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Simulation};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let simulation = Simulation::new(&scenario, 1);
    /// let shards = [simulation.shard(100..300)?, simulation.shard(0..100)?];
    /// assert_eq!(simulation.merge(&shards)?, simulation.runs(300).run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&self, shards: &[Shard]) -> Result<Odds, ShardError> {
        counting::merge(self, shards)
    }
}

impl Counting for Simulation {
    const NAME: &str = "simulation";
    type Counts = Tally;
    type Output = Odds;

    fn series(&self) -> &Series {
        &self.series
    }

    fn exact_runs(&self) -> Option<u64> {
        match self.goal {
            Goal::Runs(runs) => Some(runs),
            _ => None,
        }
    }

    fn no_counts(rules: &Rules) -> Tally {
        Tally::new(rules)
    }

    fn play(batch: &Batch<'_>, tally: &mut Tally) -> Result<(), Failure> {
        tally.play(batch, || (), |(), _| {}).1
    }

    fn add_shard(&self, tally: &mut Tally, part: Tally, runs: &Range<u64>) -> Option<()> {
        (part.is_possible(&self.series.scenario, runs)).then(|| tally.merge(&part))
    }

    fn output(&self, tally: &Tally, partial: bool) -> Odds {
        Odds::new(&self.series, tally, partial)
    }

    fn next_stop(&self, tally: &Tally, cost: Cost) -> Option<u64> {
        let runs = tally.runs;
        let decade = 10_u64.pow(runs.max(1).ilog10());
        let (stop, expected) = match self.goal {
            Goal::Runs(wanted) => (Some(wanted).filter(|_| runs < wanted), wanted),
            Goal::AboutASecond => {
                let (least, most) = DEFAULT_RUNS.into_inner();
                let affordable = cost.games_worth(DEFAULT_EFFORT);
                let round = [1, 2, 5, 10].map(|times| times * decade);
                let next = round.into_iter().find(|&next| next > runs)?.max(least);
                let expected = affordable.min(most);
                (
                    Some(next).filter(|&next| next <= expected || runs == 0),
                    expected,
                )
            }
            Goal::Margin(margin) => {
                let estimates = tally.estimates(self.series.scenario.rules());
                let is_loose = runs == 0 || estimates.clone().any(|e| e.margin() > margin);
                let needed = estimates.map(|e| e.runs_for(margin) as u64).max();
                let next = runs.saturating_add((decade / 10).max(100));
                (is_loose.then_some(next), needed.unwrap_or(0).max(next))
            }
        };
        self.series.progress.expect(expected);
        stop
    }
}
