//! What is counted over many games.

use std::ops::Range;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::batch::{Batch, lock};
use super::histogram::Histogram;
use super::job_pool::Failure;
use super::repeats::Repeats;
use super::sums::Unit;
use super::{Estimate, RunResult};
use crate::game::{Runner, Scenario};
use crate::quest::Quantity;
use crate::quest::model::Rules;

/// Counts of some games. Only whole numbers are kept, so no order of merging changes them.
///
/// Shards store it as it is, so a change to its fields needs a new format of shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub runs: u64,
    /// For each ending and then `out-of-turns`: how often it came, and the first run that had it.
    pub(super) endings: Vec<(u64, Option<u64>)>,
    pub(super) turns: Histogram,
    pub(super) reward: Histogram,
    pub(super) measures: Vec<Histogram>,
}

impl Tally {
    pub fn new(rules: &Rules) -> Self {
        Self {
            runs: 0,
            endings: vec![(0, None); rules.endings.len() + 1],
            turns: Histogram::default(),
            reward: Histogram::default(),
            measures: vec![Histogram::default(); rules.measures.len()],
        }
    }

    /// Adds one slice of `batch`. Each thread also makes a `notebook`, and `notes` its runs in that.
    /// The notebooks come back even after a fault.
    pub(super) fn play<N: Send>(
        &mut self,
        batch: &Batch<'_>,
        notebook: impl Fn() -> N + Sync,
        note: impl Fn(&mut N, &RunResult) + Sync,
    ) -> (Vec<N>, Result<(), Failure>) {
        let (scenario, notebooks) = (&batch.series().scenario, Mutex::new(Vec::new()));
        let shares = batch.share_runners(|runner| {
            let (mut share, mut notes) = (Share::new(scenario), notebook());
            let mut result = RunResult::new(scenario.rules());
            let count = |runner: &mut Runner<'_, ()>, run, ending| {
                result.take(runner, run, ending)?;
                share.add(&result);
                note(&mut notes, &result);
                Ok(())
            };
            let played = batch.play(runner, |_, run| run, count);
            lock(&notebooks).push(notes);
            played.map(|()| share.finish())
        });
        let merged = shares.map(|shares| shares.iter().for_each(|share| self.merge(share)));
        (std::mem::take(&mut lock(&notebooks)), merged)
    }

    pub fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        for (mine, theirs) in self.endings.iter_mut().zip(&other.endings) {
            let first_run = mine.1.into_iter().chain(theirs.1).min();
            *mine = (mine.0 + theirs.0, first_run);
        }
        self.turns.merge(&other.turns);
        self.reward.merge(&other.reward);
        for (mine, theirs) in self.measures.iter_mut().zip(&other.measures) {
            mine.merge(theirs);
        }
    }

    pub(super) fn wins(&self, rules: &Rules) -> u64 {
        let endings = self.endings.iter().enumerate();
        let wins = endings.filter(|&(ending, _)| rules.is_win(ending));
        wins.map(|(_, (count, _))| count).sum()
    }

    /// The chance of each ending, and of a win.
    pub(super) fn estimates(&self, rules: &Rules) -> impl Iterator<Item = Estimate> + Clone {
        let counts = self.endings.iter().map(|&(count, _)| count);
        (counts.chain([self.wins(rules)])).map(|count| Estimate::new(count, self.runs))
    }

    /// Whether it could be the tally of these `runs`, of which there is at least one.
    pub fn is_possible(&self, scenario: &Scenario, runs: &Range<u64>) -> bool {
        let ended = self.endings.iter().map(|&(count, _)| u128::from(count));
        let has_example = |&(count, first_run): &(u64, Option<u64>)| match first_run {
            Some(run) => count > 0 && runs.contains(&run),
            None => count == 0,
        };
        let fits = |values: &Histogram, of| values.is_possible(runs, Unit::of(scenario, of));
        let mut measures = self.measures.iter().enumerate();
        self.runs == runs.end - runs.start
            && self.endings.len() == scenario.rules().endings.len() + 1
            && self.measures.len() == scenario.rules().measures.len()
            && ended.sum::<u128>() == u128::from(self.runs)
            && self.endings.iter().all(has_example)
            && fits(&self.turns, Quantity::Turns)
            && fits(&self.reward, Quantity::Reward)
            && measures.all(|(index, values)| fits(values, Quantity::Measure(index)))
    }
}

/// One thread's part of a tally, in the making.
struct Share {
    endings: Vec<(u64, Option<u64>)>,
    turns: Repeats,
    reward: Repeats,
    measures: Vec<Repeats>,
}

impl Share {
    fn new(scenario: &Scenario) -> Self {
        let rules = scenario.rules();
        let measures = rules.measures.iter().map(|_| Repeats::new(Unit::Whole));
        Self {
            endings: vec![(0, None); rules.endings.len() + 1],
            turns: Repeats::new(Unit::Whole),
            reward: Repeats::new(Unit::of(scenario, Quantity::Reward)),
            measures: measures.collect(),
        }
    }

    /// Runs must come in rising order.
    #[inline]
    fn add(&mut self, result: &RunResult) {
        let (run, (count, first_run)) = (result.run, &mut self.endings[result.outcome]);
        (*count, *first_run) = (*count + 1, first_run.or(Some(run)));
        self.turns.add_whole(result.turns as i32, run);
        self.reward.add(result.reward, run);
        for (values, &value) in self.measures.iter_mut().zip(&result.measures) {
            values.add_whole(value, run);
        }
    }

    fn finish(self) -> Tally {
        Tally {
            runs: self.endings.iter().map(|(count, _)| count).sum(),
            endings: self.endings,
            turns: self.turns.finish(),
            reward: self.reward.finish(),
            measures: self.measures.into_iter().map(Repeats::finish).collect(),
        }
    }
}
