//! Bounds the best possible chance of a win, through the same rules with chance enumerated.

mod advisor;
mod atlas;
mod bounds;
mod deadline;
mod findings;
mod flow;
mod graph;
mod outcome;
mod policy;
mod search;
mod sheet;
mod sweeps;
#[cfg(test)]
mod tests;
mod tighten;

use std::num::NonZero;
use std::time::Duration;

use crate::game::Scenario;
use crate::odds::Progress;
use crate::odds::crew::default_threads;
use crate::player::Policy;
use search::Search;

pub use advisor::{Advice, Advisor, Hint};
pub use outcome::{Solution, SolveError, Stop};

/// Finds a lower and an upper bound on the best chance of a win. They are true whenever it stops.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Solver};
///
/// let quest = QuestFile::bundled("frozen-lake")?.load()?;
/// let solution = Solver::new(&Scenario::new(&quest)).run()?;
/// assert!(solution.lower <= 14.0 / 17.0 && 14.0 / 17.0 <= solution.upper);
/// assert!(solution.gap() <= 0.000_001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(crate) scenario: Scenario,
    pub(crate) within: Option<u32>,
    pub(crate) gap: f64,
    time_limit: Option<Duration>,
    memory_limit: u64,
    most_states: u64,
    threads: NonZero<usize>,
    progress: Progress,
}

impl Solver {
    /// The gap at which a new solver stops.
    pub const DEFAULT_GAP: f64 = 0.000_001;
    /// The least gap that can be asked for.
    pub const LEAST_GAP: f64 = 1e-12;
    /// The bytes that a new solver may hold.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 1_800_000_000;
    /// How many states [`Solver::policy`] explores, unless it is told.
    pub const DEFAULT_POLICY_STATES: u64 = 2_000_000;

    /// With no limit on turns or time, on every core. The scenario's own turn limit is ignored.
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone().with_max_turns(Some(u32::MAX)),
            within: None,
            gap: Self::DEFAULT_GAP,
            time_limit: None,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            most_states: u64::MAX,
            threads: default_threads(),
            progress: Progress::default(),
        }
    }

    /// Counts only a win by the end of this turn.
    pub fn within(self, turns: u32) -> Self {
        let within = Some(turns);
        Self { within, ..self }
    }

    /// Stops when the bounds are this close.
    pub fn gap(self, gap: f64) -> Self {
        let gap = gap.max(Self::LEAST_GAP);
        Self { gap, ..self }
    }

    /// Stops after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        let time_limit = Some(limit);
        Self { time_limit, ..self }
    }

    /// Explores no further once it holds about this many bytes.
    pub fn memory_limit(self, memory_limit: u64) -> Self {
        Self {
            memory_limit,
            ..self
        }
    }

    /// Explores no further after about this many states.
    pub fn states(self, most_states: u64) -> Self {
        Self {
            most_states,
            ..self
        }
    }

    /// Uses at most this many threads. The result never depends on them.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Counts the states explored in `progress`, and stops early if that is asked to.
    pub fn progress(self, progress: &Progress) -> Self {
        let progress = progress.clone();
        Self { progress, ..self }
    }

    /// Works until the gap is closed, or a limit is reached.
    pub fn run(&self) -> Result<Solution, SolveError> {
        self.run_watched(|_| {})
    }

    /// As [`Solver::run`], and shows `watch` the bounds each time that they may have improved.
    pub fn run_watched(&self, watch: impl FnMut(&Solution)) -> Result<Solution, SolveError> {
        self.work(&mut Search::new(self), watch)
    }

    /// The best play that it can find, for [`Player::Best`](crate::Player::Best) in this scenario.
    /// Unless it has a time limit or is stopped, that is the same on any machine. If it is stopped
    /// it returns soon, and may leave out some of what it has found.
    pub fn policy(&self) -> Result<(Policy, Solution), SolveError> {
        let most_states = Some(self.most_states).filter(|&most| most < u64::MAX);
        let solver = self
            .clone()
            .states(most_states.unwrap_or(Self::DEFAULT_POLICY_STATES));
        solver
            .progress
            .expect(solver.progress.done() + solver.most_states);
        let mut search = Search::new(&solver);
        search.guides_play = true;
        let solution = solver.work(&mut search, |_| {})?;
        Ok((search.policy(&solver), solution))
    }

    fn work(
        &self,
        search: &mut Search,
        mut watch: impl FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        let stop = self.stopping_after(self.time_limit, |solver| {
            loop {
                match search.round(solver)? {
                    Some(stop) => return Ok(stop),
                    None => watch(&search.solution(self, None)),
                }
            }
        })?;
        let is_late = stop == Stop::Interrupted && !self.progress.is_stopped();
        Ok(search.solution(self, Some(if is_late { Stop::Time } else { stop })))
    }

    /// Gives `work` a solver whose progress also stops after `limit`, if there is one.
    fn stopping_after<T>(&self, limit: Option<Duration>, work: impl FnOnce(&Self) -> T) -> T {
        match limit {
            Some(limit) => {
                (self.progress).with_time_limit(limit, |timed| work(&self.clone().progress(timed)))
            }
            None => work(self),
        }
    }
}
