use super::{Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Jumps to a square of the target at random.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Teleport;

impl Movement for Teleport {
    const WORD: &'static str = "teleport";
    const ABOUT: &'static str = "Jump to a square of this place at random, \
        choosing among the open ones and the creature's own.";
    const TAKES: Takes = Takes::Target;
    const JUMPS: bool = true;

    fn new(_: Bearings) -> Self {
        Self
    }

    fn draws(&self) -> bool {
        true
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        mover.pick_target_square()
    }
}
