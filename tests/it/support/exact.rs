//! Chances as exact fractions.

use gridquest::Branch;

/// A fraction of any size.
pub type Exact = num_rational::BigRational;

pub fn ratio(top: u64, bottom: u64) -> Exact {
    Exact::new(top.into(), bottom.into())
}

pub fn chance_of(branch: &Branch) -> Exact {
    let factors = branch.odds.iter();
    factors.map(|&(top, bottom)| ratio(top, bottom)).product()
}
