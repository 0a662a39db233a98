use super::{Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Steps straight at the nearest target, and is stopped by whatever is in the way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chase;

impl Movement for Chase {
    const WORD: &'static str = "chase";
    const ABOUT: &'static str =
        "Step straight at the nearest of this target. Stay if that square is closed.";
    const TAKES: Takes = Takes::Target;

    fn new(_: Bearings) -> Self {
        Self
    }

    fn draws(&self) -> bool {
        false
    }

    #[inline(always)]
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        let target = mover.nearest_target()?;
        let (mut rows, mut cols) = mover.layout().offset(mover.spot(), target);
        if !mover.layout().diagonals {
            let closes_rows = match rows.abs() == cols.abs() && mover.draws_ties() {
                true => mover.pick(2) == 0,
                false => rows.abs() >= cols.abs(),
            };
            (rows, cols) = if closes_rows { (rows, 0) } else { (0, cols) };
        }
        let (row, col) = mover.layout().row_and_col(mover.spot());
        let spot = (mover.layout()).spot_at(row + rows.signum(), col + cols.signum());
        mover.step_to(spot).or_else(|| mover.bump(spot))
    }
}
