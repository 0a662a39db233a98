//! The counts of a range of runs, in a form that can be sent to another machine.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job_pool::Failure;
use super::series::Series;
use crate::game::{Fault, Order};
use crate::quest::{Side, digest, printable};

/// What a range of run numbers gave: a part of a simulation, a survey, a sweep, a comparison or a
/// sensitivity.
///
/// Each of those has a `shard` method that plays one, and a `merge` method that turns shards into
/// exactly the result of `run`. A shard holds whole-number counts, so it stays small however many
/// runs it covers. It can be sent in any self-describing format that serde writes, such as JSON.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Shard, Simulation};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let simulation = Simulation::new(&Scenario::new(&quest), 1).runs(3000);
///
/// let sent = serde_json::to_string(&simulation.shard(1000..3000)?)?;
/// let received: Shard = serde_json::from_str(&sent)?;
/// assert_eq!(received.runs(), 1000..3000);
///
/// let odds = simulation.merge(&[received, simulation.shard(0..1000)?])?;
/// assert_eq!(odds, simulation.run()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shard {
    format: Format,
    of: Identity,
    runs: Range<u64>,
    gave: Content,
}

/// Why a shard could not be played, or shards could not be merged.
///
/// ```
/// use gridquest::{QuestFile, Scenario, ShardError, Simulation};
///
/// let quest = QuestFile::bundled("frozen-lake")?.load()?;
/// let simulation = Simulation::new(&Scenario::new(&quest), 1).runs(300);
/// let shards = [simulation.shard(0..100)?, simulation.shard(200..300)?];
/// assert_eq!(simulation.merge(&shards), Err(ShardError::Missing(100..200)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShardError {
    /// A shard is of other work, overlaps another, or is damaged, or its range will not do.
    #[error("{0}")]
    Refused(String),
    /// No shard has these runs. They are the first that are missing.
    #[error("no shard has runs {0:?}")]
    Missing(Range<u64>),
    /// The work was stopped before it was done.
    #[error("the work was stopped before it was done")]
    Stopped,
    /// A game had a fault. It is that of the lowest run.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// The version of all that a shard stores. Reading refuses any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
struct Format(u64);

const FORMAT: Format = Format(1);

impl TryFrom<u64> for Format {
    type Error = String;

    fn try_from(format: u64) -> Result<Self, String> {
        let Self(known) = FORMAT;
        (format == known).then_some(FORMAT).ok_or_else(|| {
            format!("this shard has format {format}, but this gridquest reads only format {known}")
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    /// Each kind of work has counts of its own shape.
    Counts(Value),
    Fault(FaultPlace),
}

/// Where a fault came. Merging plays that game again, to tell what the fault was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FaultPlace {
    /// Which series it is in, where the work plays several in turn.
    pub series: usize,
    pub run: u64,
}

impl From<Failure> for FaultPlace {
    fn from(Failure { job, .. }: Failure) -> Self {
        let (series, run) = (0, job);
        Self { series, run }
    }
}

impl FaultPlace {
    /// Its one run.
    pub fn runs(self) -> Range<u64> {
        self.run..self.run + 1
    }

    /// The error for a game that has no fault when it is played again.
    pub fn not_found(self) -> ShardError {
        let run = self.run;
        refusal(format!(
            "a shard is damaged: it tells of a fault in run {run}, which has none"
        ))
    }
}

/// What some shards hold between them.
pub(crate) enum Gathered<T> {
    /// Each shard's runs and counts, in order from run 0. The counts are still to be checked.
    Counts(Vec<(Range<u64>, T)>),
    /// The first fault.
    Fault(FaultPlace),
}

/// All that decides a shard's games but their run numbers, by the names that errors use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity(BTreeMap<String, String>);

impl Identity {
    pub fn new(work: &str, series: &Series) -> Self {
        let scenario = &series.scenario;
        let quest = scenario.rules().fingerprint;
        let [player, opponent] = Side::BOTH.map(|side| series.player.on(side).identity());
        let order = |Order { turn, square, kind }| {
            let kind = Option::unwrap_or_default(kind);
            format!("{turn},{},{},{kind}", square.row, square.col)
        };
        let orders = Vec::from_iter(scenario.orders().into_iter().map(order));
        let limit = scenario.max_turns().map(|turns| turns.to_string());
        let start = series.start.as_ref().map(|game| {
            let state = digest([game.packed(&scenario.packer())]);
            format!("run {}, turn {}, {state:x}", game.run(), game.turn())
        });
        Self(BTreeMap::new())
            .with("kind of work", work)
            .with("quest", format!("{:x}", quest.text))
            .with("settings", format!("{:x}", quest.settings))
            .with("seed", series.seed)
            .with("player", player)
            .with("opponent", opponent)
            .with("discount", scenario.discount())
            .with("orders", orders.join(" "))
            .with("turn limit", limit.unwrap_or_default())
            .with("starting position", start.unwrap_or_default())
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0.insert(name.into(), value.to_string());
        self
    }

    /// A digest of all of it.
    pub fn digest(&self) -> String {
        format!("{:x}", digest(self.0.values()))
    }

    /// The shard of `runs`, with what `play` gives: their counts, or where the first fault is.
    pub fn shard<T: Serialize>(
        self,
        runs: Range<u64>,
        play: impl FnOnce(Range<u64>) -> Result<Result<T, FaultPlace>, ShardError>,
    ) -> Result<Shard, ShardError> {
        if runs.start > runs.end {
            return Err(refusal(format!("the runs {runs:?} go backward")));
        }
        let gave = match play(runs.clone())? {
            Ok(counts) => Content::Counts(serde_json::to_value(counts).map_err(refusal)?),
            Err(place) => Content::Fault(place),
        };
        Ok(Shard {
            format: FORMAT,
            of: self,
            runs,
            gave,
        })
    }

    /// Reads `shards`, which must be of this work, and have each run once from 0 up: exactly
    /// `wanted` runs, if that is given.
    pub fn gather<T: DeserializeOwned>(
        &self,
        shards: &[Shard],
        wanted: Option<u64>,
    ) -> Result<Gathered<T>, ShardError> {
        shards.iter().try_for_each(|shard| self.check(shard))?;
        let mut shards = Vec::from_iter(shards.iter().filter(|shard| !shard.runs.is_empty()));
        shards.sort_by_key(|shard| shard.runs.start);
        check_cover(shards.iter().map(|shard| shard.runs()), wanted)?;
        let (mut counts, mut faults) = (Vec::new(), Vec::new());
        for Shard { runs, gave, .. } in shards {
            match gave {
                Content::Counts(value) => {
                    let read = T::deserialize(value).map_err(|error| damaged(runs, error))?;
                    counts.push((runs.clone(), read));
                }
                Content::Fault(place) if runs.contains(&place.run) => faults.push(*place),
                Content::Fault(_) => return Err(damaged(runs, "its fault is in another run")),
            }
        }
        let first_fault = faults.into_iter().min();
        Ok(first_fault.map_or(Gathered::Counts(counts), Gathered::Fault))
    }

    fn check(&self, Shard { of, runs, .. }: &Shard) -> Result<(), ShardError> {
        if runs.start > runs.end {
            return Err(damaged(runs, "they go backward"));
        }
        let mut names = self.0.keys().chain(of.0.keys());
        match names.find(|&name| self.0.get(name) != of.0.get(name)) {
            Some(name) => Err(refusal(format!(
                "the shard of runs {runs:?} is of other work: it differs in its {name}"
            ))),
            None => Ok(()),
        }
    }
}

impl Shard {
    /// The run numbers that it covers.
    pub fn runs(&self) -> Range<u64> {
        self.runs.clone()
    }
}

/// `ranges` are in order of their starts.
fn check_cover(
    ranges: impl Iterator<Item = Range<u64>>,
    wanted: Option<u64>,
) -> Result<(), ShardError> {
    let mut covered = 0;
    for runs in ranges {
        if let Some(wanted) = wanted.filter(|&wanted| runs.end > wanted) {
            return Err(refusal(format!(
                "the shard of runs {runs:?} goes past the {wanted} runs that are wanted"
            )));
        } else if runs.start > covered {
            return Err(ShardError::Missing(covered..runs.start));
        } else if runs.start < covered {
            let twice = runs.start..covered.min(runs.end);
            return Err(refusal(format!("two shards both have runs {twice:?}")));
        }
        covered = runs.end;
    }
    match wanted {
        Some(wanted) if covered < wanted => Err(ShardError::Missing(covered..wanted)),
        _ => Ok(()),
    }
}

/// The error for counts that no games could give.
pub(crate) fn impossible(runs: &Range<u64>) -> ShardError {
    damaged(runs, "no games of this quest could give its counts")
}

fn damaged(runs: &Range<u64>, reason: impl Display) -> ShardError {
    refusal(format!("the shard of runs {runs:?} is damaged: {reason}"))
}

/// The reason may quote a shard's own text.
fn refusal(reason: impl Display) -> ShardError {
    ShardError::Refused(printable(&reason.to_string()))
}
