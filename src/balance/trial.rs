//! The trials of a tuning, and what they show, once luck is allowed for.

use crate::odds::estimate::Z;
use crate::odds::{Estimate, Odds, Reading};
use crate::quest::{Objective, Setting};

/// A gap of this many standard errors is not put down to luck.
pub(super) const SURE: f64 = 3.0;
/// The same for a trend, in which hundreds of pairs have a chance to mislead.
const SURE_AMONG_MANY: f64 = 4.0;

/// The odds with one value of the setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The setting, with that value.
    pub setting: Setting,
    /// The mean of the objective that is being tuned.
    pub reading: Reading,
    /// The same as a chance, if the objective is one. If not, it is the chance of any win.
    pub chance: Estimate,
    /// All the odds.
    pub odds: Odds,
}

/// Whether a target can be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// The nearest value's figure cannot be told from the target.
    Met,
    /// Some values give more and some less, but the chance steps over the target.
    Between,
    /// Every value that was tried gives more than the target, or every one gives less.
    OutOfReach,
}

/// How the objective moves as a setting grows. Values that are not numbers count in their list's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trend {
    /// It rises, and is never seen to fall.
    Rising,
    /// It falls, and is never seen to rise.
    Falling,
    /// It rises in one place and falls in another.
    Mixed,
    /// No two values can be told apart.
    Flat,
}

impl Trend {
    /// `trials` are in order of value.
    pub(super) fn of(trials: &[&Trial]) -> Self {
        let (mut rises, mut falls) = (false, false);
        for (index, earlier) in trials.iter().enumerate() {
            for later in &trials[index + 1..] {
                let change = later.reading.mean - earlier.reading.mean;
                let luck = SURE_AMONG_MANY * earlier.error().hypot(later.error());
                rises |= change > luck;
                falls |= change < -luck;
            }
        }
        match (rises, falls) {
            (true, true) => Self::Mixed,
            (true, false) => Self::Rising,
            (false, true) => Self::Falling,
            (false, false) => Self::Flat,
        }
    }
}

impl Trial {
    pub(super) fn new(setting: Setting, odds: Odds, objective: &Objective) -> Self {
        let reading = odds.reading(objective.name());
        let reading = reading.expect("no setting changes the objectives");
        let count = (reading.mean * odds.runs as f64).round() as u64;
        Self {
            setting,
            reading,
            chance: match reading.is_share {
                true => Estimate::new(count, odds.runs),
                false => odds.win,
            },
            odds,
        }
    }

    /// The standard error of its reading.
    pub(super) fn error(&self) -> f64 {
        self.error_at(self.reading.mean, self.odds.runs)
    }

    /// What that would be over so many `runs`, if the truth were `mean`. For a share it is never less
    /// than one run's worth, and for a number never less than what a reward is rounded to.
    pub(super) fn error_at(&self, mean: f64, runs: u64) -> f64 {
        let (runs, own_runs) = (runs.max(1) as f64, self.odds.runs as f64);
        match self.reading {
            Reading { is_share: true, .. } => (mean * (1.0 - mean) / runs).sqrt().max(1.0 / runs),
            Reading { mean, high, .. } => ((high - mean) / Z * (own_runs / runs).sqrt()).max(1e-9),
        }
    }

    pub(super) fn miss(&self, target: f64) -> f64 {
        (self.reading.mean - target).abs()
    }

    /// Whether luck alone could explain how far it is from `target`.
    pub(super) fn may_meet(&self, target: f64) -> bool {
        self.miss(target) <= SURE * self.error_at(target, self.odds.runs)
    }
}
