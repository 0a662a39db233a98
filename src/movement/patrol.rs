use super::{Bearing, Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Keeps to one direction until the way is closed, then takes the next of a list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patrol(Vec<Bearing>);

impl Movement for Patrol {
    const WORD: &'static str = "patrol";
    const ABOUT: &'static str = "Keep to the first of these directions until the way is closed, \
        then to the next, and so on round the list.";
    const TAKES: Takes = Takes::Legs;

    fn new(bearings: Bearings) -> Self {
        Self(bearings.wanted)
    }

    fn bearings(&self) -> [&[Bearing]; 2] {
        [&self.0, &[]]
    }

    fn draws(&self) -> bool {
        false
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        let legs = self.0.len();
        let current = usize::from(*mover.leg());
        let (leg, spot) = (current..current + legs)
            .map(|leg| leg % legs)
            .find_map(|leg| Some((leg, mover.open_along(self.0[leg])?)))?;
        *mover.leg() = leg as u8;
        Some(spot)
    }
}
