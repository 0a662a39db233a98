//! Finds creatures by where they stand, in games with too many to look through.

use prefetch_index::prefetch_index;

use crate::grid::{Grid, Layout, Spot, Square};
use crate::quest::model::{KindId, KindSet, NOBODY, Slot};

/// A block is this many squares each way, as a power of two. Most steps stay inside one.
const BLOCK_SHIFT: usize = 2;

/// A creature's place in the list of its block.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    previous: Slot,
    next: Slot,
    kind: KindId,
    /// Kept here too, so that a search reads little else.
    spot: Spot,
}

/// The creatures in each small block of the map, under a pyramid that tells which kinds are in
/// ever larger ones. A search passes over a block of any size that holds nothing that it wants.
#[derive(Clone, Debug)]
pub(super) struct Locator {
    layout: Layout,
    /// The first creature of each block.
    heads: Grid<Slot>,
    /// By slot. Nobody's link absorbs the writes at the ends of lists.
    links: Vec<Link>,
    /// From the blocks up to one that covers the map. Each level halves the one below.
    levels: Vec<Grid<KindSet>>,
}

impl Locator {
    pub fn new(layout: &Layout) -> Self {
        let blocks = |squares: usize| squares.div_ceil(1 << BLOCK_SHIFT);
        let (mut height, mut width) = (blocks(layout.height), blocks(layout.width));
        let heads = Grid::filled(height, width, NOBODY);
        let mut levels = vec![Grid::filled(height, width, KindSet::NONE)];
        while height > 1 || width > 1 {
            (height, width) = (height.div_ceil(2), width.div_ceil(2));
            levels.push(Grid::filled(height, width, KindSet::NONE));
        }
        Self {
            layout: layout.clone(),
            heads,
            links: Vec::new(),
            levels,
        }
    }

    #[inline]
    fn block(&self, spot: Spot, level: usize) -> Square {
        let Square { row, col } = self.layout.square(spot);
        Square::new(row >> (BLOCK_SHIFT + level), col >> (BLOCK_SHIFT + level))
    }

    /// Asks for the start of the list that holds `spot`.
    #[inline(always)]
    pub fn prefetch(&self, spot: Spot) {
        if let Some(&first) = self.heads.get(self.block(spot, 0)) {
            prefetch_index(&self.links, first as usize);
        }
    }

    pub fn insert(&mut self, slot: Slot, kind: KindId, spot: Spot) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, Link::default());
        }
        let mut block = self.block(spot, 0);
        let next = std::mem::replace(&mut self.heads[block], slot);
        self.links[next as usize].previous = slot;
        self.links[slot as usize] = Link {
            previous: NOBODY,
            next,
            kind,
            spot,
        };
        for level in &mut self.levels {
            if level[block].has(kind) {
                return;
            }
            level[block] |= KindSet::only(kind);
            block = parent(block);
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        let Link {
            previous,
            next,
            kind,
            spot,
        } = self.links[slot as usize];
        let mut block = self.block(spot, 0);
        self.links[next as usize].previous = previous;
        match previous {
            NOBODY => self.heads[block] = next,
            _ => self.links[previous as usize].next = next,
        }
        if self.listed(block, KindSet::only(kind)).next().is_some() {
            return;
        }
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
        let Link { kind, spot, .. } = self.links[slot as usize];
        if self.block(spot, 0) == self.block(to, 0) {
            self.links[slot as usize].spot = to;
        } else {
            self.remove(slot);
            self.insert(slot, kind, to);
        }
    }

    /// Those of `kinds` in one of the smallest blocks.
    #[inline]
    fn listed(&self, block: Square, kinds: KindSet) -> impl Iterator<Item = Slot> {
        let next = |&slot: &Slot| Some(self.links[slot as usize].next);
        std::iter::successors(Some(self.heads[block]), next)
            .take_while(|&slot| slot != NOBODY)
            .filter(move |&slot| kinds.has(self.links[slot as usize].kind))
    }

    /// Those of `kinds` that stand on `spot`, in no particular order.
    pub fn on(&self, spot: Spot, kinds: KindSet) -> impl Iterator<Item = Slot> {
        let is_there = move |&slot: &Slot| self.links[slot as usize].spot == spot;
        self.listed(self.block(spot, 0), kinds).filter(is_there)
    }

    /// Shows `visit` those of `kinds` that may be within `reach` of `from`, the nearer ones mostly
    /// first, and some more than once. It answers with the reach that is still of interest.
    pub fn search(
        &self,
        from: Spot,
        kinds: KindSet,
        reach: i32,
        visit: impl FnMut(Slot, Spot) -> i32,
    ) {
        let from_square = self.layout.square(from);
        let mut search = Search {
            locator: self,
            from: from_square,
            kinds,
            reach,
            visit,
        };
        for level in 0..self.levels.len() {
            let Square { row, col } = self.block(from, level);
            let around = |index: usize| [index, index.wrapping_sub(1), index + 1];
            for row in around(row) {
                for col in around(col) {
                    search.descend(level, Square::new(row, col));
                }
            }
            // The blocks round `from` hold every square that is no more than a block away.
            if search.reach <= 1 << (BLOCK_SHIFT + level) {
                return;
            }
        }
    }

    /// Shows `visit` each of `kinds` once, in no particular order.
    pub fn visit_all(&self, kinds: KindSet, mut visit: impl FnMut(Slot)) {
        let (from, reach) = (Square::default(), Layout::FAR);
        let visit = |slot, _| {
            visit(slot);
            reach
        };
        Search {
            locator: self,
            from,
            kinds,
            reach,
            visit,
        }
        .descend(self.levels.len() - 1, from);
    }
}

fn parent(block: Square) -> Square {
    Square::new(block.row / 2, block.col / 2)
}

fn children(Square { row, col }: Square) -> impl Iterator<Item = Square> {
    (0..4).map(move |corner| Square::new(2 * row + corner / 2, 2 * col + corner % 2))
}

/// One search in progress.
struct Search<'a, F> {
    locator: &'a Locator,
    from: Square,
    kinds: KindSet,
    reach: i32,
    visit: F,
}

impl<F: FnMut(Slot, Spot) -> i32> Search<'_, F> {
    #[inline(always)]
    fn descend(&mut self, level: usize, block: Square) {
        let kinds = self.locator.levels[level].get(block);
        if kinds.is_some_and(|kinds| kinds.overlaps(self.kinds))
            && self.gap(level, block) <= self.reach
        {
            self.enter(level, block);
        }
    }

    fn enter(&mut self, level: usize, block: Square) {
        let Some(below) = level.checked_sub(1) else {
            for slot in self.locator.listed(block, self.kinds) {
                self.reach = (self.visit)(slot, self.locator.links[slot as usize].spot);
            }
            return;
        };
        // The child on the side of `from` goes first, since a find there prunes the others.
        let halves = |index: usize, from: usize| {
            let is_past = usize::from(from >> (BLOCK_SHIFT + below) > 2 * index);
            [2 * index + is_past, 2 * index + 1 - is_past]
        };
        for row in halves(block.row, self.from.row) {
            for col in halves(block.col, self.from.col) {
                self.descend(below, Square::new(row, col));
            }
        }
    }

    /// The distance from `from` to the nearest square of a block.
    #[inline]
    fn gap(&self, level: usize, block: Square) -> i32 {
        let shift = BLOCK_SHIFT + level;
        let along = |index: usize, from: usize| {
            from.abs_diff(from.clamp(index << shift, ((index + 1) << shift) - 1)) as i32
        };
        let (rows, cols) = (
            along(block.row, self.from.row),
            along(block.col, self.from.col),
        );
        self.locator.layout.steps_across(rows, cols)
    }
}
