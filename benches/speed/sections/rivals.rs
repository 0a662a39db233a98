//! Is gridquest faster than the other ways to get the same odds?

use std::time::Duration;

use anyhow::{Context, Result};

use super::Section;
use crate::timing::{Lap, Trial, Workload, best_rates};
use crate::yardstick::hollow::{self, ENDINGS};
use crate::{agreement, peer, quests, report};

pub const SECTION: Section = Section {
    name: "rivals",
    about: "Dragon's Hollow on one thread",
    run,
};

/// How often each of the `ENDINGS` came.
type Counts = [u64; 3];

/// One program for the game, and all the games that it has played.
struct Rival {
    name: &'static str,
    play: fn(u64, u64) -> Result<(Counts, Duration)>,
    runs: u64,
    counts: Counts,
}

impl Rival {
    fn new(name: &'static str, play: fn(u64, u64) -> Result<(Counts, Duration)>) -> Self {
        Self {
            name,
            play,
            runs: 0,
            counts: [0; 3],
        }
    }

    fn trial(&mut self) -> Trial<'_> {
        Box::new(|runs, seed| {
            let (counts, time) = (self.play)(runs, seed)?;
            self.runs += runs;
            for (total, count) in self.counts.iter_mut().zip(counts) {
                *total += count;
            }
            let work = runs as f64;
            Ok(Lap { work, time })
        })
    }

    fn shares(&self) -> [f64; 3] {
        self.counts.map(|count| count as f64 / self.runs as f64)
    }

    /// The widest gap between its share of an ending and the other's, in standard errors.
    fn gap_to(&self, other: &Self) -> f64 {
        let pairs = self.counts.into_iter().zip(other.counts);
        let gaps = pairs
            .map(|(ours, theirs)| agreement::share_gap([ours, theirs], [self.runs, other.runs]));
        gaps.fold(0.0, f64::max)
    }
}

fn run() -> Result<()> {
    let mut rivals = vec![
        Rival::new("gridquest", play_gridquest),
        Rival::new("hand-written", play_yardstick),
    ];
    if peer::path().exists() {
        rivals.push(Rival::new("krABMaga", peer::play));
    } else {
        report::note("The krABMaga peer is NOT BUILT, so it is left out. `make bench` builds it.");
    }
    let rates = best_rates(&mut Vec::from_iter(rivals.iter_mut().map(Rival::trial)))?;
    check_agreement(&rivals)?;
    for (rival, &rate) in rivals.iter().zip(&rates) {
        report::figure(rival.name, rate, "games/s");
    }
    for (rival, rate) in rivals.iter().zip(&rates).skip(1) {
        report::figure(
            &format!("gridquest / {}", rival.name),
            rates[0] / rate,
            "times",
        );
    }
    Ok(())
}

fn play_gridquest(runs: u64, seed: u64) -> Result<(Counts, Duration)> {
    let (odds, time) = Workload::new(quests::hollow()?).play(runs, seed)?;
    let count = |ending| odds.outcome(ending).map_or(0, |o| o.estimate.count);
    Ok((ENDINGS.map(count), time))
}

fn play_yardstick(runs: u64, seed: u64) -> Result<(Counts, Duration)> {
    let tally = hollow::play(runs, seed);
    Ok((
        tally.endings.context("no endings were counted")?,
        tally.time,
    ))
}

fn check_agreement(rivals: &[Rival]) -> Result<()> {
    let row = |name: &str, cells: [String; 3], games: &str| {
        let [a, b, c] = cells;
        report::note(&format!("{name:<13}{a:>13}{b:>13}{c:>13}{games:>10}"));
    };
    row("", ENDINGS.map(String::from), "games");
    for rival in rivals {
        let shares = rival.shares().map(|share| format!("{share:.4}"));
        row(rival.name, shares, &rival.runs.to_string());
    }
    let gaps = rivals[1..].iter().map(|rival| rival.gap_to(&rivals[0]));
    let gap = gaps.fold(0.0, f64::max);
    agreement::check("the odds", gap)?;
    report::note(&format!("The odds agree, within {gap:.1} standard errors."));
    Ok(())
}
