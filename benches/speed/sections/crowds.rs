//! Does the cost of a turn grow only as the crowd does?

use anyhow::Result;

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::{Workload, best_rates};

pub const SECTION: Section = Section {
    name: "crowds",
    about: "ten times the creatures on ten times the area",
    run,
};

const SIZES: [usize; 3] = [100, 1_000, 10_000];

fn run() -> Result<()> {
    let mut trials = Vec::new();
    for size in SIZES {
        trials.push(Workload::new(quests::crowd(size)?).counting_turns());
    }
    let rates = best_rates(&mut trials)?;
    for (size, rate) in SIZES.iter().zip(&rates) {
        report::figure(&format!("{size} creatures"), 1e6 / rate, "µs a turn");
    }
    for (sizes, rates) in SIZES.windows(2).zip(rates.windows(2)) {
        let label = format!("{} / {}", sizes[1], sizes[0]);
        report::judged(&label, rates[0] / rates[1], "times", Target::AtMost(12.0));
    }
    Ok(())
}
