//! Sums of floats that are rounded outward, so that the exact sum lies between their ends.

use std::ops::{Add, Neg};

use crate::quest::model::{Fraction, decimal};

/// The floats between which an exact number lies. They are equal for as long as nothing is rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

/// The highest float that is at most `a + b`.
#[inline]
pub(crate) fn sum_below(a: f64, b: f64) -> f64 {
    // Knuth's two-sum gives exactly what rounding has left out.
    let sum = a + b;
    let part = sum - a;
    let left_out = (a - (sum - part)) + (b - part);
    if left_out < 0.0 { sum.next_down() } else { sum }
}

impl Interval {
    pub const fn exactly(value: f64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    /// Its product with a `share` from 0 to 1.
    pub fn times(self, share: f64) -> Self {
        let below = |end: f64| match end * share {
            product if end.mul_add(share, -product) < 0.0 => product.next_down(),
            product => product,
        };
        Self {
            low: below(self.low),
            high: -below(-self.high),
        }
    }
}

impl From<Fraction> for Interval {
    fn from(value: Fraction) -> Self {
        let (near, digits) = (decimal(value), f64::MANTISSA_DIGITS);
        let is_exact =
            value.denom().count_ones() == 1 && value.numer().unsigned_abs() >> digits == 0;
        // Otherwise it has been rounded three times at most.
        let error = if is_exact {
            0.0
        } else {
            3.0 * f64::EPSILON * near.abs()
        };
        Self {
            low: near - error,
            high: near + error,
        }
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            low: sum_below(self.low, other.low),
            high: -sum_below(-self.high, -other.high),
        }
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_hold_the_exact_answer_and_are_exact_where_they_can_be() {
        let of = |top, bottom| Interval::from(Fraction::new(top, bottom));
        let nothing = of(1, 10) + of(2, 10) + -of(3, 10);
        assert!(nothing.low < 0.0 && 0.0 < nothing.high && nothing.high < 1e-15);
        assert_eq!((of(5, 4) + of(-3, 1)).times(0.5), Interval::exactly(-0.875));
        assert_eq!(sum_below(1.0, -1e-30), 1_f64.next_down());
        assert_eq!(sum_below(1.0, 1e-30), 1.0);
    }
}
