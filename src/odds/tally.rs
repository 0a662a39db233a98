//! What is counted over many games.

use super::estimate::Sums;
use crate::game::{Fault, Runner};
use crate::quest::model::Rules;

/// Counts of some games. Only whole numbers are kept, so no order of merging changes them.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub runs: u64,
    /// For each ending and then `out-of-turns`: how often it came, and the first run that had it.
    pub endings: Vec<(u64, u64)>,
    pub turns: Sums,
    pub measures: Vec<Sums>,
    /// A measure of the work that the games took, which is the same on any machine.
    pub effort: u64,
}

impl Tally {
    pub fn new(rules: &Rules) -> Self {
        Self {
            runs: 0,
            endings: vec![(0, u64::MAX); rules.endings.len() + 1],
            turns: Sums::EMPTY,
            measures: vec![Sums::EMPTY; rules.measures.len()],
            effort: 0,
        }
    }

    /// Counts a game that has reached the ending at this index.
    #[inline]
    pub fn add(
        &mut self,
        runner: &mut Runner<'_, ()>,
        run: u64,
        ending: usize,
    ) -> Result<(), Fault> {
        let (count, first_run) = &mut self.endings[ending];
        (*count, *first_run) = (*count + 1, run.min(*first_run));
        self.runs += 1;
        self.effort += runner.effort();
        self.turns.add(runner.turns() as i32);
        runner.take_measures(|index, value| self.measures[index].add(value))
    }

    /// About how many games like these take this much effort, or 0 if there have been none.
    pub fn runs_worth(&self, effort: u64) -> u64 {
        let each = self.effort.checked_div(self.runs);
        each.map_or(0, |each| effort / each.max(1))
    }

    pub fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.effort += other.effort;
        self.turns.merge(&other.turns);
        for (mine, theirs) in self.endings.iter_mut().zip(&other.endings) {
            *mine = (mine.0 + theirs.0, mine.1.min(theirs.1));
        }
        for (mine, theirs) in self.measures.iter_mut().zip(&other.measures) {
            mine.merge(theirs);
        }
    }
}
