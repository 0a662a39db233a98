//! Tells which of several quests, or ways to play one, is better.

use std::ops::{ControlFlow, Range};

use super::Workbench;
use super::error::{BalanceError, refuse};
use super::variants::{Measured, Purpose, Results, Variants};
use super::workbench::Variant;
use crate::odds::task::finish;
use crate::odds::{Basis, Differences, Odds, Shard, ShardError, Task};
use crate::quest::{OUT_OF_TURNS, Objective, Quest};

/// The effort of a whole comparison of no stated size: a few seconds.
const DEFAULT_EFFORT: u64 = 2_000_000_000;

/// Compares the first of some workbenches with each of the others, on the same runs of one seed.
///
/// They may differ in their quests, settings, orders and players. The first gives the seed, the
/// objective, the threads and the progress. Endings and measures are matched by name.
///
/// ```
/// use gridquest::{Comparison, QuestFile, Setting, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("starter")?, 1);
/// let tougher = bench.clone().settings(&[Setting::new("hero.health", "+=5")]);
/// let compared = Comparison::new(&[bench, tougher])?.runs(2_000).run()?;
/// assert_eq!(compared.variants[1].label, "hero.health+=5");
/// assert!(compared.variants[1].differences["win"].low > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    variants: Variants,
    labels: Vec<String>,
    in_common: Vec<String>,
}

/// What a [`Comparison`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ComparisonOdds {
    /// What makes one better than another.
    pub objective: Objective,
    /// Whether the work was stopped, so that there are fewer runs. If it was stopped very early, the
    /// last variants are missing.
    pub partial: bool,
    /// In the order given.
    pub variants: Vec<VariantOdds>,
    /// The settings, orders and players that all of them have, in words.
    pub(crate) in_common: Vec<String>,
}

/// One of the things that are compared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VariantOdds {
    /// What sets it apart, such as `hard.toml` or `goblins=5, random player`.
    pub label: String,
    /// Its odds.
    pub odds: Odds,
    /// Its figures less those of the first, run for run. The first has none.
    pub differences: Differences,
}

impl Comparison {
    /// The most workbenches.
    pub const MOST_VARIANTS: usize = 100;

    /// Loads each quest, so that a bad one is refused before any game is played. Each must have the
    /// objective. If none is stated, each must share an ending or a measure with the first.
    pub fn new(benches: &[Workbench]) -> Result<Self, BalanceError> {
        let (count, most) = (benches.len(), Self::MOST_VARIANTS);
        if !(2..=most).contains(&count) {
            return refuse(format!(
                "a comparison has from 2 to {most} variants, not {count}"
            ));
        }
        let first = &benches[0];
        let written = first.written()?;
        let (mut bases, mut others) = (vec![first.basis(&written)], Vec::new());
        for (place, bench) in benches.iter().enumerate().skip(1) {
            let scenario = bench
                .scenario(&[])
                .map_err(|error| error.in_variant(place))?;
            check_shared(first, written.quest(), scenario.quest())?;
            bases.push(bench.basis(&scenario));
            others.push(Variant {
                bench: bench.clone().into(),
                varied: Vec::new(),
            });
        }
        let variants = Variants {
            purpose: Purpose::Comparison,
            bench: first.clone(),
            written,
            others,
            runs: None,
        };
        let mut in_common = traits(&bases[0]);
        in_common.retain(|word| bases.iter().all(|basis| traits(basis).contains(word)));
        let labels = labels(&bases, &in_common);
        in_common.retain(|word| word != bases[0].file.name());
        Ok(Self {
            variants,
            labels,
            in_common,
        })
    }

    /// Plays this many games of each, up to [`Workbench::MOST_RUNS`]. By default the whole
    /// comparison is a few seconds' worth, counted and not timed.
    pub fn runs(mut self, runs: u64) -> Self {
        self.variants.runs = Some(runs);
        self
    }

    /// Plays the games.
    pub fn run(&self) -> Result<ComparisonOdds, BalanceError> {
        finish(self.work(drop))
    }

    /// The same work, in slices. Its result so far is that of the first runs of every variant.
    pub fn start(&self) -> Task<ComparisonOdds, BalanceError> {
        Task::new(self.variants.progress(), |progress, show| {
            let mut comparison = self.clone();
            comparison.variants.bench.progress = progress;
            async move { comparison.work(show).await }
        })
    }

    /// Plays just these runs of every variant, as [`Sweep::shard`](crate::Sweep::shard) does.
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        self.variants.shard(runs)
    }

    /// The result of the runs in `shards`, as from [`Sweep::merge`](crate::Sweep::merge).
    pub fn merge(&self, shards: &[Shard]) -> Result<ComparisonOdds, BalanceError> {
        Ok(self.odds(self.variants.merge(shards)?))
    }

    async fn work(&self, show: impl Fn(ComparisonOdds)) -> Result<ComparisonOdds, BalanceError> {
        let watch = |_, _: &Measured| ControlFlow::Continue(());
        let results = (self.variants).work(DEFAULT_EFFORT, watch, |so_far| show(self.odds(so_far)));
        Ok(self.odds(results.await?))
    }

    fn odds(&self, results: Results) -> ComparisonOdds {
        let all = [results.baseline].into_iter();
        let all = all.chain(results.others.into_iter().flatten());
        let variants = all.zip(&self.labels).map(|(measured, label)| VariantOdds {
            label: label.clone(),
            differences: measured.differences(),
            odds: measured.odds,
        });
        ComparisonOdds {
            objective: self.variants.bench.aim(),
            partial: results.partial,
            variants: variants.collect(),
            in_common: self.in_common.clone(),
        }
    }
}

fn check_shared(bench: &Workbench, first: &Quest, other: &Quest) -> Result<(), BalanceError> {
    let (mut shared, theirs) = (first.objectives(), other.objectives());
    shared.retain(|objective| theirs.contains(objective));
    let names = Vec::from_iter(shared.iter().map(Objective::name));
    let is_own = |name: &&str| name.contains('.') && *name != format!("outcomes.{OUT_OF_TURNS}");
    let is_plain = |quest: &Quest| !quest.objectives().iter().any(|each| is_own(&each.name()));
    let (ours, theirs, choices) = (first.file.name(), other.file.name(), names.join(", "));
    match &bench.objective {
        Some(objective) if !names.contains(&objective.name()) => refuse(format!(
            "{theirs} has no objective `{objective}`; those that it shares with {ours} are: {choices}"
        )),
        None if !(names.iter().any(is_own) || (is_plain(first) && is_plain(other))) => {
            refuse(format!(
                "{ours} and {theirs} have no ending and no measure in common; to compare them \
                anyway, choose an objective from: {choices}"
            ))
        }
        _ => Ok(()),
    }
}

/// For each, whatever it does not have in common with all the others.
fn labels(bases: &[Basis], in_common: &[String]) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for (place, mut apart) in bases.iter().map(traits).enumerate() {
        apart.retain(|word| !in_common.contains(word));
        let label = match apart.join(", ") {
            label if label.is_empty() => "as written".into(),
            label => label,
        };
        labels.push(match labels.contains(&label) {
            true => format!("{label} ({})", place + 1),
            false => label,
        });
    }
    labels
}

fn traits(basis: &Basis) -> Vec<String> {
    let mut traits = vec![basis.file.name().to_owned()];
    traits.extend(basis.settings.iter().map(|(given, _)| given.to_string()));
    traits.extend(basis.orders_in_words());
    traits.extend(
        basis
            .stated_max_turns()
            .map(|turns| format!("at most {turns} turns")),
    );
    traits.extend(basis.play_in_words());
    traits
}
