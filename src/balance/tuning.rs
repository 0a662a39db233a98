//! Finds the value of a setting that gives wanted odds.

use super::error::{BalanceError, refuse};
use super::ladder::{Ladder, Spacing};
use super::search::{Probe, Search};
use super::{Reach, Trend, Variation, Workbench};
use crate::game::Scenario;
use crate::odds::{Basis, Estimate, Odds};
use crate::quest::{OUT_OF_TURNS, Setting};

/// The effort of measuring one value in full, in a tuning of no stated size: a second or two.
const DEFAULT_EFFORT: u64 = 1_000_000_000;

/// Finds the value of one setting whose chance of a win, or of one ending, is nearest a target.
///
/// ```
/// use gridquest::{QuestFile, Reach, Trend, Tuning, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
/// let tuning = Tuning::new(&bench, &"spawn_chance=0..1".parse()?, 0.5)?;
/// let tuned = tuning.runs(10_000).run()?;
/// assert_eq!((tuned.reach, tuned.trend), (Some(Reach::Met), Some(Trend::Falling)));
/// assert!((tuned.nearest.chance.share - 0.5).abs() < 0.03);
/// println!("--set {}", tuned.nearest.setting);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    pub(super) bench: Workbench,
    written: Scenario,
    variation: String,
    pub(super) ladder: Ladder,
    pub(super) target: f64,
    ending: Option<String>,
    runs: Option<u64>,
}

/// What a [`Tuning`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuned {
    /// The value that came nearest the target. Its odds are those of runs 0, 1, 2, ... of the
    /// workbench's seed, which the search never saw. In a partial result they are the search's own.
    pub nearest: Trial,
    /// Whether the target can be met. It is not known if the search was stopped.
    pub reach: Option<Reach>,
    /// How the chance moves. It is not known if the search was stopped in its first pass.
    pub trend: Option<Trend>,
    /// Every value that the search tried, in order of value.
    pub trials: Vec<Trial>,
    /// The games played in all.
    pub games: u64,
    /// Whether the work was stopped before it was done.
    pub partial: bool,
    /// That of the quest as written.
    pub(crate) basis: Basis,
    /// What was asked: the variation as it displays, the chance wanted, and of which ending.
    pub(crate) variation: String,
    pub(crate) target: f64,
    pub(crate) ending: Option<String>,
}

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

impl Tuning {
    /// Aims for a chance of `target`, from 0 to 1. It loads the quest across the range, so that a
    /// bad one is refused before any game is played.
    pub fn new(
        bench: &Workbench,
        variation: &Variation,
        target: f64,
    ) -> Result<Self, BalanceError> {
        if !(0.0..=1.0).contains(&target) {
            return refuse(format!("a target is a chance from 0 to 1, not {target}"));
        }
        let written = bench.scenario(&[])?;
        let ladder = Ladder::new(bench, variation, Spacing::Fine)?.sorted();
        // The second value shows a fractional step in a setting that must be whole.
        let second = 1.min(ladder.count() - 1);
        let rungs = Vec::from_iter(ladder.landmarks().into_iter().rev().chain([second]));
        let points = rungs.iter().map(|&rung| vec![ladder.setting(rung)]);
        bench.check(rungs.len(), points)?;
        Ok(Self {
            bench: bench.clone(),
            written,
            variation: variation.to_string(),
            ladder,
            target,
            ending: None,
            runs: None,
        })
    }

    /// Tunes the chance of the ending with this name, in place of any win.
    pub fn ending(self, name: &str) -> Result<Self, BalanceError> {
        let endings = self.written.rules().endings.iter();
        let endings = endings.map(|ending| &*ending.name);
        let names = Vec::from_iter(endings.chain([OUT_OF_TURNS]));
        if !names.contains(&name) {
            let names = names.join(", ");
            return refuse(format!(
                "the quest has no ending `{name}`; the choices are: {names}"
            ));
        }
        let ending = Some(name.into());
        Ok(Self { ending, ..self })
    }

    /// Plays this many games, up to [`Workbench::MOST_RUNS`], for the reported odds and with each
    /// value that comes close. The default is a second or two's worth, counted and not timed.
    pub fn runs(self, runs: u64) -> Self {
        let runs = Some(runs);
        Self { runs, ..self }
    }

    /// Searches, and then measures the nearest value afresh.
    pub fn run(&self) -> Result<Tuned, BalanceError> {
        let (bench, progress) = (&self.bench, &self.bench.progress);
        let landmarks = self.ladder.landmarks().into_iter();
        let samples = landmarks.map(|rung| vec![self.ladder.setting(rung)]);
        let runs = bench.runs(self.runs, DEFAULT_EFFORT, samples)?;
        let mut search = Search::new(self, runs);
        search.run()?;
        let Probe { rung, trial } = search.choice();
        progress.expect(progress.done() + runs);
        let fresh = self.trial(*rung, bench.seed, runs)?;
        Ok(Tuned {
            reach: search.reach(),
            trend: search.trend(),
            trials: search.trials().cloned().collect(),
            games: search.games() + fresh.odds.runs,
            partial: fresh.odds.partial,
            basis: bench.basis(&self.written),
            variation: self.variation.clone(),
            target: self.target,
            ending: self.ending.clone(),
            nearest: if fresh.odds.partial {
                trial.clone()
            } else {
                fresh
            },
        })
    }

    pub(super) fn trial(&self, rung: u64, seed: u64, runs: u64) -> Result<Trial, BalanceError> {
        let setting = self.ladder.setting(rung);
        let (odds, _) =
            (self.bench).play(&self.written, std::slice::from_ref(&setting), seed, runs)?;
        let outcome = self.ending.as_ref().and_then(|name| odds.outcome(name));
        Ok(Trial {
            setting,
            chance: outcome.map_or(odds.win, |outcome| outcome.estimate),
            odds,
        })
    }
}
