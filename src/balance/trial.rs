//! The trials of a tuning, and what they show, once luck is allowed for.

use crate::odds::{Estimate, Odds};
use crate::quest::Setting;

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
    /// The chance that is being tuned: of any win, or of the chosen ending.
    pub chance: Estimate,
    /// All the odds.
    pub odds: Odds,
}

/// Whether a target can be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// The nearest value's chance cannot be told from the target.
    Met,
    /// Some values give more and some less, but the chance steps over the target.
    Between,
    /// Every value that was tried gives more than the target, or every one gives less.
    OutOfReach,
}

/// How a chance moves as a setting grows. Values that are not numbers count in their list's order.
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
                let change = later.chance.share - earlier.chance.share;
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
    /// The standard error of its chance.
    pub(super) fn error(&self) -> f64 {
        standard_error(self.chance.share, self.odds.runs)
    }

    pub(super) fn miss(&self, target: f64) -> f64 {
        (self.chance.share - target).abs()
    }

    /// Whether luck alone could explain how far it is from `target`.
    pub(super) fn may_meet(&self, target: f64) -> bool {
        self.miss(target) <= SURE * standard_error(target, self.odds.runs)
    }
}

/// That of a share of `runs`. It is never less than one run's worth, even for a share of 0 or 1.
pub(super) fn standard_error(share: f64, runs: u64) -> f64 {
    let runs = runs.max(1) as f64;
    (share * (1.0 - share) / runs).sqrt().max(1.0 / runs)
}
