//! Do ten times the runs take ten times the time, and no more memory?

use anyhow::Result;

use super::Section;
use crate::report::{self, NOISE, Target};
use crate::timing::{Lap, Trial, Workload, best_rates};
use crate::{memory, quests};

pub const SECTION: Section = Section {
    name: "runs",
    about: "ten times the runs of Dragon's Hollow",
    run,
};

const FEW: u64 = 5_000;
const FEW_FOR_MEMORY: u64 = 200_000;

fn run() -> Result<()> {
    compare_times()?;
    compare_memory()
}

fn compare_times() -> Result<()> {
    let workload = Workload::new(quests::hollow()?);
    let mut trials = [in_batches(&workload, FEW), in_batches(&workload, 10 * FEW)];
    let rates = best_rates(&mut trials)?;
    report::figure(&format!("{FEW} runs"), 1e3 / rates[0], "ms");
    report::figure(&format!("{} runs", 10 * FEW), 1e3 / rates[1], "ms");
    report::judged(
        "time, more / fewer",
        rates[0] / rates[1],
        "times",
        Target::AtMost(10.0 * NOISE),
    );
    Ok(())
}

/// Counts whole simulations of `size` runs. Laps of either size hold as many games, since a
/// shorter lap would have a better chance to go undisturbed.
fn in_batches(workload: &Workload, size: u64) -> Trial<'_> {
    Box::new(move |repeats, seed| {
        let batches = repeats * (10 * FEW / size);
        let times = (0..batches).map(|_| Ok(workload.play(size, seed)?.1));
        let (work, time) = (batches as f64, times.sum::<Result<_>>()?);
        Ok(Lap { work, time })
    })
}

fn compare_memory() -> Result<()> {
    let (few, many) = (FEW_FOR_MEMORY, 10 * FEW_FOR_MEMORY);
    let peaks = memory::peak_megabytes(few)?.zip(memory::peak_megabytes(many)?);
    let Some((small, large)) = peaks else {
        report::note("Peak memory is not measured: this system has no /proc/self/status.");
        return Ok(());
    };
    report::figure(&format!("{few} runs, peak memory"), small, "MB");
    report::judged(
        &format!("{many} runs, peak memory"),
        large,
        "MB",
        Target::AtMost(30.0),
    );
    report::judged(
        "memory, more / fewer",
        large / small,
        "times",
        Target::AtMost(NOISE),
    );
    Ok(())
}
