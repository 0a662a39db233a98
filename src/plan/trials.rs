//! Plays plans on the same run numbers, and remembers which runs each one won.

use std::ops::Range;
use std::sync::OnceLock;

use super::options::Draft;
use super::{PlanError, Planner};
use crate::game::Runner;
use crate::odds::Difference;
use crate::odds::crew::Jobs;
use crate::player::Pilot;

/// The runs whose results fill one word. Plans are played a whole block at a time.
pub(super) const BLOCK: u64 = u64::BITS as u64;

/// A plan, and its results so far.
#[derive(Clone)]
pub(super) struct Record {
    pub draft: Draft,
    /// One bit for each run, from the first.
    wins: Vec<u64>,
}

impl Record {
    pub fn new(draft: Draft) -> Self {
        let wins = Vec::new();
        Self { draft, wins }
    }

    pub fn blocks(&self) -> usize {
        self.wins.len()
    }

    /// Its wins in the first `blocks`.
    pub fn wins_in(&self, blocks: usize) -> u64 {
        self.wins.iter().take(blocks).map(|&word| ones(word)).sum()
    }

    /// The difference from `other`, over the runs that both have played.
    pub fn less(&self, other: &Self) -> Difference {
        let pairs = self.wins.iter().zip(&other.wins);
        let gained = pairs.clone().map(|(ours, theirs)| ones(ours & !theirs));
        let lost = pairs.clone().map(|(ours, theirs)| ones(theirs & !ours));
        Difference::new(gained.sum(), lost.sum(), pairs.len() as u64 * BLOCK)
    }
}

fn ones(word: u64) -> u64 {
    word.count_ones().into()
}

/// Plays a planner's games, from one run number on.
pub(super) struct Trials<'a> {
    planner: &'a Planner,
    first_run: u64,
    pub games: u64,
    /// How many plans have played any.
    pub plans: u64,
}

impl<'a> Trials<'a> {
    pub fn new(planner: &'a Planner, first_run: u64) -> Self {
        Self {
            planner,
            first_run,
            games: 0,
            plans: 0,
        }
    }

    /// Brings each record up to `blocks`. False if the work was stopped, and then some may fall short.
    pub fn extend(&mut self, records: &mut [Record], blocks: usize) -> Result<bool, PlanError> {
        if self.planner.progress.is_stopped() {
            return Ok(false);
        }
        let missing = |(index, record): (usize, &Record)| {
            (record.blocks()..blocks).map(move |block| (index, block))
        };
        let tasks = Vec::from_iter(records.iter().enumerate().flat_map(missing));
        let words = Vec::from_iter(tasks.iter().map(|_| OnceLock::new()));
        let Planner {
            scenario,
            seed,
            player,
            progress,
            threads,
            ..
        } = self.planner;
        let jobs = Jobs::new(0..tasks.len() as u64, progress);
        let played = jobs.share(*threads, |jobs| {
            let (mut runner, mut pilot) = (Runner::new(scenario, *seed, ()), Pilot::new(player));
            let mut play = |job: u64| {
                let (index, block) = tasks[job as usize];
                runner.send(&[scenario.arrivals(), &records[index].draft].concat());
                let mut word = 0;
                for (bit, run) in self.runs_of(block).enumerate() {
                    if progress.is_stopped() {
                        return Ok(());
                    }
                    let Some(ending) = runner.play(run, &mut pilot, progress.stop_flag())? else {
                        return Ok(());
                    };
                    word |= u64::from(scenario.rules().is_win(ending)) << bit;
                }
                words[job as usize].get_or_init(|| word);
                progress.add(BLOCK);
                Ok(())
            };
            while jobs.take(1, &mut play)? {}
            Ok(())
        });
        if let Err(fault) = played {
            let draft = &records[tasks[jobs.failed_job() as usize].0].draft;
            let orders = self.planner.scenario_with(draft).orders();
            return Err(PlanError::Fault { fault, orders });
        }
        for ((index, block), word) in tasks.into_iter().zip(words) {
            // A stop can leave a gap, and the blocks after it are of no use.
            if let Some(word) = word.into_inner()
                && block == records[index].blocks()
            {
                records[index].wins.push(word);
                self.games += BLOCK;
                self.plans += u64::from(block == 0);
            }
        }
        Ok(!progress.is_stopped())
    }

    fn runs_of(&self, block: usize) -> Range<u64> {
        let start = self.first_run + block as u64 * BLOCK;
        start..start + BLOCK
    }
}
