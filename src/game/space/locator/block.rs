//! The creatures in one small block of the map.

use tinyvec::TinyVec;

use crate::grid::Square;
use crate::quest::limits;
use crate::quest::model::{KindId, Slot};

/// A block is this many squares each way. Most steps stay inside one.
pub(super) const SIDE: usize = 8;

/// As many entries as leave a block the size of one cache line.
const IN_LINE: usize = 14;

const _: () = assert!(size_of::<Block>() == 64);
const _: () = assert!(limits::CREATURES + limits::KINDS <= u16::MAX as usize);

/// All that a search reads of one creature. It is narrow, since a crowd can outgrow the cache.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    slot: u16,
    pub kind: KindId,
    pub within: Within,
}

impl Entry {
    #[inline(always)]
    pub fn new(slot: Slot, kind: KindId, within: Within) -> Self {
        let slot = slot as u16;
        Self { slot, kind, within }
    }

    #[inline(always)]
    pub fn slot(self) -> Slot {
        self.slot.into()
    }
}

/// One of the squares of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Within(u8);

impl Within {
    /// The block that holds a square of the map, and which of its squares that is.
    #[inline(always)]
    pub fn split(Square { row, col }: Square) -> (Square, Self) {
        let within = row % SIDE * SIDE + col % SIDE;
        (Square::new(row / SIDE, col / SIDE), Self(within as u8))
    }

    /// The reverse of [`Self::split`].
    #[inline(always)]
    pub fn join(self, Square { row, col }: Square) -> Square {
        let within = usize::from(self.0);
        Square::new(row * SIDE + within / SIDE, col * SIDE + within % SIDE)
    }
}

/// An entry for each creature there, in no particular order.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct Block {
    pub entries: TinyVec<[Entry; IN_LINE]>,
}

impl Block {
    /// Goes back to its own line once a throng has passed, with some room to spare.
    #[inline]
    pub fn settle(&mut self) {
        if self.entries.is_heap() && self.entries.len() + 2 < IN_LINE {
            self.entries.shrink_to_fit();
        }
    }
}
