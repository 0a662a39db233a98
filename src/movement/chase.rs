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
    fn next(&self, mover: &mut impl Mover) -> Option<Spot> {
        let target = mover.nearest_target()?;
        let layout = mover.layout();
        let (row, col) = layout.row_and_col(mover.spot());
        let (target_row, target_col) = layout.row_and_col(target);
        let (mut rows, mut cols) = (target_row - row, target_col - col);
        if !layout.diagonals {
            if rows.abs() >= cols.abs() {
                cols = 0;
            } else {
                rows = 0;
            }
        }
        let spot = layout.spot_at(row + rows.signum(), col + cols.signum());
        mover.step_to(spot).or_else(|| mover.bump(spot))
    }
}
