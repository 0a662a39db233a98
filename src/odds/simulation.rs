//! Plays many games on many threads, and decides when there have been enough.

use std::num::NonZero;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::tally::Tally;
use super::{Odds, Progress};
use crate::game::{Fault, Runner, Scenario};
use crate::player::{Pilot, Player};

/// The effort after which a simulation of no stated size stops: about a second.
const DEFAULT_EFFORT: u64 = 500_000_000;
const DEFAULT_RUNS: std::ops::RangeInclusive<u64> = 10..=1_000_000;
/// The effort that a thread takes on at once: a millisecond or so.
const CLAIM_EFFORT: u64 = 250_000;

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
    scenario: Scenario,
    seed: u64,
    player: Player,
    goal: Goal,
    threads: NonZero<usize>,
    progress: Progress,
}

impl Simulation {
    /// With the quest's default player, on every core, for about a second's worth of games.
    /// That worth is counted in turns and creatures, not timed, so a seed has one answer.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            player: Player::default_for(scenario.quest()),
            goal: Goal::AboutASecond,
            threads: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            progress: Progress::default(),
        }
    }

    /// Lets this player choose.
    pub fn player(self, player: Player) -> Self {
        Self { player, ..self }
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
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops early if that is asked to.
    pub fn progress(self, progress: &Progress) -> Self {
        let progress = progress.clone();
        Self { progress, ..self }
    }

    /// Plays the games. If any has a fault, the error is that of the lowest run.
    pub fn run(&self) -> Result<Odds, Fault> {
        let rules = self.scenario.rules();
        let mut workers = Vec::new();
        let mut tally = Tally::new(rules);
        while let Some(end) = self.next_stop(&tally) {
            if self.progress.is_stopped() {
                return Ok(Odds::new(rules, &tally, true));
            }
            let batch = Batch {
                next: tally.runs.into(),
                end: end.into(),
            };
            let threads = (end - tally.runs).min(self.threads.get() as u64) as usize;
            workers.resize_with(threads.max(workers.len()), || Worker::new(self));
            batch.share_among(&mut workers)?;
            tally = Tally::new(rules);
            workers.iter().for_each(|worker| tally.merge(&worker.tally));
        }
        Ok(Odds::new(rules, &tally, false))
    }

    /// The number of runs at which to look again, or `None` if there have been enough.
    fn next_stop(&self, tally: &Tally) -> Option<u64> {
        let runs = tally.runs;
        let decade = 10_u64.pow(runs.max(1).ilog10());
        let (stop, expected) = match self.goal {
            Goal::Runs(wanted) => (Some(wanted).filter(|_| runs < wanted), wanted),
            Goal::AboutASecond => {
                let (least, most) = DEFAULT_RUNS.into_inner();
                let affordable = DEFAULT_EFFORT / (tally.effort / runs.max(1)).max(1);
                let round = [1, 2, 5, 10].map(|times| times * decade);
                let next = round.into_iter().find(|&next| next > runs)?.max(least);
                let expected = affordable.min(most);
                (
                    Some(next).filter(|&next| next <= expected || runs == 0),
                    expected,
                )
            }
            Goal::Margin(margin) => {
                let odds = Odds::new(self.scenario.rules(), tally, false);
                let is_loose = runs == 0 || odds.estimates().any(|e| e.margin() > margin);
                let needed = odds.estimates().map(|e| e.runs_for(margin) as u64).max();
                let next = runs.saturating_add((decade / 10).max(100));
                (is_loose.then_some(next), needed.unwrap_or(0).max(next))
            }
        };
        self.progress.expect(expected);
        stop
    }
}

/// The runs that are still to be handed out. A fault pulls `end` down to its own run.
struct Batch {
    next: AtomicU64,
    end: AtomicU64,
}

impl Batch {
    fn share_among(&self, workers: &mut [Worker<'_>]) -> Result<(), Fault> {
        let Some((first, others)) = workers.split_first_mut() else {
            return Ok(());
        };
        let faults = thread::scope(|scope| {
            // If a thread cannot be started, the others do its share.
            let threads: Vec<_> = (others.iter_mut())
                .filter_map(|w| {
                    thread::Builder::new()
                        .spawn_scoped(scope, || w.work(self))
                        .ok()
                })
                .collect();
            let mut results = vec![first.work(self)];
            for thread in threads {
                results.push(
                    thread
                        .join()
                        .unwrap_or_else(|p| std::panic::resume_unwind(p)),
                );
            }
            results.into_iter().filter_map(Result::err)
        });
        faults.min_by_key(Fault::run).map_or(Ok(()), Err)
    }

    fn stop_at(&self, run: u64) {
        self.end.fetch_min(run, Relaxed);
    }

    fn claim(&self, runs: u64) -> std::ops::Range<u64> {
        let advance = |next: u64| Some(next.saturating_add(runs));
        let start = self
            .next
            .fetch_update(Relaxed, Relaxed, advance)
            .unwrap_or(u64::MAX);
        start..start.saturating_add(runs).min(self.end.load(Relaxed))
    }
}

/// One thread's game and counts, aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Worker<'a> {
    simulation: &'a Simulation,
    /// Made on the worker's own thread, so that its memory lies apart from the others'.
    runner: Option<Runner<'a, ()>>,
    tally: Tally,
}

impl<'a> Worker<'a> {
    fn new(simulation: &'a Simulation) -> Self {
        Self {
            simulation,
            runner: None,
            tally: Tally::new(simulation.scenario.rules()),
        }
    }

    fn work(&mut self, batch: &Batch) -> Result<(), Fault> {
        let Simulation {
            scenario,
            seed,
            player,
            progress,
            ..
        } = self.simulation;
        let runner = self
            .runner
            .get_or_insert_with(|| Runner::new(scenario, *seed, ()));
        let mut pilot = Pilot::new(player);
        let mut tally = self.tally.clone();
        while !progress.is_stopped() {
            let size = CLAIM_EFFORT * tally.runs.min(1) / (tally.effort / tally.runs.max(1)).max(1);
            let (mut runs, before) = (batch.claim(size.max(1)), tally.runs);
            if runs.is_empty() {
                break;
            }
            runs.try_for_each(|run| play(runner, run, &mut pilot, progress, &mut tally))
                .inspect_err(|fault| batch.stop_at(fault.run()))?;
            progress.add(tally.runs - before);
        }
        self.tally = tally;
        Ok(())
    }
}

/// Plays one game, and counts it unless it was stopped.
#[inline]
fn play(
    runner: &mut Runner<'_, ()>,
    run: u64,
    pilot: &mut Pilot<'_>,
    progress: &Progress,
    tally: &mut Tally,
) -> Result<(), Fault> {
    let ending = runner.play(run, pilot, progress.stop_flag())?;
    ending.map_or(Ok(()), |ending| tally.add(runner, run, ending))
}
