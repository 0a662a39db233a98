//! Finds creatures by where they stand, in games with too many to look through.

mod block;
mod descent;

use prefetch_index::prefetch_index;

use crate::grid::{Grid, Layout, Spot, Square};
use crate::quest::model::{KindId, KindSet, Slot};

use block::{Block, Entry, Within};

/// Where a creature's entry is: its block, and its place in that.
#[derive(Clone, Copy, Debug, Default)]
struct Address([u16; 3]);

impl Address {
    #[inline(always)]
    fn new(block: Square, place: usize) -> Self {
        Self([block.row, block.col, place].map(|index| index as u16))
    }

    #[inline(always)]
    fn block_and_place(self) -> (Square, usize) {
        let [row, col, place] = self.0.map(usize::from);
        (Square::new(row, col), place)
    }
}

/// The creatures in each small block of the map, under a pyramid that tells which kinds are in
/// ever larger ones. A search passes over a block of any size that holds nothing that it wants.
#[derive(Clone, Debug)]
pub(super) struct Locator {
    layout: Layout,
    blocks: Grid<Block>,
    /// By slot.
    addresses: Vec<Address>,
    /// From the blocks up to one that covers the map. Each level halves the one below.
    levels: Vec<Grid<KindSet>>,
}

impl Locator {
    pub fn new(layout: &Layout) -> Self {
        let across = |squares: usize| squares.div_ceil(block::SIDE);
        let (mut height, mut width) = (across(layout.height), across(layout.width));
        let blocks = Grid::filled(height, width, Block::default());
        let mut levels = vec![Grid::filled(height, width, KindSet::NONE)];
        while height > 1 || width > 1 {
            (height, width) = (height.div_ceil(2), width.div_ceil(2));
            levels.push(Grid::filled(height, width, KindSet::NONE));
        }
        Self {
            layout: layout.clone(),
            blocks,
            addresses: Vec::new(),
            levels,
        }
    }

    #[inline(always)]
    fn split(&self, spot: Spot) -> (Square, Within) {
        Within::split(self.layout.square(spot))
    }

    /// Asks for the memory of the block that holds `spot`, if that is on the map.
    #[inline(always)]
    pub fn prefetch(&self, spot: Spot) {
        if let Some(block) = self.blocks.get(self.split(spot).0) {
            prefetch_index(std::slice::from_ref(block), 0);
        }
    }

    pub fn insert(&mut self, slot: Slot, kind: KindId, spot: Spot) {
        if self.addresses.len() <= slot as usize {
            self.addresses.resize(slot as usize + 1, Address::default());
        }
        let (mut block, within) = self.split(spot);
        let entries = &mut self.blocks[block].entries;
        self.addresses[slot as usize] = Address::new(block, entries.len());
        entries.push(Entry::new(slot, kind, within));
        for level in &mut self.levels {
            if level[block].has(kind) {
                return;
            }
            level[block] |= KindSet::only(kind);
            block = parent(block);
        }
    }

    /// Takes a creature out, and gives its kind.
    pub fn remove(&mut self, slot: Slot) -> KindId {
        let address = self.addresses[slot as usize];
        let (square, place) = address.block_and_place();
        let block = &mut self.blocks[square];
        let last = block.entries[block.entries.len() - 1];
        self.addresses[last.slot() as usize] = address;
        let kind = block.entries.swap_remove(place).kind;
        block.settle();
        if block.entries.iter().all(|entry| entry.kind != kind) {
            self.strike_out(square, kind);
        }
        kind
    }

    /// Tells the pyramid that the last of `kind` has left a block.
    fn strike_out(&mut self, mut block: Square, kind: KindId) {
        for level in &mut self.levels {
            level[block] = level[block].without(kind);
            block = parent(block);
            if children(block).any(|sibling| level.get(sibling).is_some_and(|k| k.has(kind))) {
                return;
            }
        }
    }

    #[inline(never)]
    pub fn relocate(&mut self, slot: Slot, to: Spot) {
        let (block, place) = self.addresses[slot as usize].block_and_place();
        let (new_block, within) = self.split(to);
        if block == new_block {
            self.blocks[block].entries[place].within = within;
        } else {
            let kind = self.remove(slot);
            self.insert(slot, kind, to);
        }
    }

    /// Those of `kinds` that stand on `spot`, in no particular order.
    pub fn on(&self, spot: Spot, kinds: KindSet) -> impl Iterator<Item = Slot> {
        let (block, within) = self.split(spot);
        let entries = self.blocks[block].entries.iter();
        let there = entries.filter(move |entry| entry.within == within && kinds.has(entry.kind));
        there.map(|entry| entry.slot())
    }
}

fn parent(block: Square) -> Square {
    Square::new(block.row / 2, block.col / 2)
}

fn children(Square { row, col }: Square) -> impl Iterator<Item = Square> {
    (0..4).map(move |corner| Square::new(2 * row + corner / 2, 2 * col + corner % 2))
}
