use super::{Bearings, Movement, Mover, Takes};
use crate::grid::{Heading, Spot};

/// Steps to where the target has the longest walk, and stays when cornered.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flee;

impl Movement for Flee {
    const WORD: &'static str = "flee";
    const ABOUT: &'static str =
        "Step to where this target has the longest walk. Stay if no step gains ground.";
    const TAKES: Takes = Takes::Walk;

    fn new(_: Bearings) -> Self {
        Self
    }

    fn draws(&self) -> bool {
        false
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        mover.best_step(Heading::Away)
    }
}
