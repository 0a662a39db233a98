//! Does a second thread double the speed?

use anyhow::Result;

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::{Workload, best_rates};

pub const SECTION: Section = Section {
    name: "threads",
    about: "Dragon's Hollow on one thread and on two",
    run,
};

fn run() -> Result<()> {
    let one = Workload::new(quests::hollow()?);
    let mut two = one.clone();
    two.threads = 2.try_into()?;
    let rates = best_rates(&mut [one, two].map(Workload::counting_games))?;
    report::figure("one thread", rates[0], "games/s");
    report::figure("two threads", rates[1], "games/s");
    report::judged(
        "two / one",
        rates[1] / rates[0],
        "times",
        Target::AtLeast(1.8),
    );
    Ok(())
}
