//! Whole-number sums of a figure, which come out the same in any order of adding.

use std::ops::RangeInclusive;

use ethnum::I256;
use serde::{Deserialize, Serialize};

use crate::game::Scenario;
use crate::quest::Quantity;

/// The largest reward of one game, either way. Sums of its square then fit in 256 bits.
pub(super) const MOST_REWARD: f64 = 1e18;

/// What a figure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    /// It is 0 or 1.
    Share,
    Whole,
    /// A reward, which is rounded to nine decimals.
    Billionth,
}

impl Unit {
    pub fn of(scenario: &Scenario, quantity: Quantity) -> Self {
        let is_plain = !scenario.quest().has_rewards() && scenario.discount() == 1.0;
        match quantity {
            Quantity::Win | Quantity::Outcome(_) => Self::Share,
            Quantity::Reward if is_plain => Self::Share,
            Quantity::Reward => Self::Billionth,
            Quantity::Measure(index) if scenario.rules().measures[index].is_share => Self::Share,
            Quantity::Turns | Quantity::Measure(_) => Self::Whole,
        }
    }

    /// How many make 1.
    pub fn in_one(self) -> f64 {
        if self == Self::Billionth { 1e9 } else { 1.0 }
    }

    /// The nearest whole number of units.
    pub fn count(self, value: f64) -> i128 {
        (value * self.in_one()).round() as i128
    }

    pub fn value(self, count: i128) -> f64 {
        count as f64 / self.in_one()
    }

    /// The counts that one game can give.
    pub(super) fn range(self) -> RangeInclusive<i128> {
        match self {
            Self::Share => 0..=1,
            Self::Whole => i32::MIN.into()..=i32::MAX.into(),
            Self::Billionth => self.count(-MOST_REWARD)..=self.count(MOST_REWARD),
        }
    }
}

/// The sum of some values, and of their squares.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sums {
    #[serde(with = "digits")]
    pub total: I256,
    #[serde(with = "digits")]
    pub squares: I256,
}

impl Sums {
    pub fn add(&mut self, value: i128, times: u64) {
        let total = I256::from(value) * I256::from(times);
        self.total += total;
        self.squares += total * value;
    }

    pub fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.squares += other.squares;
    }

    /// Whether they could be the sums of `runs` values from `min` to `max`.
    pub fn is_possible(&self, runs: u64, min: i128, max: i128) -> bool {
        let (runs, largest) = (I256::from(runs), I256::from(min.abs().max(max.abs())));
        (runs * min..=runs * max).contains(&self.total)
            && (self.total.abs()..=runs * largest * largest).contains(&self.squares)
    }

    pub fn mean(&self, runs: u64) -> f64 {
        self.total.as_f64() / runs.max(1) as f64
    }

    /// The sum of the squared distances of the values from their mean.
    pub fn spread(&self, runs: u64) -> f64 {
        let count = I256::from(runs.max(1));
        // Squares are summed about a whole number near the mean, so that no digits cancel.
        let (centre, rest) = (self.total / count, self.total % count);
        let squares = self.squares - centre * (self.total + rest);
        (squares.as_f64() - rest.as_f64() * rest.as_f64() / count.as_f64()).max(0.0)
    }
}

/// Stores a number as text, since few readers of JSON keep more than 64 bits.
pub(super) mod digits {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(number: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_offset_does_not_blur_the_spread() {
        for offset in [0, -2_000_000_000, 10_i128.pow(27)] {
            let mut sums = Sums::default();
            for value in [1, 2, 3, 4, 6] {
                sums.add(value + offset, 1);
            }
            assert!((sums.spread(5) - 14.8).abs() < 1e-9, "{offset}");
        }
    }
}
