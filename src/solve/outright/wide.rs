//! Floats from 0 up that cannot overflow or underflow, for chances such as 2 to the power -5000.

use std::ops::{Add, AddAssign, Div, Mul};

/// 2 to the power 256.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// `digits` times [`BASE`] to the power `scale`. Each operation rounds once, as a float's does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wide {
    /// 0, or from 1 to below [`BASE`].
    digits: f64,
    scale: i32,
}

impl Wide {
    /// `digits` must be finite.
    fn scaled(mut digits: f64, mut scale: i32) -> Self {
        while digits >= BASE {
            (digits, scale) = (digits / BASE, scale + 1);
        }
        while digits < 1.0 && digits > 0.0 {
            (digits, scale) = (digits * BASE, scale - 1);
        }
        Self { digits, scale }
    }

    pub fn new(value: f64) -> Self {
        Self::scaled(value, 0)
    }

    pub fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    /// It is exact from 10^-230 to 10^300.
    pub fn to_float(self) -> f64 {
        let factor = if self.scale < 0 { BASE.recip() } else { BASE };
        (0..self.scale.unsigned_abs().min(6)).fold(self.digits, |value, _| value * factor)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let is_larger = other.is_zero() || !self.is_zero() && self.scale >= other.scale;
        let (large, small) = if is_larger {
            (self, other)
        } else {
            (other, self)
        };
        match large.scale - small.scale {
            0 => Self::scaled(large.digits + small.digits, large.scale),
            1 => Self::scaled(large.digits + small.digits / BASE, large.scale),
            _ => large,
        }
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::scaled(self.digits * other.digits, self.scale + other.scale)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::scaled(self.digits / other.digits, self.scale - other.scale)
    }
}
