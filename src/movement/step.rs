use super::{Bearing, Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Aims in one of some directions at random, whatever lies there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step(Bearings);

impl Movement for Step {
    const WORD: &'static str = "step";
    const ABOUT: &'static str = "Aim in this direction, or in one of these at random or by weight. \
        If that square is closed, try those of `blocked`, or else stay.";
    const TAKES: Takes = Takes::DirectionsAndFallback;

    fn new(bearings: Bearings) -> Self {
        Self(bearings)
    }

    fn bearings(&self) -> [&[Bearing]; 2] {
        [&self.0.wanted, &self.0.fallback]
    }

    fn draws(&self) -> bool {
        self.0.wanted.len() > 1
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        let (aim, fallback) = (self.0.draw(mover), &self.0.fallback);
        mover
            .open_along(aim)
            .or_else(|| fallback.iter().find_map(|&other| mover.open_along(other)))
.or_else(|| mover.bump(aim.step(mover.layout(), mover.spot(), mover.facing())))
    }
}
