//! Ranks a quest's settings by how much a small change in each moves an objective.

use std::ops::{ControlFlow, Range};

use super::Workbench;
use super::error::{BalanceError, refuse};
use super::nudge::{Nudge, is_running_count, nudges};
use super::number;
use super::variants::{Measured, Purpose, Results, Variants};
use crate::odds::estimate::widening_for;
use crate::odds::task::finish;
use crate::odds::{Difference, Odds, Shard, ShardError, Task};
use crate::quest::{Objective, Setting};

/// The effort of a whole sensitivity of no stated size: several seconds.
const DEFAULT_EFFORT: u64 = 5_000_000_000;

/// Nudges settings down and up, one at a time and on the same runs of one seed, and ranks the nudges
/// by their effect on the workbench's objective.
///
/// ```
/// use gridquest::{QuestFile, Sensitivity, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("starter")?, 1);
/// let found = Sensitivity::new(&bench, &[], Sensitivity::DEFAULT_STEP)?.runs(2_000).run()?;
/// let largest = &found.effects[0];
/// assert_eq!(largest.setting.name(), "troll_damage");
/// assert!(largest.change.is_clear());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sensitivity {
    variants: Variants,
    nudges: Vec<Nudge>,
    skipped: Vec<Skipped>,
}

/// What a [`Sensitivity`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SettingEffects {
    /// What was measured.
    pub objective: Objective,
    /// Whether the work was stopped, so that there are fewer runs. If it was stopped very early,
    /// some effects are missing.
    pub partial: bool,
    /// The odds of the quest as written. Each effect is from as many runs.
    pub baseline: Odds,
    /// One for each nudge, the largest first.
    pub effects: Vec<SettingEffect>,
    /// What was not measured.
    pub skipped: Vec<Skipped>,
}

/// What one nudge does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SettingEffect {
    /// The nudge, such as `hero.health+=1`.
    pub setting: Setting,
    /// The value before it. It is empty for a stat that each kind with some tag has for itself.
    pub from: String,
    /// The value after it, or for such a stat `+1` or `-1`.
    pub to: String,
    /// The objective with the nudge, less that without. The intervals of all the effects hold at
    /// once 95% of the time, so the largest of many noises does not pass for an effect.
    pub change: Difference,
}

/// A setting, or one nudge of it, that was left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skipped {
    /// The setting's name, or the nudge.
    pub setting: String,
    /// Why.
    pub reason: String,
}

impl Sensitivity {
    /// A tenth of each value.
    pub const DEFAULT_STEP: f64 = 0.1;
    /// The most settings that are nudged.
    pub const MOST_SETTINGS: usize = 1_000;

    /// Nudges the settings with these `names`, or with none, all but the running counts: those that
    /// start at 0 or false, and that the rules change.
    ///
    /// A nudge is `step` times the value, or `step` itself from 0. Where a whole number is needed it
    /// is rounded, to at least 1. Dice gain or lose 1, and a flag is turned over. The quest is loaded
    /// with each nudge, and those that it refuses are skipped.
    pub fn new(bench: &Workbench, names: &[&str], step: f64) -> Result<Self, BalanceError> {
        let share =
            number::read(&format!("{step:.6}")).filter(|_| (0.000_001..=10.0).contains(&step));
        let Some(share) = share else {
            return refuse(format!("a step is from 0.000001 to 10, not {step}"));
        };
        let written = bench.written()?;
        let (quest, mut skipped) = (written.quest(), Vec::new());
        let mut chosen = Vec::from(names);
        if names.is_empty() {
            let all = quest.settings().iter().map(Setting::name);
            let counts: Vec<_>;
            (counts, chosen) = all.partition(|name| is_running_count(quest, name));
            skipped.extend(counts.iter().map(|name| Skipped::new(name, Skipped::COUNT)));
        }
        let (count, most) = (chosen.len(), Self::MOST_SETTINGS);
        if count > most {
            return refuse(format!(
                "at most {most} settings can be nudged, not {count}: name some"
            ));
        }
        bench.loading.expect(bench.loading.done() + count as u64);
        let mut allowed = Vec::new();
        for (index, &name) in bench.progress.until_stopped(chosen.iter().enumerate()) {
            if chosen[..index].contains(&name) {
                return refuse(format!("`{name}` is named twice"));
            } else if quest.settings().iter().all(|known| known.name() != name) {
                bench.load(&[Setting::new(name, "+=0")])?;
            }
            for nudge in nudges(bench, quest, name, share) {
                match bench.scenario(std::slice::from_ref(&nudge.setting)) {
                    Ok(_) => allowed.push(nudge),
                    Err(error) => {
                        skipped.push(Skipped::new(&nudge.setting, error.in_short(&nudge.setting)))
                    }
                }
            }
            bench.loading.add(1);
        }
        if allowed.is_empty() && !bench.progress.is_stopped() {
            let reasons = skipped
                .iter()
                .map(|each| format!("\n  {}: {}", each.setting, each.reason));
            return refuse(format!(
                "there is no setting to nudge{}",
                String::from_iter(reasons)
            ));
        }
        let choices = allowed.iter().map(|nudge| vec![nudge.setting.clone()]);
        Ok(Self {
            variants: Variants::of_settings(Purpose::Sensitivity, bench, written.clone(), choices),
            nudges: allowed,
            skipped,
        })
    }

    /// Plays this many games with each nudge, up to [`Workbench::MOST_RUNS`]. By default the whole
    /// is several seconds' worth, counted and not timed.
    pub fn runs(mut self, runs: u64) -> Self {
        self.variants.runs = Some(runs);
        self
    }

    /// Plays the games. A nudge with which any has a fault is skipped.
    pub fn run(&self) -> Result<SettingEffects, BalanceError> {
        finish(self.work(drop))
    }

    /// The same work, in slices. Its result so far is that of the first runs of every nudge.
    pub fn start(&self) -> Task<SettingEffects, BalanceError> {
        Task::new(self.variants.progress(), |progress, show| {
            let mut sensitivity = self.clone();
            sensitivity.variants.bench.progress = progress;
            async move { sensitivity.work(show).await }
        })
    }

    /// Plays just these runs with every nudge, as [`Sweep::shard`](crate::Sweep::shard) does.
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        self.variants.shard(runs)
    }

    /// The result of the runs in `shards`, as from [`Sweep::merge`](crate::Sweep::merge).
    pub fn merge(&self, shards: &[Shard]) -> Result<SettingEffects, BalanceError> {
        Ok(self.effects(self.variants.merge(shards)?))
    }

    async fn work(&self, show: impl Fn(SettingEffects)) -> Result<SettingEffects, BalanceError> {
        let watch = |_, _: &Measured| ControlFlow::Continue(());
        let show = |so_far| show(self.effects(so_far));
        Ok(self.effects(self.variants.work(DEFAULT_EFFORT, watch, show).await?))
    }

    fn effects(&self, results: Results) -> SettingEffects {
        let objective = self.variants.bench.aim();
        let widening = widening_for(results.others.iter().flatten().count());
        let (mut effects, mut skipped) = (Vec::new(), self.skipped.clone());
        for (nudge, played) in self.nudges.iter().cloned().zip(&results.others) {
            match played {
                Ok(measured) if measured.odds.runs < results.runs => {}
                Ok(Measured { paired, shared, .. }) => effects.push(SettingEffect {
                    setting: nudge.setting,
                    from: nudge.from,
                    to: nudge.to,
                    change: paired.differences(shared, widening)[objective.name()],
                }),
                Err(fault) => skipped.push(Skipped::new(nudge.setting, fault)),
            }
        }
        effects.sort_by(|a, b| b.change.share.abs().total_cmp(&a.change.share.abs()));
        SettingEffects {
            objective,
            partial: results.partial,
            baseline: results.baseline.odds,
            effects,
            skipped,
        }
    }
}

impl Skipped {
    pub(crate) const COUNT: &str = "it starts at 0 or false, and the rules change it";

    fn new(setting: impl ToString, reason: impl ToString) -> Self {
        Self {
            setting: setting.to_string(),
            reason: reason.to_string(),
        }
    }
}
