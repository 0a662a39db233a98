use super::{Bearing, Bearings, Movement, Mover, Takes};
use crate::grid::Spot;

/// Moves by so many rows and columns, over whatever lies between.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Jump(Bearings);

impl Movement for Jump {
    const WORD: &'static str = "jump";
    const ABOUT: &'static str = "Move by these [rows, columns], over whatever lies between and \
        no farther than the edge of the map. Stay if that square is closed.";
    const TAKES: Takes = Takes::Offset;
    const JUMPS: bool = true;

    fn new(bearings: Bearings) -> Self {
        Self(bearings)
    }

    fn bearings(&self) -> [&[Bearing]; 2] {
        [&self.0.wanted, &[]]
    }

    fn draws(&self) -> bool {
        self.0.wanted.len() > 1
    }

    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot> {
        let offset = mover.offset()?;
        let plus = (!self.0.wanted.is_empty()).then(|| self.0.draw(mover));
        let plus = plus.map_or((0, 0), |bearing| bearing.direction(mover.facing()).delta());
        let layout = mover.layout();
        let (row, col) = layout.row_and_col(mover.spot());
        let land = |from: i32, by: i32, size: usize| from.saturating_add(by).clamp(0, size as i32 - 1);
        let spot = layout.spot_at(
            land(row + plus.0, offset.0, layout.height),
            land(col + plus.1, offset.1, layout.width),
        );
        (mover.can_enter(spot).then_some(spot)).or_else(|| mover.bump(spot))
    }
}
