//! Does a large, nearly empty map cost more to reset than a small one?

use anyhow::Result;

use super::Section;
use crate::quests;
use crate::report::{self, NOISE, Target};
use crate::timing::{Trial, Workload, best_rates};

pub const SECTION: Section = Section {
    name: "reset",
    about: "games of three turns, on a small map and on a large one",
    run,
};

const SIDES: [usize; 2] = [10, 1_000];
/// Enough that building the first game's world, which does grow with the map, hardly counts.
const BATCH: u64 = 500_000;

fn run() -> Result<()> {
    let rates = best_rates(&mut [trial(SIDES[0])?, trial(SIDES[1])?])?;
    for (side, rate) in SIDES.iter().zip(&rates) {
        report::figure(&format!("{side} by {side}"), 1e9 / rate, "ns a game");
    }
    report::judged(
        "large / small",
        rates[0] / rates[1],
        "times",
        Target::AtMost(NOISE),
    );
    Ok(())
}

fn trial(side: usize) -> Result<Trial<'static>> {
    let mut trial = Workload::new(quests::stroll(side)?).counting_games();
    Ok(Box::new(move |batches, seed| trial(batches * BATCH, seed)))
}
