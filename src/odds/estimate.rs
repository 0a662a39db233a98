//! Sampled figures, each with its 95% interval.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The point of the standard normal curve with 2.5% beyond it.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// The share of runs in which something happened, with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The runs in which it happened.
    pub count: u64,
    /// Their share of all runs, from 0 to 1.
    pub share: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn new(count: u64, runs: u64) -> Self {
        let n = runs as f64;
        let share = if runs == 0 { 0.0 } else { count as f64 / n };
        let centre = (count as f64 + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (n * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self {
            count,
            share,
            low: if count == 0 { 0.0 } else { centre - reach },
            high: if count == runs { 1.0 } else { centre + reach },
        }
    }

    /// Half the width of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// About how many runs hold any margin to `margin`, if the share is as it now seems.
    pub(super) fn runs_for(&self, margin: f64) -> f64 {
        let variance = self.share * (1.0 - self.share);
        Z * Z * (variance / (margin * margin)).max(0.5 / margin)
    }
}

/// The mean of a figure over the runs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// The low end of the interval. It is minus infinity with fewer than two runs.
    pub low: f64,
    /// The high end of the interval. It is infinity with fewer than two runs.
    pub high: f64,
    /// The least value in any run.
    pub min: i32,
    /// The greatest value in any run.
    pub max: i32,
}

/// Whole-number sums of a figure, which come out the same in any order of adding.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sums {
    #[serde(with = "digits")]
    total: i128,
    #[serde(with = "digits")]
    squares: u128,
    min: i32,
    max: i32,
}

impl Sums {
    pub const EMPTY: Self = Self {
        total: 0,
        squares: 0,
        min: i32::MAX,
        max: i32::MIN,
    };

    #[inline]
    pub fn add(&mut self, value: i32) {
        self.merge(&Self {
            total: value.into(),
            squares: u64::from(value.unsigned_abs()).pow(2).into(),
            min: value,
            max: value,
        });
    }

    #[inline]
    pub fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.squares += other.squares;
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }

    /// Whether they could be the sums of `runs` values, at least one, that are all `allowed`.
    pub fn is_possible(&self, runs: u64, allowed: RangeInclusive<i32>) -> bool {
        let [min, max] = [self.min, self.max].map(i128::from);
        let runs = i128::from(runs);
        let most_squares = runs * min.pow(2).max(max.pow(2));
        allowed.contains(&self.min)
            && allowed.contains(&self.max)
            && (runs * min..=runs * max).contains(&self.total)
            && (self.total.unsigned_abs()..=most_squares as u128).contains(&self.squares)
    }

    /// With Student's interval.
    pub fn mean(&self, runs: u64) -> Mean {
        let count = i128::from(runs.max(1));
        // Squares are summed about a whole number near the mean, so that no digits cancel.
        let (centre, rest) = (self.total / count, self.total % count);
        let squares = self.squares as i128 - centre * (self.total + rest);
        let (n, rest) = (count as f64, rest as f64);
        let variance = (squares as f64 - rest * rest / n).max(0.0) / (n - 1.0);
        let reach = match runs {
            0 | 1 => f64::INFINITY,
            _ => student_point(runs - 1) * (variance / n).sqrt(),
        };
        let mean = self.total as f64 / n;
        let (min, max) = if runs == 0 {
            (0, 0)
        } else {
            (self.min, self.max)
        };
        Mean {
            mean,
            low: mean - reach,
            high: mean + reach,
            min,
            max,
        }
    }

    /// With Wilson's interval, for a figure that is 0 or 1.
    pub fn share(&self, runs: u64) -> Mean {
        let Estimate { low, high, .. } = Estimate::new(self.total as u64, runs);
        Mean {
            low,
            high,
            ..self.mean(runs)
        }
    }
}

/// Stores a number as text, since few readers of JSON keep 128 bits.
mod digits {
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

/// The point of Student's t with 2.5% beyond it, to three decimals or better.
fn student_point(degrees: u64) -> f64 {
    const FEW: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    // Fisher's expansion in powers of 1 / degrees.
    const TERMS: [f64; 4] = [Z, 2.372_271, 2.822_499, 2.555_850];
    let expansion = || {
        TERMS
            .iter()
            .rev()
            .fold(0.0, |sum, term| sum / degrees as f64 + term)
    };
    FEW.get(usize::try_from(degrees - 1).unwrap_or(usize::MAX))
        .copied()
        .unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_of(values: &[i32]) -> Mean {
        let mut sums = Sums::EMPTY;
        values.iter().for_each(|&value| sums.add(value));
        sums.mean(values.len() as u64)
    }

    #[test]
    fn wilson_intervals_match_known_ones() {
        let rounded = |e: Estimate| [e.low, e.high].map(|end| (end * 1e6).round() / 1e6);
        assert_eq!(
            rounded(Estimate::new(384_262, 1_000_000)),
            [0.383309, 0.385216]
        );
        assert_eq!(rounded(Estimate::new(0, 10)), [0.0, 0.277533]);
        assert_eq!(rounded(Estimate::new(10, 10)), [0.722467, 1.0]);
        assert_eq!(rounded(Estimate::new(0, 0)), [0.0, 1.0]);
    }

    #[test]
    fn student_points_match_the_table() {
        for (degrees, point) in [(9, 2.262), (20, 2.086), (100, 1.984)] {
            assert!((student_point(degrees) - point).abs() < 0.001);
        }
    }

    #[test]
    fn a_large_offset_does_not_blur_the_spread() {
        for offset in [0, 2_000_000_000, -2_000_000_000] {
            let mean = mean_of(&[1, 2, 3, 4, 6].map(|value| value + offset));
            let reach = 2.776 * (3.7_f64 / 5.0).sqrt();
            assert!((mean.high - mean.mean - reach).abs() < 1e-6, "{mean:?}");
        }
    }

    #[test]
    fn one_run_tells_nothing_of_the_spread() {
        assert_eq!(mean_of(&[7]).high, f64::INFINITY);
    }
}
