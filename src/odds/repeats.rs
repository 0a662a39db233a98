//! Counts repeats of a value before they go into a histogram, which takes far longer.

use super::histogram::Histogram;
use super::sums::Unit;

/// A histogram, behind a table of the values that came lately. Runs must come in rising order.
pub(super) struct Repeats {
    slots: Box<[Slot; 256]>,
    unit: Unit,
    histogram: Histogram,
}

#[derive(Clone, Copy)]
struct Slot {
    value: f64,
    times: u64,
    first_run: u64,
}

impl Repeats {
    pub fn new(unit: Unit) -> Self {
        // No value equals this one.
        let empty = Slot {
            value: f64::NAN,
            times: 0,
            first_run: 0,
        };
        Self {
            slots: Box::new([empty; 256]),
            unit,
            histogram: Histogram::default(),
        }
    }

    #[inline]
    pub fn add_whole(&mut self, value: i32, run: u64) {
        self.add_in(value as u8, value.into(), run);
    }

    #[inline]
    pub fn add(&mut self, value: f64, run: u64) {
        // Fibonacci hashing.
        let slot = value.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56;
        self.add_in(slot as u8, value, run);
    }

    pub fn finish(mut self) -> Histogram {
        (*self.slots).into_iter().for_each(|slot| self.flush(slot));
        self.histogram
    }

    #[inline]
    fn add_in(&mut self, slot: u8, value: f64, first_run: u64) {
        let slot = &mut self.slots[usize::from(slot)];
        if slot.value == value {
            slot.times += 1;
        } else {
            let new = Slot {
                value,
                times: 1,
                first_run,
            };
            let old = std::mem::replace(slot, new);
            self.flush(old);
        }
    }

    #[cold]
    fn flush(&mut self, slot: Slot) {
        if slot.times > 0 {
            (self.histogram).add(self.unit.count(slot.value), slot.times, slot.first_run);
        }
    }
}
