//! The one loop over runs, which simulations, surveys and the planner share.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::job_pool::{Failure, JobPool};
use super::series::Series;
use crate::game::{Fault, Observer, Runner};
use crate::player::Pilot;

/// The effort that a thread takes on at once: a millisecond or so.
const CLAIM_EFFORT: u64 = 250_000;

/// How many games have reached an ending, and their effort, which is the same on any machine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub games: u64,
    pub effort: u64,
}

impl Cost {
    /// About how many games like these take this much effort, or 0 if there have been none.
    pub fn games_worth(self, effort: u64) -> u64 {
        let each = self.effort.checked_div(self.games);
        each.map_or(0, |each| effort / each.max(1))
    }
}

/// Numbered games of a series, which are played in order: at the end of a slice, those that have
/// been played are the first so many.
pub(crate) struct Batch<'a> {
    series: &'a Series,
    games: JobPool<'a>,
    group: u64,
    cost: Mutex<Cost>,
    /// These are kept from one slice to the next, since a large map takes time to set up.
    spares: Mutex<Vec<Runner<'a, ()>>>,
}

impl<'a> Batch<'a> {
    pub fn new(series: &'a Series, games: Range<u64>) -> Self {
        Self {
            series,
            games: JobPool::new(games, &series.progress),
            group: 1,
            cost: Mutex::default(),
            spares: Mutex::default(),
        }
    }

    /// Has `play` do all of `runs` in one slice. `None` if a stop may have left some unplayed.
    pub fn whole(
        series: &'a Series,
        runs: Range<u64>,
        play: impl FnOnce(&Self) -> Result<(), Failure>,
    ) -> Option<Result<(), Failure>> {
        let progress = &series.progress;
        progress.expect(progress.done().saturating_add(runs.end - runs.start));
        let played = (!series.is_stuck()).then(|| play(&Self::new(series, runs)));
        played.filter(|_| !progress.is_stopped())
    }

    /// Has one thread play each group of so many games, without a pause.
    pub fn in_groups_of(self, group: u64) -> Self {
        Self { group, ..self }
    }

    pub fn extend_to(&mut self, end: u64) {
        self.games.extend_to(end);
    }

    pub fn series(&self) -> &'a Series {
        self.series
    }

    /// Whether any game is left that can be played, and the work has not been stopped.
    pub fn has_games(&self) -> bool {
        !self.series.is_stuck() && self.games.has_jobs()
    }

    pub fn cost(&self) -> Cost {
        *lock(&self.cost)
    }

    /// Does one slice. Each thread calls `work`, which is to call [`Batch::play`].
    pub fn share<T: Send>(
        &self,
        work: impl Fn() -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let (series, job) = (self.series, self.games.left().start);
        let checked = series.player.check(&series.scenario, 0, series.seed, job);
        checked.map_err(|error| Failure { job, error })?;
        self.games.share(series.threads, work)
    }

    /// The same, and lends each thread a runner with no observer.
    pub fn share_runners<T: Send>(
        &self,
        work: impl Fn(&mut Runner<'a, ()>) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let series = self.series;
        self.share(|| {
            let spare = lock(&self.spares).pop();
            // Memory that is made on its own thread lies apart from the others'.
            let mut runner = spare.unwrap_or_else(|| {
                Runner::new(&series.scenario, series.seed, ())
                    .starting_from(series.start.as_deref())
            });
            let made = work(&mut runner);
            lock(&self.spares).push(runner);
            made
        })
    }

    /// Plays games until none is left, the slice is over, or the work is stopped. `prepare` gives
    /// the run of a game's number, and `count` is told that number and the index of the ending.
    #[inline]
    pub fn play<'r, O: Observer>(
        &self,
        runner: &mut Runner<'r, O>,
        mut prepare: impl FnMut(&mut Runner<'r, O>, u64) -> u64,
        mut count: impl FnMut(&mut Runner<'r, O>, u64, usize) -> Result<(), Fault>,
    ) -> Result<(), Failure> {
        let progress = &self.series.progress;
        let (mut pilot, mut cost) = (Pilot::new(&self.series.player), Cost::default());
        loop {
            let (before, effort) = (cost, CLAIM_EFFORT.min(progress.steps_left()));
            let groups = (cost.games_worth(effort) / self.group).max(1);
            let goes_on = self.games.take(groups * self.group, |game| {
                let run = prepare(runner, game);
                let Some(ending) = runner.play(run, &mut pilot, progress.stop_flag())? else {
                    return Ok(());
                };
                cost.games += 1;
                cost.effort += runner.effort();
                count(runner, game, ending)
            })?;
            progress.add(cost.games - before.games);
            progress.spend(cost.effort - before.effort);
            if !goes_on {
                break;
            }
        }
        let mut total = lock(&self.cost);
        total.games += cost.games;
        total.effort += cost.effort;
        Ok(())
    }
}

/// A thread's panic is passed on by its pool, so what it leaves behind is never used.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
