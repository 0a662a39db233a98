use super::{Bearing, Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Steps to an open square at random, and stays only when there is none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wander(Vec<Bearing>);

impl Movement for Wander {
    const WORD: &'static str = "wander";
    const ABOUT: &'static str = "Step at random in one of these directions that is open \
        (\"any\" for all of them). Stay only when none is.";
    const TAKES: Takes = Takes::Directions;

    fn new(bearings: Bearings) -> Self {
        Self(bearings.wanted)
    }

    fn bearings(&self) -> [&[Bearing]; 2] {
        [&self.0, &[]]
    }

    fn draws(&self) -> bool {
        self.0.len() > 1
    }

    #[inline(always)]
    fn next(&self, mover: &mut impl Mover) -> Option<Spot> {
        mover.pick_open_step(&self.0)
    }
}
