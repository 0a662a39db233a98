//! Odds: by themselves, and as one of several that share a quest and a seed.

use serde::{Serialize, Serializer};

use super::parts::{ByName, OrderJson, Settings, orders, settings};
use crate::odds::Basis;
use crate::present::figures::verdict_word;
use crate::{Distribution, Estimate, Odds, Outcome, Setting};

#[derive(Serialize)]
pub struct OddsJson<'a> {
    title: &'a str,
    seed: u64,
    runs: u64,
    pub partial: bool,
    player: Option<&'a str>,
    opponent: Option<&'a str>,
    discount: f64,
    max_turns: Option<u32>,
    settings: Settings,
    orders: Vec<OrderJson<'a>>,
    #[serde(flatten)]
    figures: Figures<'a>,
}

impl<'a> From<&'a Odds> for OddsJson<'a> {
    fn from(odds: &'a Odds) -> Self {
        let basis = &odds.basis;
        Self {
            title: &basis.title,
            seed: basis.seed,
            runs: odds.runs,
            partial: odds.partial,
            player: basis.player.as_deref(),
            opponent: basis.opponent.as_deref(),
            discount: basis.discount,
            max_turns: basis.max_turns,
            settings: given_settings(basis),
            orders: orders(&basis.orders),
            figures: odds.into(),
        }
    }
}

/// As `simulate --json` prints it.
impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        OddsJson::from(self).serialize(serializer)
    }
}

/// What holds for every point of a sweep, a tuning or a sensitivity.
#[derive(Serialize)]
pub struct Shared<'a> {
    title: &'a str,
    seed: u64,
    player: Option<&'a str>,
    opponent: Option<&'a str>,
    discount: f64,
    max_turns: Option<u32>,
    orders: Vec<OrderJson<'a>>,
    fixed_settings: Settings,
}

impl<'a> From<&'a Basis> for Shared<'a> {
    fn from(basis: &'a Basis) -> Self {
        Self {
            title: &basis.title,
            seed: basis.seed,
            player: basis.player.as_deref(),
            opponent: basis.opponent.as_deref(),
            discount: basis.discount,
            max_turns: basis.max_turns,
            orders: orders(&basis.orders),
            fixed_settings: given_settings(basis),
        }
    }
}

/// The odds at one such point.
#[derive(Serialize)]
pub struct Point<'a> {
    runs: u64,
    pub partial: bool,
    settings: Settings,
    #[serde(flatten)]
    figures: Figures<'a>,
}

impl<'a> Point<'a> {
    pub fn new(varied: &[Setting], odds: &'a Odds) -> Self {
        let values = varied.iter().map(|s| (s.name(), odds.basis.value_of(s)));
        Self {
            runs: odds.runs,
            partial: odds.partial,
            settings: settings(values),
            figures: odds.into(),
        }
    }
}

fn given_settings(basis: &Basis) -> Settings {
    settings((basis.settings.iter()).map(|(setting, value)| (setting.name(), value.as_str())))
}

#[derive(Serialize)]
struct Figures<'a> {
    win: &'a Estimate,
    outcomes: ByName<'a, OutcomeJson<'a>>,
    turns: &'a Distribution,
    reward: &'a Distribution,
    measures: ByName<'a, &'a Distribution>,
}

impl<'a> From<&'a Odds> for Figures<'a> {
    fn from(odds: &'a Odds) -> Self {
        Self {
            win: &odds.win,
            outcomes: odds.outcomes.iter().map(|o| (&*o.name, o.into())).collect(),
            turns: &odds.length,
            reward: &odds.reward,
            measures: odds
                .measures
                .iter()
                .map(|m| (&*m.name, &m.distribution))
                .collect(),
        }
    }
}

#[derive(Serialize)]
struct OutcomeJson<'a> {
    #[serde(flatten)]
    estimate: &'a Estimate,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    example_run: Option<u64>,
}

impl<'a> From<&'a Outcome> for OutcomeJson<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        Self {
            estimate: &outcome.estimate,
            result: verdict_word(outcome.verdict),
            example_run: outcome.example_run,
        }
    }
}
