//! How good a rescue does the planner find, and how soon?

use anyhow::Result;
use gridquest::{Planner, Simulation};

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::timed;

pub const SECTION: Section = Section {
    name: "planner",
    about: "rescues in Dragon's Hollow, at the default effort on every core",
    run,
};

/// For one, two and three ninjas: the least percentage of wins, and the most seconds.
const TARGETS: [(f64, f64); 3] = [(65.2, 10.0), (82.8, 20.0), (91.2, 30.0)];
const JUDGING_RUNS: u64 = 1_000_000;

fn run() -> Result<()> {
    let hollow = quests::hollow()?;
    for (count, (wins, seconds)) in (1..).zip(TARGETS) {
        let (plan, time) = timed(|| Planner::new(&hollow, 1).count(count).run());
        let odds = Simulation::new(&plan?.scenario, 2)
            .runs(JUDGING_RUNS)
            .run()?;
        let label = format!("the plan for {count}");
        report::judged(
            &label,
            100.0 * odds.win.share,
            "% wins",
            Target::AtLeast(wins),
        );
        report::judged("found in", time.as_secs_f64(), "s", Target::AtMost(seconds));
    }
    Ok(())
}
