//! A simple move as a look-up in the atlas, for games that nobody watches.

use crate::game::crowd::Cell;
use crate::grid::Direction;
use crate::quest::model::Move;

/// The part of a [`Stride`] that is enough for a move that comes to nothing more.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct Gait {
    /// Its first column in the atlas. There is one for each leg, or else for each pick.
    pub column: u32,
    /// The same if it makes no draw, and otherwise a column with no answers, which spares a test.
    pub column_without_draw: u32,
    /// What the draw picks among. It is 0 if there is no draw, which always picks 0.
    pub picks: u64,
    /// The parts of a cell that make the landing wrong, or more than a move.
    pub wary_of: Cell,
    pub presence: Cell,
}

/// The gait that never has an answer.
impl Default for Gait {
    fn default() -> Self {
        Self {
            column: Self::NO_COLUMN,
            column_without_draw: Self::NO_COLUMN,
            picks: 0,
            wary_of: Cell::ANYTHING,
            presence: Cell::EMPTY,
        }
    }
}

impl Gait {
    pub(super) const NO_COLUMN: u32 = u32::MAX / 2;

    #[inline(always)]
    pub fn has_answers(&self) -> bool {
        self.column != Self::NO_COLUMN
    }
}

/// One move of one kind.
#[derive(Debug)]
pub(in crate::game) struct Stride {
    /// The move in full.
    pub order: Move,
    pub gait: Gait,
    /// The columns for each direction faced, or 0 if facing makes no difference.
    pub(super) per_facing: u32,
    /// Whether an ending may depend on any move that it makes.
    pub is_watched: bool,
    /// The parts of a cell that make the landing wrong.
    pub obstacles: Cell,
}

impl Stride {
    /// The column of the first pick. A creature that cannot patrol is always on leg 0.
    #[inline(always)]
    pub fn column(&self, facing: Direction, leg: u8) -> u32 {
        self.gait.column + facing as u32 * self.per_facing + u32::from(leg)
    }
}
