//! Does a second thread double the speed?

use std::thread;

use anyhow::{Result, anyhow};

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::{Lap, Trial, Workload, best_rates, timed};

pub const SECTION: Section = Section {
    name: "threads",
    about: "Dragon's Hollow on one thread and on two",
    run,
};

fn run() -> Result<()> {
    let one = Workload::new(quests::hollow()?);
    let mut two = one.clone();
    two.threads = 2.try_into()?;
    let apart = side_by_side(one.clone());
    let rates = best_rates(&mut [one.counting_games(), two.counting_games(), apart])?;
    report::figure("one thread", rates[0], "games/s");
    report::figure("two threads", rates[1], "games/s");
    report::judged(
        "two / one",
        rates[1] / rates[0],
        "times",
        Target::AtLeast(1.8),
    );
    report::figure(
        "two simulations at once / one",
        rates[2] / rates[0],
        "times",
    );
    Ok(())
}

/// Two simulations that share no work, which shows what the machine's second core is worth.
fn side_by_side(workload: Workload) -> Trial<'static> {
    Box::new(move |runs, seed| {
        let play = || workload.play(runs, seed);
        let ((mine, theirs), time) = timed(|| {
            thread::scope(|scope| {
                let other = scope.spawn(play);
                (play(), other.join())
            })
        });
        mine?;
        theirs.map_err(|_| anyhow!("a simulation panicked"))??;
        let work = 2.0 * runs as f64;
        Ok(Lap { work, time })
    })
}
