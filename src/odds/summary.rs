//! What a simulation found.

use super::basis::Basis;
use super::estimate::{Estimate, Mean};
use super::series::Series;
use super::tally::Tally;
use crate::game::Ending;
use crate::quest::Verdict;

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
        let measures = rules.measures.iter().zip(&tally.measures);
        Self {
            runs,
            partial,
            win: Estimate::new(tally.wins(rules), runs),
            outcomes,
            turns: tally.turns.mean(runs),
            measures: measures
                .map(|(measure, sums)| Measure {
                    name: measure.name.clone(),
                    is_share: measure.is_share,
                    value: if measure.is_share {
                        sums.share(runs)
                    } else {
                        sums.mean(runs)
                    },
                })
                .collect(),
            basis: Basis::new(&series.scenario, series.seed, &series.player),
        }
    }

    /// The outcome of the ending with this name.
    pub fn outcome(&self, name: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.name == name)
    }

    /// The chance of a win, and of each ending.
    pub(super) fn estimates(&self) -> impl Iterator<Item = &Estimate> {
        (self.outcomes.iter().map(|outcome| &outcome.estimate)).chain([&self.win])
    }
}
