//! Numbers that are worked out without rounding.

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed};

use super::expression::{ArithmeticError, Number, Operator, Test};

/// An exact number: `0.6` is 3/5.
pub(crate) type Fraction = Ratio<i64>;

/// An expression whose value may be a fraction.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(Fraction),
    Whole(Number),
    Arithmetic(Operator, Box<[Amount; 2]>),
    If(Box<Test>, Box<[Amount; 2]>),
}

impl Operator {
    pub fn apply_exactly(self, a: Fraction, b: Fraction) -> Result<Fraction, ArithmeticError> {
        let result = match self {
            Self::Divide | Self::Modulo if b == Fraction::ZERO => {
                return Err(ArithmeticError::DivisionByZero);
            }
            Self::Add => a.checked_add(&b),
            Self::Subtract => a.checked_sub(&b),
            Self::Multiply => a.checked_mul(&b),
            Self::Divide => a.checked_div(&b),
            Self::Modulo => {
                let times = Self::Divide.apply_exactly(a, b)?;
                let times = Fraction::from(times.numer().div_euclid(*times.denom()));
                a.checked_sub(&Self::Multiply.apply_exactly(times, b)?)
            }
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gap => Some(Self::Subtract.apply_exactly(a, b)?.abs()),
        };
        // The least `i64` has no negative, which reducing a fraction may need.
        (result.filter(|value| *value.numer() != i64::MIN)).ok_or(ArithmeticError::TooManyDigits)
    }
}

/// `value`, rounded to a float.
pub(crate) fn decimal(value: Fraction) -> f64 {
    *value.numer() as f64 / *value.denom() as f64
}

/// Whole numbers in the same proportions, if they and their total fit.
pub(crate) fn in_whole_numbers(weights: &[Fraction]) -> Option<Vec<u64>> {
    let scaled = |weight: &Fraction, scale: i64| weight.checked_mul(&scale.into());
    let widen = |scale: i64, weight| scale.checked_mul(*scaled(weight, scale)?.denom());
    let scale = weights.iter().try_fold(1, widen)?;
    let whole = weights
        .iter()
        .map(|weight| Some(scaled(weight, scale)?.to_integer() as u64));
    let whole: Vec<u64> = whole.collect::<Option<_>>()?;
    whole
        .iter()
        .try_fold(0_u64, |total, &weight| total.checked_add(weight))?;
    Some(whole)
}
