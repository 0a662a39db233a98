use super::{Bearings, Movement, Mover, Takes};
use crate::grid::{Heading, Spot};

/// Takes the shortest walk to the target, round walls.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seek;

impl Movement for Seek {
    const WORD: &'static str = "seek";
    const ABOUT: &'static str = "Take one step of the shortest walk to this target, round walls.";
    const TAKES: Takes = Takes::Walk;

    fn new(_: Bearings) -> Self {
        Self
    }

    fn draws(&self) -> bool {
        false
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        mover.best_step(Heading::TowardOrAside)
    }
}
