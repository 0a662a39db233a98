//! What is to be solved, and within which limits.

use std::num::NonZero;
use std::time::Duration;

use crate::game::{Reply, Scenario};
use crate::odds::Progress;
use crate::odds::job_pool::default_threads;
use crate::player::Player;
use crate::quest::Objective;

/// Finds a lower and an upper bound on the best chance of a win, or on the best of another
/// [objective](Self::objective). They are true whenever it stops.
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
    pub(crate) objective: Objective,
    pub(crate) reply: Reply,
    pub(crate) within: Option<u32>,
    pub(crate) gap: f64,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: u64,
    pub(super) most_states: u64,
    pub(super) threads: NonZero<usize>,
    pub(super) progress: Progress,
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

    /// With no limit on turns or time, on every core. The scenario's own turn limit is ignored,
    /// and its discount counts for the objective `reward` alone.
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone(),
            objective: Objective::default(),
            reply: Reply::Best,
            within: None,
            gap: Self::DEFAULT_GAP,
            time_limit: None,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            most_states: u64::MAX,
            threads: default_threads(),
            progress: Progress::default(),
        }
    }

    /// Bounds the best expected value of this objective. Any opponent wants the opposite.
    ///
    /// ```
    /// use gridquest::{Objective, QuestFile, Scenario, Solver};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let quickest = Objective::new("turns").minimised(true);
    /// assert!(Solver::new(&scenario).objective(quickest).run()?.upper < 5.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Finds the best reply to an opponent that is [`Player::Script`] or [`Player::Random`]. Any
    /// other is taken to play its best, as it is by default.
    pub fn opponent(self, opponent: &Player) -> Self {
        let reply = match opponent {
            Player::Script => Reply::Script,
            Player::Random => Reply::Random,
            _ => Reply::Best,
        };
        Self { reply, ..self }
    }

    /// Counts only what happens by the end of this turn.
    pub fn within(self, turns: u32) -> Self {
        let within = Some(turns);
        Self { within, ..self }
    }

    /// Stops when the bounds are this close.
    pub fn gap(self, gap: f64) -> Self {
        let gap = gap.max(Self::LEAST_GAP);
        Self { gap, ..self }
    }

    /// Stops after this long. It takes a clock and a thread, and [`Solver::start`] ignores it.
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

    /// Gives `work` a solver whose progress also stops after `limit`, if there is one.
    pub(super) fn stopping_after<T>(
        &self,
        limit: Option<Duration>,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        match limit {
            Some(limit) => {
                (self.progress).with_time_limit(limit, |timed| work(&self.clone().progress(timed)))
            }
            None => work(self),
        }
    }
}
