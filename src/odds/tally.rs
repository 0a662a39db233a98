//! What is counted over many games.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::estimate::Sums;
use super::job_pool::Failure;
use super::paired::Wins;
use crate::game::{Fault, Runner};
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
    pub(super) turns: Sums,
    pub(super) measures: Vec<Sums>,
}

impl Tally {
    pub fn new(rules: &Rules) -> Self {
        Self {
            runs: 0,
            endings: vec![(0, None); rules.endings.len() + 1],
            turns: Sums::EMPTY,
            measures: vec![Sums::EMPTY; rules.measures.len()],
        }
    }

    /// Adds one slice of `batch`, and notes its games in `wins`.
    pub(super) fn play(&mut self, batch: &Batch<'_>, wins: Option<&Wins>) -> Result<(), Failure> {
        let rules = batch.series().scenario.rules();
        let shares = batch.share_runners(|runner| {
            let mut share = Self::new(rules);
            let count = |runner: &mut Runner<'_, ()>, run, ending| {
                wins.inspect(|wins| wins.note(run, rules.is_win(ending)));
                share.add(runner, run, ending)
            };
            batch.play(runner, |_, run| run, count)?;
            Ok(share)
        })?;
        shares.iter().for_each(|share| self.merge(share));
        Ok(())
    }

    /// Counts a game that has reached the ending at this index. Runs must come in rising order.
    #[inline]
    fn add(&mut self, runner: &mut Runner<'_, ()>, run: u64, ending: usize) -> Result<(), Fault> {
        let (count, first_run) = &mut self.endings[ending];
        (*count, *first_run) = (*count + 1, first_run.or(Some(run)));
        self.runs += 1;
        self.turns.add(runner.turns() as i32);
        runner.take_measures(|index, value| self.measures[index].add(value))
    }

    pub fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.turns.merge(&other.turns);
        for (mine, theirs) in self.endings.iter_mut().zip(&other.endings) {
            let first_run = mine.1.into_iter().chain(theirs.1).min();
            *mine = (mine.0 + theirs.0, first_run);
        }
        for (mine, theirs) in self.measures.iter_mut().zip(&other.measures) {
            mine.merge(theirs);
        }
    }

    pub fn wins(&self, rules: &Rules) -> u64 {
        let endings = self.endings.iter().enumerate();
        let wins = endings.filter(|&(ending, _)| rules.is_win(ending));
        wins.map(|(_, (count, _))| count).sum()
    }

    /// Whether it could be the tally of these `runs`, of which there is at least one.
    pub fn is_possible(&self, rules: &Rules, runs: &Range<u64>) -> bool {
        let ended = self.endings.iter().map(|&(count, _)| u128::from(count));
        let has_example = |&(count, first_run): &(u64, Option<u64>)| match first_run {
            Some(run) => count > 0 && runs.contains(&run),
            None => count == 0,
        };
        let mut measures = self.measures.iter().zip(&rules.measures);
        self.runs == runs.end - runs.start
            && self.endings.len() == rules.endings.len() + 1
            && self.measures.len() == rules.measures.len()
            && ended.sum::<u128>() == self.runs.into()
            && self.endings.iter().all(has_example)
            && self.turns.is_possible(self.runs, 0..=i32::MAX)
            && measures.all(|(sums, measure)| match measure.is_share {
                true => sums.is_possible(self.runs, 0..=1),
                false => sums.is_possible(self.runs, i32::MIN..=i32::MAX),
            })
    }
}
