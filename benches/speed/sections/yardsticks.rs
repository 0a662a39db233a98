//! How near does gridquest come to a program written by hand for one quest?

use anyhow::Result;

use super::Section;
use crate::report::Target;
use crate::timing::{Lap, Trial, Workload, best_rates};
use crate::yardstick::{Tally, dungeon, hollow, maze_chase, middle_earth, skirmish};
use crate::{agreement, quests, report};

pub const SECTION: Section = Section {
    name: "yardsticks",
    about: "each quest beside a program written by hand for it, on one thread",
    run,
};

/// It is given a number of runs and a seed.
type Yardstick = fn(u64, u64) -> Tally;

const YARDSTICKS: [(&str, Yardstick); 5] = [
    ("dragons-hollow", hollow::play),
    ("middle-earth", middle_earth::play),
    ("dungeon", dungeon::play),
    ("skirmish", skirmish::play),
    ("maze-chase", maze_chase::play),
];

/// All the games that one program has played. What it does not count stays at 0.
#[derive(Default)]
struct Totals {
    runs: u64,
    wins: u64,
    endings: [u64; 3],
    turns: f64,
    squared_turns: f64,
}

impl Totals {
    fn add(&mut self, runs: u64, wins: u64, endings: [u64; 3], turns: f64) {
        self.runs += runs;
        self.wins += wins;
        for (total, count) in self.endings.iter_mut().zip(endings) {
            *total += count;
        }
        self.turns += turns;
    }

    fn gridquest(&mut self, workload: Workload) -> Trial<'_> {
        Box::new(move |runs, seed| {
            let (odds, time) = workload.play(runs, seed)?;
            let count = |ending| odds.outcome(ending).map_or(0, |o| o.estimate.count);
            let work = runs as f64;
            self.add(
                runs,
                odds.win.count,
                hollow::ENDINGS.map(count),
                odds.turns.mean * work,
            );
            Ok(Lap { work, time })
        })
    }

    fn yardstick(&mut self, play: Yardstick) -> Trial<'_> {
        Box::new(move |runs, seed| {
            let Tally {
                wins,
                endings,
                turns,
                time,
            } = play(runs, seed);
            let [turns, squares] = turns.unwrap_or_default();
            self.add(runs, wins, endings.unwrap_or_default(), turns as f64);
            self.squared_turns += squares as f64;
            let work = runs as f64;
            Ok(Lap { work, time })
        })
    }
}

fn run() -> Result<()> {
    let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
    for (name, play) in YARDSTICKS {
        let workload = Workload::new(quests::bundled(name)?);
        let (mut ours, mut theirs) = (Totals::default(), Totals::default());
        let rates = best_rates(&mut [ours.gridquest(workload), theirs.yardstick(play)])?;
        let ratio = rates[0] / rates[1];
        report::figure(&format!("{name}, hand-written"), rates[1], "games/s");
        report::figure(&format!("{name}, gridquest"), rates[0], "games/s");
        let label = format!("{name}, hand-written = 1");
        report::judged(&label, ratio, "times", Target::AtLeast(0.5));
        check_agreement(name, &ours, &theirs)?;
        (least, most) = (least.min(ratio), most.max(ratio));
    }
    report::note(&format!(
        "gridquest runs at {least:.2} to {most:.2} times the hand-written speed."
    ));
    Ok(())
}

fn check_agreement(quest: &str, ours: &Totals, theirs: &Totals) -> Result<()> {
    let runs = [ours.runs, theirs.runs];
    let compare = |what: &str, means: [f64; 2], gap: f64| {
        let [ours, theirs] = means;
        report::note(&format!(
            "  {what}: {ours:.4} against {theirs:.4}, {gap:.1} standard errors apart"
        ));
        agreement::check(&format!("{quest}: the figures for {what}"), gap)
    };
    let compare_shares = |what: &str, counts: [u64; 2]| {
        let shares = [0, 1].map(|side| counts[side] as f64 / runs[side] as f64);
        compare(what, shares, agreement::share_gap(counts, runs))
    };
    compare_shares("wins", [ours.wins, theirs.wins])?;
    if theirs.endings != [0; 3] {
        for (index, ending) in hollow::ENDINGS.into_iter().enumerate() {
            compare_shares(ending, [ours.endings[index], theirs.endings[index]])?;
        }
    }
    if theirs.turns > 0.0 {
        let means = [ours, theirs].map(|totals| totals.turns / totals.runs as f64);
        // If the games are the same, the yardstick's variance serves for both.
        let variance = theirs.squared_turns / theirs.runs as f64 - means[1].powi(2);
        compare("turns", means, agreement::gap(means, variance, runs))?;
    }
    Ok(())
}
