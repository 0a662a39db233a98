//! Searches down the locator's pyramid, to the blocks that may hold what is wanted.

use super::{Locator, block};
use crate::grid::{Spot, Square};
use crate::quest::model::{KindSet, Slot};

impl Locator {
    /// Shows `visit` those of `kinds` that are within `reach` of `from`, with their distances: the
    /// nearer ones mostly first, and some more than once. It answers with the reach that is still
    /// of interest. The search returns how many creatures it looked at.
    pub fn search(
        &self,
        from: Spot,
        kinds: KindSet,
        reach: i32,
        visit: impl FnMut(Slot, i32) -> i32,
    ) -> u64 {
        let from = self.layout.square(from);
        let mut descent = Descent {
            locator: self,
            from,
            kinds,
            reach,
            visit,
            looks: 0,
        };
        for level in 0..self.levels.len() {
            let around = |index: usize| [index, index.wrapping_sub(1), index + 1];
            for row in around(from.row >> shift(level)) {
                for col in around(from.col >> shift(level)) {
                    descent.descend(level, Square::new(row, col));
                }
            }
            // The blocks round `from` hold every square that is no more than a block away.
            if descent.reach <= 1 << shift(level) {
                break;
            }
        }
        descent.looks
    }
}

/// The side of a block of this level, as a power of two.
#[inline(always)]
fn shift(level: usize) -> usize {
    block::SIDE.ilog2() as usize + level
}

/// One search in progress.
struct Descent<'a, F> {
    locator: &'a Locator,
    from: Square,
    kinds: KindSet,
    reach: i32,
    visit: F,
    looks: u64,
}

impl<F: FnMut(Slot, i32) -> i32> Descent<'_, F> {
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
            return self.look_through(block);
        };
        // The child on the side of `from` goes first, since a find there prunes the others.
        let halves = |index: usize, from: usize| {
            let is_past = usize::from(from >> shift(below) > 2 * index);
            [2 * index + is_past, 2 * index + 1 - is_past]
        };
        for row in halves(block.row, self.from.row) {
            for col in halves(block.col, self.from.col) {
                self.descend(below, Square::new(row, col));
            }
        }
    }

    #[inline(always)]
    fn look_through(&mut self, block: Square) {
        let entries = &self.locator.blocks[block].entries;
        self.looks += entries.len() as u64;
        for entry in entries {
            let distance = self.distance(entry.within.join(block));
            if distance <= self.reach && self.kinds.has(entry.kind) {
                self.reach = (self.visit)(entry.slot(), distance);
            }
        }
    }

    /// The distance from `from` to the nearest square of a block.
    #[inline]
    fn gap(&self, level: usize, block: Square) -> i32 {
        let nearest = |index: usize, from: usize| {
            from.clamp(index << shift(level), ((index + 1) << shift(level)) - 1)
        };
        let row = nearest(block.row, self.from.row);
        self.distance(Square::new(row, nearest(block.col, self.from.col)))
    }

    #[inline(always)]
    fn distance(&self, to: Square) -> i32 {
        let apart = |a: usize, b: usize| (a as i32 - b as i32).abs();
        let (rows, cols) = (apart(self.from.row, to.row), apart(self.from.col, to.col));
        self.locator.layout.steps_across(rows, cols)
    }
}
