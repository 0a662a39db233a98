//! What a click on a square means.

use gridquest::{Direction, Square};

/// The direction whose signs are those of the way from `from` to `to`.
pub fn bearing(from: Square, to: Square) -> Option<Direction> {
    let signs = (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32);
    Direction::ALL.into_iter().find(|way| way.delta() == signs)
}
