//! Where each simple move lands, from each square.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use prefetch_index::prefetch_index;

use crate::grid::{Layout, Spot};
use crate::quest::limits;

const SPOT_BITS: u32 = 23;
const LEG_BITS: u32 = 6;
const _: () = assert!((limits::MAP_SIDE + 3).next_power_of_two().pow(2) <= 1 << SPOT_BITS);

/// Where a move ends, and the creature's leg after it.
///
/// All that it tells besides the spot lies in higher bits. So a look-up of that spot's cell, which
/// has to be checked anyway, fails for every landing that needs more care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::game) struct Landing(u32);

impl Landing {
    pub(super) const MOST_LEGS: usize = 1 << LEG_BITS;
    /// The table cannot tell.
    pub const UNKNOWN: Self = Self(1 << 31);
    /// The square is closed, and the move makes another attempt.
    pub(super) const DRAW_AGAIN: Self = Self(1 << 30);
    const EVENTFUL: u32 = 1 << 29;
    const LEG: u32 = ((1 << LEG_BITS) - 1) << SPOT_BITS;

    /// It is eventful if it may set off a rule or an ending, with nobody there.
    pub(super) fn new(spot: Spot, leg: u8, is_eventful: bool) -> Self {
        Self(spot.0 | u32::from(leg) << SPOT_BITS | if is_eventful { Self::EVENTFUL } else { 0 })
    }

    /// Its spot, if that is known.
    #[inline(always)]
    pub fn spot(self) -> Option<Spot> {
        (self.0 < Self::DRAW_AGAIN.0).then_some(Spot(self.0 % (1 << SPOT_BITS)))
    }

    /// Its spot, or one off the grid if it is eventful or not known.
    #[inline(always)]
    pub fn quiet_spot(self) -> Spot {
        Spot(self.0 & !Self::LEG)
    }

    /// The same, but off the grid too for any leg but the first.
    #[inline(always)]
    pub fn plain_spot(self) -> Spot {
        Spot(self.0)
    }

    #[inline(always)]
    pub fn leg(self) -> u8 {
        ((self.0 & Self::LEG) >> SPOT_BITS) as u8
    }

    #[inline(always)]
    pub fn is_eventful(self) -> bool {
        self.0 & Self::EVENTFUL != 0
    }

    #[inline(always)]
    pub fn draws_again(self) -> bool {
        self.0 & Self::DRAW_AGAIN.0 != 0
    }

    /// What to add to `from` to get this landing, or one that means the same.
    fn shift_from(self, from: Spot) -> u32 {
        self.spot().map_or(self.0, |_| self.0.wrapping_sub(from.0))
    }
}

/// A row of landings for each square, in which each simple move of the quest has some columns.
///
/// Landings are kept as shifts from their square, so that squares with like surroundings share a
/// row. The rows of a large map then still fit the processor's cache.
#[derive(Debug, Default)]
pub(in crate::game) struct Atlas {
    /// Where each spot's row starts.
    rows: Box<[u32]>,
    shifts: Box<[u32]>,
}

impl Atlas {
    /// `fill` writes the `width` landings from one of `squares`. Any other has none that is known.
    pub(super) fn new(
        layout: &Layout,
        width: usize,
        squares: impl Iterator<Item = Spot>,
        mut fill: impl FnMut(Spot, &mut Vec<Landing>),
    ) -> Self {
        let mut rows = layout.grid(0);
        let mut shifts = vec![Landing::UNKNOWN.0; width];
        let (mut starts, hasher) = (HashTable::new(), FixedState::default());
        let mut landings = Vec::new();
        for from in squares {
            fill(from, &mut landings);
            let end = shifts.len();
            shifts.extend(landings.drain(..).map(|landing| landing.shift_from(from)));
            let row = |&start: &u32| &shifts[start as usize..][..width];
            let (new, hash) = (end as u32, |start: &u32| hasher.hash_one(row(start)));
            let entry = starts.entry(hash(&new), |known| row(known) == row(&new), hash);
            rows[from] = *entry.or_insert(new).get();
            if rows[from] != new {
                shifts.truncate(end);
            }
        }
        Self {
            rows: rows.values_mut()[..].into(),
            shifts: shifts.into(),
        }
    }

    #[inline(always)]
    pub fn pages(&self) -> Pages<'_> {
        Pages {
            rows: &self.rows,
            shifts: &self.shifts,
        }
    }
}

/// An [`Atlas`] in a form that can stay in registers.
#[derive(Clone, Copy)]
pub(in crate::game) struct Pages<'a> {
    rows: &'a [u32],
    shifts: &'a [u32],
}

impl Pages<'_> {
    #[inline(always)]
    pub fn prefetch(&self, from: Spot) {
        prefetch_index(self.rows, from.0 as usize);
    }

    #[inline(always)]
    pub fn landing(&self, from: Spot, column: u32) -> Option<Landing> {
        let row = *self.rows.get(from.0 as usize)?;
        let shift = self.shifts.get((row + column) as usize)?;
        Some(Landing(from.0.wrapping_add(*shift)))
    }

    /// How many spots it has rows for.
    #[inline(always)]
    pub fn spots(&self) -> usize {
        self.rows.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;

    #[test]
    fn like_squares_share_a_row() {
        let layout = Layout::new(300, 300, true);
        let east = |from| match layout.square(from).col {
            299 => Landing::DRAW_AGAIN,
            col => Landing::new(layout.step(from, Direction::East), 5, col == 7),
        };
        let atlas = Atlas::new(&layout, 1, layout.spots(), |from, row| row.push(east(from)));
        // The row that knows nothing, and those of the plain squares, column 7 and the edge.
        assert_eq!(atlas.shifts.len(), 4);
        for from in layout.spots() {
            let (found, given) = (atlas.pages().landing(from, 0).unwrap(), east(from));
            assert_eq!(found.draws_again(), given.draws_again());
            assert!(found.draws_again() || found == given);
        }
        assert_eq!(
            atlas.pages().landing(Spot::NOWHERE, 0).unwrap().spot(),
            None
        );
    }
}
