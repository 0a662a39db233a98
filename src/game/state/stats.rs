//! The stats of all creatures, as one table.

use prefetch_index::prefetch_index;

use crate::quest::model::{KindId, Number, Rules, Slot, StatId};

const CHUNK: usize = 4;

fn row_length(rules: &Rules) -> usize {
    rules.stat_names.len().next_multiple_of(CHUNK)
}

/// One creature's stats, padded to whole chunks so that they are copied in a step or two.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatRow(Box<[i32]>);

impl StatRow {
    /// The stats that every member of `kind` starts with, and 0 for those that are worked out.
    pub fn fixed(rules: &Rules, kind: KindId) -> Self {
        let mut row = vec![0; row_length(rules)];
        for (stat, variable) in &rules.kind(kind).stats {
            if let Number::Const(value) = variable.start {
                row[usize::from(*stat)] = value;
            }
        }
        Self(row.into())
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
        let row_length = row_length(rules);
        let values = vec![0; slots * row_length];
        Self { values, row_length }
    }

    /// Where one creature's stat lies among those of all slots.
    pub fn place(rules: &Rules, slot: Slot, stat: StatId) -> u32 {
        slot * row_length(rules) as u32 + u32::from(stat)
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

    /// Asks for the memory of a row.
    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch_index(&self.values, slot as usize * self.row_length);
    }

    #[inline(always)]
    pub(super) fn set_row(&mut self, slot: Slot, row: &StatRow) {
        let short_row = self.values.as_chunks_mut().0.get_mut(slot as usize);
        match (<[i32; CHUNK]>::try_from(&*row.0), short_row) {
            (Ok(new), Some(old)) => *old = new,
            _ => self.set_any_row(slot, &row.0),
        }
    }

    #[inline(never)]
    fn set_any_row(&mut self, slot: Slot, row: &[i32]) {
        let start = slot as usize * self.row_length;
        (self.values).resize(self.values.len().max(start + row.len()), 0);
        self.values[start..][..row.len()].copy_from_slice(row);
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
