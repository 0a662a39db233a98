//! The stats of all creatures, as one table.

use prefetch_index::prefetch_index;

use crate::quest::model::{Rules, Slot, StatId};

const CHUNK: usize = 4;

/// A row of one chunk, as nearly all are.
pub(crate) type ShortRow = [i32; CHUNK];

/// One creature's stats, padded to whole chunks so that they are copied in a step or two.
#[derive(Debug, Default)]
pub(crate) struct StatRow(Box<[[i32; CHUNK]]>);

impl StatRow {
    pub fn new(values: &[i32]) -> Self {
        let padded =
            |chunk: &[i32]| std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0));
        Self(values.chunks(CHUNK).map(padded).collect())
    }

    #[inline(always)]
    pub fn short(&self) -> Option<ShortRow> {
        match *self.0 {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// A row for each slot that has ever been used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    values: Vec<i32>,
    row_length: usize,
}

impl Stats {
    pub(super) fn new(rules: &Rules, slots: usize) -> Self {
        let row_length = Self::row_length(rules);
        let values = vec![0; slots * row_length];
        Self { values, row_length }
    }

    fn row_length(rules: &Rules) -> usize {
        rules.stat_names.len().next_multiple_of(CHUNK)
    }

    /// Where one creature's stat lies among those of all slots.
    pub fn place(rules: &Rules, slot: Slot, stat: StatId) -> u32 {
        slot * Self::row_length(rules) as u32 + u32::from(stat)
    }

    /// The stat at this [place](Self::place).
    #[inline(always)]
    pub fn at(&self, place: u32) -> i32 {
        self.values[place as usize]
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot, stat: StatId) -> i32 {
        self.values[slot as usize * self.row_length + usize::from(stat)]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: Slot, stat: StatId) -> &mut i32 {
        &mut self.values[slot as usize * self.row_length + usize::from(stat)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, slot: Slot) {
        prefetch_index(&self.values, slot as usize * self.row_length);
    }

    /// The row of a slot that has been used before, where rows are short.
    #[inline(always)]
    pub(super) fn short_row(&mut self, slot: Slot) -> Option<&mut ShortRow> {
        self.values.as_chunks_mut().0.get_mut(slot as usize)
    }

    #[inline(always)]
    pub(super) fn set_row(&mut self, slot: Slot, row: &StatRow) {
        if let Some((new, old)) = row.short().zip(self.short_row(slot)) {
            *old = new;
        } else {
            let (start, row) = (slot as usize * self.row_length, row.0.as_flattened());
            self.values
                .resize(self.values.len().max(start + row.len()), 0);
            self.values[start..][..row.len()].copy_from_slice(row);
        }
    }

    /// Moves the rows after `slot` and before `end` down by one.
    #[inline]
    pub(super) fn close_up(&mut self, slot: Slot, end: usize) {
        let start = slot as usize * self.row_length;
        (self.values).copy_within(start + self.row_length..end * self.row_length, start);
    }

    /// Sets the first rows to 0.
    #[inline]
    pub(super) fn clear(&mut self, slots: usize) {
        self.values[..slots * self.row_length].fill(0);
    }
}
