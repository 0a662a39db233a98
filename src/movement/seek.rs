use super::{Bearings, Movement, Mover, Takes};
use crate::grid::{Routes, Spot};

/// Takes the shortest walk to the target, round walls.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seek;

impl Movement for Seek {
    const WORD: &'static str = "seek";
    const ABOUT: &'static str = "Take one step of the shortest walk to this target, round walls.";
    const TAKES: Takes = Takes::Target;

    fn new(_: Bearings) -> Self {
        Self
    }

    fn next(&self, mover: &mut impl Mover) -> Option<Spot> {
        let here = mover.spot();
        mover.choose_by_route(|routes, open| {
            routes
                .nearer(here, open.iter().map(|&spot| (spot, spot)))
                .or_else(|| sidestep(routes, here, open))
        })
    }
}

/// A step that loses no ground, so that a creature flows round those in its way.
fn sidestep(routes: &Routes, here: Spot, open: &[Spot]) -> Option<Spot> {
    let steps = routes.steps_from(here);
    if steps <= 1 || steps == Routes::CUT_OFF {
        return None;
    }
    open.iter()
        .copied()
        .find(|&spot| routes.steps_from(spot) == steps)
}
