//! How well does the searching player play, and how fast?

use std::num::NonZero;

use anyhow::Result;
use gridquest::{Player, Searcher, Simulation};

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::timed;

pub const SECTION: Section = Section {
    name: "search",
    about: "the searching player at its default effort, beside the script; timed on one thread",
    run,
};

/// Enough to know a share of wins to within about 2 points.
const RUNS: u64 = 1000;
const TIMED_RUNS: u64 = 40;

fn run() -> Result<()> {
    for (name, least_wins) in [("maze-chase", 97.0), ("dungeon", 80.0)] {
        let games = Simulation::new(&quests::bundled(name)?, 1).runs(RUNS);
        let scripted = games.clone().player(Player::Script).run()?;
        let searching = games.player(Player::Search(Searcher::default()));
        let wins = 100.0 * searching.run()?.win.share;
        report::judged(name, wins, "% wins", Target::AtLeast(least_wins));
        report::figure("  its script", 100.0 * scripted.win.share, "% wins");
        let on_one_thread = searching.runs(TIMED_RUNS).threads(NonZero::<usize>::MIN);
        let (odds, time) = timed(|| on_one_thread.run());
        let seconds = time.as_secs_f64() / odds?.runs as f64;
        report::judged("  a game takes", seconds, "s", Target::AtMost(1.0));
    }
    Ok(())
}
