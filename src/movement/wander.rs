use tinyvec::TinyVec;

use super::{Bearing, Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Steps to an open square at random, and stays only when there is none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wander(Bearings);

impl Wander {
    #[inline(never)]
    fn next_by_weight(&self, mover: &mut impl Mover) -> Option<Spot> {
        let Bearings { wanted, weights, .. } = &self.0;
        let if_open = |(&way, &weight)| mover.open_along(way).map_or(0, |_| weight);
        let weights = TinyVec::<[u64; 8]>::from_iter(wanted.iter().zip(weights).map(if_open));
        let index = weights.iter().any(|&weight| weight > 0).then(|| mover.pick_weighted(&weights))?;
        mover.open_along(wanted[index])
    }
}

impl Movement for Wander {
    const WORD: &'static str = "wander";
    const ABOUT: &'static str = "Step at random, or by weight, in one of these directions that is open \
        (\"any\" for all of them). Stay only when none is.";
    const TAKES: Takes = Takes::Directions;

    fn new(bearings: Bearings) -> Self {
        Self(bearings)
    }

    fn bearings(&self) -> [&[Bearing]; 2] {
        [&self.0.wanted, &[]]
    }

    fn draws(&self) -> bool {
        self.0.wanted.len() > 1
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        match self.0.are_even::<M>() {
            true => mover.pick_open_step(&self.0.wanted),
            false => self.next_by_weight(mover),
        }
    }
}
