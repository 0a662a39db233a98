//! Counts of what happened, in memory that grows with neither runs nor turns.

use foldhash::HashMap;

use crate::grid::{Layout, Square};
use crate::quest::model::KindId;

/// The most spans of turns that are told apart.
const MOST_SPANS: u32 = 1024;
/// The most blocks of squares that are told apart.
const MOST_BLOCKS: usize = 128 * 128;

/// The side of the smallest blocks that are few enough on this map.
pub(super) fn block_side(layout: &Layout) -> usize {
    let blocks = |side| layout.height.div_ceil(side) * layout.width.div_ceil(side);
    (1..).find(|&side| blocks(side) <= MOST_BLOCKS).unwrap_or(1)
}

/// A block of squares, by its row and column among the blocks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Block(u16, u16);

impl Block {
    pub fn holding(square: Square, side: usize) -> Self {
        Self((square.row / side) as u16, (square.col / side) as u16)
    }

    pub fn place(self) -> Square {
        Square::new(self.0.into(), self.1.into())
    }
}

/// Something that is counted by where it happens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Local {
    Appearance(KindId),
    Arrival(KindId),
    Death(KindId),
}

/// Something that is counted by when it happens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Dated {
    Death { of: KindId, by: Option<KindId> },
    Ending(usize),
}

/// Whole-number counts, which come out the same in any order of merging.
#[derive(Default)]
pub(super) struct Ledger {
    pub runs: u64,
    pub effort: u64,
    pub places: HashMap<(Local, Block), u64>,
    /// By span of turns.
    pub times: HashMap<(Dated, u32), u64>,
    /// A span is two to this power of turns: the least that fits the latest turn.
    pub shift: u32,
}

impl Ledger {
    pub fn note_place(&mut self, what: Local, block: Block) {
        *self.places.entry((what, block)).or_default() += 1;
    }

    pub fn note_time(&mut self, what: Dated, turn: u32) {
        while turn >> self.shift >= MOST_SPANS {
            self.widen_spans(self.shift + 1);
        }
        *self.times.entry((what, turn >> self.shift)).or_default() += 1;
    }

    /// Adds all that `other` holds, and leaves it empty.
    pub fn absorb(&mut self, other: &mut Self) {
        self.widen_spans(other.shift);
        let steps = self.shift - std::mem::take(&mut other.shift);
        for ((what, span), count) in other.times.drain() {
            *self.times.entry((what, span >> steps)).or_default() += count;
        }
        for (key, count) in other.places.drain() {
            *self.places.entry(key).or_default() += count;
        }
        self.runs += std::mem::take(&mut other.runs);
        self.effort += std::mem::take(&mut other.effort);
    }

    /// How many more games like these would take `effort`.
    pub fn runs_worth(&self, effort: u64) -> u64 {
        (u128::from(effort) * u128::from(self.runs) / u128::from(self.effort.max(1))) as u64
    }

    fn widen_spans(&mut self, shift: u32) {
        if shift > self.shift {
            let steps = shift - std::mem::replace(&mut self.shift, shift);
            for ((what, span), count) in std::mem::take(&mut self.times) {
                *self.times.entry((what, span >> steps)).or_default() += count;
            }
        }
    }
}
