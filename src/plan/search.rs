//! Finds the best plans, by breeding them and racing them.
//!
//! A race plays all its plans on the same few runs, drops the worse, and plays the rest on more. If
//! the effort is enough to race every plan, that is the whole search. If not, a first generation is
//! drawn at random, and each later one varies the best so far. Only wins guide any of this.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::PlanError;
use super::options::{Draft, Options};
use super::trials::{BLOCK, Record, Trials};
use crate::game::chance::{Chance, Keyed};
use crate::odds::Progress;

const GENERATIONS: u64 = 10;
/// The first generation gets as many games as this many later ones.
const FIRST_GENERATION: u64 = 2;
/// The part of all games that is kept for the last race.
const FINAL_PERCENT: u64 = 28;
/// A generation's race ends with about this many plans.
const SURVIVORS: usize = 12;
const PARENTS: usize = 12;
const FINALISTS: usize = 32;

/// One search in progress.
pub(super) struct Search<'a> {
    pub options: &'a Options<'a>,
    pub count: usize,
    pub trials: Trials<'a>,
    pub luck: Keyed,
    pub seen: HashSet<Draft>,
    pub progress: &'a Progress,
}

impl Search<'_> {
    /// The plans that went farthest in about `games`, the best first. There is at least one.
    pub fn run(&mut self, games: u64) -> Result<Vec<Record>, PlanError> {
        let blocks = games / BLOCK;
        let most_to_race = blocks / u64::from(blocks.max(2).ilog2());
        if let Some(all) = self
            .options
            .all(self.count, most_to_race as usize, self.progress)
        {
            return self.settle(all.into_iter().map(Record::new).collect(), games);
        }
        let share = blocks * (100 - FINAL_PERCENT) / 100 / (FIRST_GENERATION + GENERATIONS);
        let rounds = rounds_within(share);
        let size = (share * 3 / (3 + 2 * u64::from(rounds))).max(1);
        let mut best = self.generation(Vec::new(), size * FIRST_GENERATION, rounds)?;
        for _ in 0..GENERATIONS {
            if self.progress.is_stopped() {
                break;
            }
            best = self.generation(best, size, rounds)?;
        }
        best.truncate(FINALISTS);
        self.settle(best, games)
    }

    /// Breeds `size` plans from `elders`, and ranks those that last `rounds` cuts among the elders.
    fn generation(
        &mut self,
        mut elders: Vec<Record>,
        size: u64,
        rounds: u32,
    ) -> Result<Vec<Record>, PlanError> {
        let mut young = self.breed(&elders[..elders.len().min(PARENTS)], size as usize);
        for round in 0..rounds {
            if !self.rank(&mut young, 3_usize.pow(round))? {
                return Ok(if elders.is_empty() { young } else { elders });
            }
            young.truncate(young.len().div_ceil(3));
        }
        elders.append(&mut young);
        let blocks = 3_usize.pow(rounds);
        if self.rank(&mut elders, blocks)? {
            // A longer look keeps a lucky plan from being a parent for good.
            let leaders = elders.len().min(PARENTS);
            self.rank(&mut elders[..leaders], 3 * blocks)?;
        }
        Ok(elders)
    }

    /// Up to `size` plans that have not been seen: random ones, if there are no parents.
    /// A stop ends it after the first, so that there is a plan to report.
    fn breed(&mut self, parents: &[Record], size: usize) -> Vec<Record> {
        const ATTEMPTS: usize = 20;
        let (options, luck) = (self.options, &mut self.luck);
        let drafts = std::iter::repeat_with(|| {
            if parents.is_empty() {
                return options.random(self.count, luck);
            }
            let mut place = || luck.below(parents.len() as u64) as usize;
            let (parent, partner) = (place().min(place()), place());
            options.varied(&parents[parent].draft, &parents[partner].draft, luck)
        });
        let mut young = Vec::new();
        for draft in drafts.take(size * ATTEMPTS) {
            if self.seen.insert(draft.clone()) {
                young.push(Record::new(draft));
            }
            if young.len() == size || self.progress.is_stopped() {
                break;
            }
        }
        young
    }

    /// Halves the field until one is left, with an equal part of the remaining `games` for each round.
    fn settle(&mut self, mut records: Vec<Record>, games: u64) -> Result<Vec<Record>, PlanError> {
        let mut left = records.len();
        let mut depth = records.iter().map(Record::blocks).min().unwrap_or(0);
        for rounds_left in (1..=left.next_power_of_two().ilog2()).rev() {
            let blocks = games.saturating_sub(self.trials.games) / BLOCK / u64::from(rounds_left);
            depth += (blocks as usize / left).max(1);
            if !self.rank(&mut records[..left], depth)? {
                break;
            }
            left = left.div_ceil(2);
        }
        Ok(records)
    }

    /// Sorts by the wins in the first `blocks`. False if the work was stopped before that was known.
    fn rank(&mut self, records: &mut [Record], blocks: usize) -> Result<bool, PlanError> {
        let is_unranked = records.iter().all(|record| record.blocks() == 0);
        let is_known = self.trials.extend(records, blocks)?;
        // Part of a first look is better than none, but it does not overturn a whole one.
        if is_known || is_unranked {
            records.sort_by_cached_key(|record| Reverse(record.wins_in(blocks)));
        }
        Ok(is_known)
    }
}

/// How often a race of so many blocks can keep a third and triple the runs, and leave enough plans.
fn rounds_within(blocks: u64) -> u32 {
    let cost = |rounds: u32| SURVIVORS as u64 * 3_u64.pow(rounds) * (3 + 2 * u64::from(rounds)) / 3;
    (1..20)
        .take_while(|&rounds| cost(rounds) <= blocks)
        .last()
        .unwrap_or(0)
}
