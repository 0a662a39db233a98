//! What one game came to.

use super::sums::MOST_REWARD;
use crate::game::{Fault, Runner};
use crate::quest::Quantity;
use crate::quest::model::Rules;

/// What one run came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunResult {
    /// Its number.
    pub run: u64,
    /// The place of its ending in [`Odds::outcomes`](crate::Odds::outcomes).
    pub outcome: usize,
    /// How many turns it lasted.
    pub turns: u32,
    /// Its total reward, discounted.
    pub reward: f64,
    /// The quest's measures, in the order of the file. A condition is 0 or 1.
    pub measures: Vec<i32>,
}

impl RunResult {
    /// Room for any run of a quest.
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            run: 0,
            outcome: 0,
            turns: 0,
            reward: 0.0,
            measures: vec![0; rules.measures.len()],
        }
    }

    /// Takes the figures of the game that `runner` has just played to this `outcome`.
    #[inline]
    pub(crate) fn take(
        &mut self,
        runner: &mut Runner<'_, ()>,
        run: u64,
        outcome: usize,
    ) -> Result<(), Fault> {
        (self.run, self.outcome) = (run, outcome);
        (self.turns, self.reward) = (runner.turns(), runner.reward());
        if self.reward.abs() > MOST_REWARD {
            return Err(runner.fault("the total reward is past the limit of 10^18 either way"));
        }
        runner.take_measures(|index, value| self.measures[index] = value)
    }

    #[inline]
    pub(crate) fn value(&self, rules: &Rules, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Win => u8::from(rules.is_win(self.outcome)).into(),
            Quantity::Reward => self.reward,
            Quantity::Turns => self.turns.into(),
            Quantity::Outcome(index) => u8::from(self.outcome == index).into(),
            Quantity::Measure(index) => self.measures[index].into(),
        }
    }
}
