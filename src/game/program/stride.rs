//! A simple move as a table of where it lands, for games that nobody watches.

use std::sync::Arc;

use crate::game::crowd::Cell;
use crate::grid::{Direction, Spot};

/// Where a move ends, and the creature's leg after it. Nowhere means that the table cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::game) struct Landing(u32);

impl Landing {
    /// The square is closed, and the move makes another attempt.
    pub const DRAW_AGAIN: Self = Self(1);
    /// Above every spot's bits, so that an eventful landing is past the last cell.
    const EVENTFUL: u32 = 1 << 31;

    /// It is eventful if it may set off a rule or an ending, with nobody there.
    pub(super) fn new(spot: Spot, leg: u8, is_eventful: bool) -> Self {
        Self(spot.0 << 8 | u32::from(leg) | if is_eventful { Self::EVENTFUL } else { 0 })
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot((self.0 & !Self::EVENTFUL) >> 8)
    }

    /// Its spot, or one off the grid if it is eventful.
    #[inline(always)]
    pub fn quiet_spot(self) -> Spot {
        Spot(self.0 >> 8)
    }

    #[inline(always)]
    pub fn leg(self) -> u8 {
        self.0 as u8
    }
}

/// One move of one kind. The default never has an answer.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(in crate::game) struct Stride {
    /// For each square, each direction faced, and each leg or draw.
    pub(super) landings: Arc<[Landing]>,
    /// The landings for each square.
    pub(super) width: usize,
    /// The landings for each direction faced, or 0 if facing makes no difference.
    pub(super) per_facing: u8,
    /// What the draw picks among. It is 0 if there is no draw, which always picks 0.
    pub picks: u64,
    /// Whether an ending may depend on any move that it makes.
    pub is_watched: bool,
    /// The parts of a cell that make the table's answer wrong.
    pub obstacles: Cell,
    /// Those, and the parts that make a landing there more than a move.
    pub wary_of: Cell,
    pub presence: Cell,
}

impl Stride {
    pub fn has_table(&self) -> bool {
        self.width > 0
    }

    /// A creature that cannot patrol is always on leg 0.
    #[inline(always)]
    pub fn landing(&self, from: Spot, leg: u8, pick: usize) -> Option<Landing> {
        let index = from.0 as usize * self.width + usize::from(leg) + pick;
        self.landings.get(index).copied()
    }

    /// What to add to a pick for the direction that the player chose.
    #[inline(always)]
    pub fn facing_offset(&self, facing: Direction) -> usize {
        facing as usize * usize::from(self.per_facing)
    }
}
