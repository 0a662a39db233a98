//! A record as text: lines of JSON, which `docs/saves.md` describes. No version ever changes.

mod read;
mod summary;
mod write;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Record;
use crate::game::{Hex, Real, Snapshot};

pub use summary::RecordSummary;

/// What the first line of every version has as its `format`.
const FORMAT: &str = "gridquest-record";

impl Record {
    /// The latest version of the format. A record is written in the first that can hold its game.
    pub const VERSION: u64 = 2;

    /// The size of the largest record that is read.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// The first version that can hold this game.
    fn version(&self) -> u64 {
        let quest = self.scenario.quest();
        let needs_the_second = quest.has_rewards()
            || quest.has_opponent()
            || quest.has_several_actions_a_turn()
            || quest.limits_sight()
            || quest.rules.can_spare()
            || self.setup.opponent.is_some()
            || self.setup.discount != 1.0;
        if needs_the_second { 2 } else { 1 }
    }
}

/// The first line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: String,
    version: u64,
    seed: Decimal,
    run: Decimal,
    player: String,
    // This makes it required, though it may be null.
    #[serde(deserialize_with = "Option::deserialize")]
    max_turns: Option<u32>,
    settings: Vec<(String, String)>,
    orders: Vec<OrderEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discount: Option<Real>,
}

/// One reinforcement.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderEntry {
    turn: u32,
    row: usize,
    col: usize,
    kind: String,
}

/// The second line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct QuestLine<'a> {
    quest: Cow<'a, str>,
    text: Cow<'a, str>,
}

/// One step.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StepLine<'a> {
    turn: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cheat: Option<Cow<'a, str>>,
    check: Hex,
    #[serde(skip_serializing_if = "Option::is_none")]
    resumed: Option<Cow<'a, Snapshot>>,
}

/// The state after the steps above it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StateLine<'a> {
    state: Option<Cow<'a, Snapshot>>,
}

/// A number in a string, since many readers of JSON round a large one.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Decimal(u64);

impl From<Decimal> for String {
    fn from(Decimal(number): Decimal) -> Self {
        number.to_string()
    }
}

impl TryFrom<String> for Decimal {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Self)
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key in a record is a string")
}
