//! What a simulation found.

use super::basis::Basis;
use super::distribution::Distribution;
use super::estimate::{Estimate, Mean, Reading};
use super::series::Series;
use super::sums::Unit;
use super::tally::Tally;
use crate::game::Ending;
use crate::quest::{Quantity, Verdict};

/// A quest's odds, as measured.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The number of games played.
    pub runs: u64,
    /// Whether the work was stopped before it was done.
    pub partial: bool,
    /// The chance of any win.
    pub win: Estimate,
    /// Each ending in the order of the file, and last `out-of-turns`.
    pub outcomes: Vec<Outcome>,
    /// The length of a game.
    pub turns: Mean,
    /// The same in full.
    pub length: Distribution,
    /// A game's total reward, discounted. A quest that pays none pays 1 for a win.
    pub reward: Distribution,
    /// The quest's own measures.
    pub measures: Vec<Measure>,
    pub(crate) basis: Basis,
}

/// How often one ending came.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The ending's name.
    pub name: String,
    /// Whether it is a win.
    pub verdict: Verdict,
    /// Its share of the games.
    pub estimate: Estimate,
    /// The first run that ended so, if any did.
    pub example_run: Option<u64>,
}

/// One of a quest's `[measures]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// Its name.
    pub name: String,
    /// Whether it is true or false in each game, so that its mean is a share of the games.
    pub is_share: bool,
    /// Its mean over the games.
    pub value: Mean,
    /// How it is spread over them.
    pub distribution: Distribution,
}

impl Odds {
    pub(crate) fn new(series: &Series, tally: &Tally, partial: bool) -> Self {
        let (rules, runs) = (series.scenario.rules(), tally.runs);
        let outcome = |(index, &(count, first_run))| {
            let ending = Ending::new(rules, index);
            Outcome {
                name: ending.name.into(),
                verdict: ending.verdict,
                estimate: Estimate::new(count, runs),
                example_run: first_run,
            }
        };
        let outcomes: Vec<Outcome> = tally.endings.iter().enumerate().map(outcome).collect();
        let spread = |values, of| Distribution::new(values, runs, Unit::of(&series.scenario, of));
        let measures = rules.measures.iter().enumerate().map(|(index, measure)| {
            let distribution = spread(&tally.measures[index], Quantity::Measure(index));
            Measure {
                name: measure.name.clone(),
                is_share: measure.is_share,
                value: distribution.whole_mean(),
                distribution,
            }
        });
        let length = spread(&tally.turns, Quantity::Turns);
        Self {
            runs,
            partial,
            win: Estimate::new(tally.wins(rules), runs),
            outcomes,
            turns: length.whole_mean(),
            length,
            reward: spread(&tally.reward, Quantity::Reward),
            measures: measures.collect(),
            basis: Basis::new(&series.scenario, series.seed, &series.player),
        }
    }

    /// The outcome of the ending with this name.
    pub fn outcome(&self, name: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.name == name)
    }

    /// The mean of the [objective](crate::Objective) with this name, if the quest has it.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Simulation};
    /// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
    /// let odds = Simulation::new(&Scenario::new(&quest), 1).runs(100).run()?;
    /// assert_eq!(odds.reading("win"), Some(odds.win.into()));
    /// assert!(odds.reading("measures.dragon_slain").unwrap().is_share);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reading(&self, objective: &str) -> Option<Reading> {
        match (objective, objective.strip_prefix("outcomes.")) {
            ("win", _) => Some(self.win.into()),
            (_, Some(name)) => Some(self.outcome(name)?.estimate.into()),
            _ => Some(self.distribution(objective)?.reading),
        }
    }

    /// That of `turns`, `reward` or `measures.NAME`.
    pub fn distribution(&self, objective: &str) -> Option<&Distribution> {
        match objective {
            "turns" => Some(&self.length),
            "reward" => Some(&self.reward),
            _ => {
                let name = objective.strip_prefix("measures.")?;
                let measure = self.measures.iter().find(|measure| measure.name == name);
                Some(&measure?.distribution)
            }
        }
    }
}
