//! Plays the games of a survey, and decides when there have been enough.

use std::cell::RefCell;
use std::num::NonZero;

use super::Findings;
use super::ledger::Ledger;
use super::witness::Witness;
use crate::game::{Event, Fault, Listener, Runner, Scenario};
use crate::odds::Progress;
use crate::odds::crew::{Failure, Jobs, default_threads};
use crate::player::{Pilot, Player};

/// The effort after which a survey of no stated size stops: a second or two.
const DEFAULT_EFFORT: u64 = 100_000_000;
const DEFAULT_RUNS: std::ops::RangeInclusive<u64> = 10..=100_000;
/// The effort that a thread takes on at once: a millisecond or so.
const CLAIM_EFFORT: u64 = 50_000;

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
    scenario: Scenario,
    seed: u64,
    player: Player,
    goal: Goal,
    threads: NonZero<usize>,
    progress: Progress,
}

impl Surveyor {
    /// With the quest's default player, on every core, for a second or two's worth of games: a
    /// round number from 10 to 100,000. That worth is counted, not timed, so a seed has one answer.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            player: Player::default_for(scenario.quest()),
            goal: Goal::AtMost(u64::MAX),
            threads: default_threads(),
            progress: Progress::default(),
        }
    }

    /// Lets this player choose.
    pub fn player(self, player: Player) -> Self {
        Self { player, ..self }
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
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops early if that is asked to.
    pub fn progress(self, progress: &Progress) -> Self {
        let progress = progress.clone();
        Self { progress, ..self }
    }

    /// Plays the games. If any has a fault, the error is that of the lowest run.
    pub fn run(&self) -> Result<Findings, Fault> {
        let rules = self.scenario.rules();
        let mut ledger = Ledger::default();
        while let Some(end) = self.next_stop(&ledger) {
            if self.progress.is_stopped() {
                return Ok(Findings::new(rules, &ledger, true));
            }
            let jobs = Jobs::new(ledger.runs..end, &self.progress);
            for mut share in jobs.share(self.threads, |jobs| self.work(jobs))? {
                ledger.absorb(&mut share);
            }
        }
        Ok(Findings::new(rules, &ledger, false))
    }

    /// One thread's share.
    fn work(&self, jobs: &Jobs<'_>) -> Result<Ledger, Failure> {
        let witness = RefCell::new(Witness::new(self.scenario.rules()));
        let mut listen = |event: Event<'_>| witness.borrow_mut().see(event);
        let mut runner = Runner::new(&self.scenario, self.seed, Listener(&mut listen));
        let (mut pilot, stop) = (Pilot::new(&self.player), self.progress.stop_flag());
        let mut ledger = Ledger::default();
        loop {
            let (before, size) = (ledger.runs, ledger.runs_worth(CLAIM_EFFORT));
            let goes_on = jobs.take(size.max(1), |run| {
                if let Some(ending) = runner.play(run, &mut pilot, stop)? {
                    let mut witness = witness.borrow_mut();
                    witness.testify(ending, runner.effort(), &mut ledger);
                }
                Ok(())
            })?;
            self.progress.add(ledger.runs - before);
            if !goes_on {
                return Ok(ledger);
            }
        }
    }

    /// The number of runs at which to look again, or `None` if there have been enough.
    fn next_stop(&self, ledger: &Ledger) -> Option<u64> {
        let (stop, expected) = match self.goal {
            Goal::Exactly(runs) => (runs, runs),
            Goal::AtMost(limit) => {
                let (least, most) = DEFAULT_RUNS.into_inner();
                let affordable = ledger.runs_worth(DEFAULT_EFFORT).clamp(least, most);
                let expected = round_down(affordable).min(limit);
                // The cost of a game is judged afresh each time that the runs grow tenfold.
                (expected.min(least.max(10 * ledger.runs)), expected)
            }
        };
        self.progress.expect(expected);
        (stop > ledger.runs).then_some(stop)
    }
}

/// To the nearest of 1, 2, 5, 10, 20, ...
fn round_down(runs: u64) -> u64 {
    let decade = 10_u64.pow(runs.ilog10());
    let mut round = [5, 2].into_iter().map(|times| times * decade);
    round.find(|&round| round <= runs).unwrap_or(decade)
}
