//! What a tuning found.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::odds::{Point, Shared};
use super::parts::setting_value;
use crate::{Estimate, Reach, Reading, Trend, Tuned};

#[derive(Serialize)]
struct TunedJson<'a> {
    #[serde(flatten)]
    shared: Shared<'a>,
    #[serde(flatten)]
    nearest: Point<'a>,
    target: f64,
    objective: &'a str,
    ending: Option<&'a str>,
    reading: Reading,
    chance: Estimate,
    reach: Option<&'static str>,
    trend: Option<&'static str>,
    games: u64,
    trials: Vec<TrialJson>,
}

#[derive(Serialize)]
struct TrialJson {
    value: Value,
    runs: u64,
    reading: Reading,
    chance: Estimate,
}

/// As `tune --json` prints it.
impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let varied = std::slice::from_ref(&self.nearest.setting);
        let mut nearest = Point::new(varied, &self.nearest.odds);
        nearest.partial = self.partial;
        let trials = self.trials.iter().map(|trial| TrialJson {
            value: setting_value(trial.setting.value()),
            runs: trial.odds.runs,
            reading: trial.reading,
            chance: trial.chance,
        });
        let json = TunedJson {
            shared: Shared::from(&self.basis),
            nearest,
            target: self.target,
            objective: self.objective.name(),
            ending: self.objective.name().strip_prefix("outcomes."),
            reading: self.nearest.reading,
            chance: self.nearest.chance,
            reach: self.reach.map(reach_word),
            trend: self.trend.map(trend_word),
            games: self.games,
            trials: trials.collect(),
        };
        json.serialize(serializer)
    }
}

fn reach_word(reach: Reach) -> &'static str {
    match reach {
        Reach::Met => "met",
        Reach::Between => "between",
        Reach::OutOfReach => "out-of-reach",
    }
}

fn trend_word(trend: Trend) -> &'static str {
    match trend {
        Trend::Rising => "rising",
        Trend::Falling => "falling",
        Trend::Flat => "flat",
        Trend::Mixed => "mixed",
    }
}
