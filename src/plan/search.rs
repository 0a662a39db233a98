//! Finds the best plans, by a genetic search with successive elimination.
//!
//! An elimination plays all its plans on the same few runs, drops the worse, and plays the rest on
//! more. If the effort is enough to enter every plan in one, that is the whole search. If not, a first
//! generation is drawn at random, and each later one varies the best so far. Only the objective guides
//! any of this.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::PlanError;
use super::options::{Draft, Options};
use super::scores::BLOCK;
use super::trials::{Aim, Candidate, Trials};
use crate::game::chance::{Chance, Keyed};
use crate::odds::series::Series;

/// The first run number of a search, far beyond any that is reported on.
pub(super) const SEARCH_RUNS: u64 = 1 << 40;
const GENERATIONS: u64 = 10;
/// The first generation gets as many games as this many later ones.
const FIRST_GENERATION: u64 = 2;
/// The part of all games that is kept for the last elimination.
const FINAL_PERCENT: u64 = 28;
/// A generation's elimination ends with about this many plans.
const SURVIVORS: usize = 12;
const PARENTS: usize = 12;
const FINALISTS: usize = 32;

/// Is shown the best plans so far, in order, and what it took to find them.
pub(super) type Watcher<'a> = &'a (dyn Fn(&[Candidate], &Trials<'_>) + Sync);

/// One search in progress.
pub(super) struct Search<'a> {
    options: Options<'a>,
    count: usize,
    pub trials: Trials<'a>,
    luck: Keyed,
    seen: HashSet<Draft>,
    watch: Watcher<'a>,
}

impl<'a> Search<'a> {
    /// For `count` orders on top of those of the series, in turns up to `horizon`.
    pub fn new(
        series: &'a Series,
        aim: Aim,
        count: usize,
        horizon: u32,
        watch: Watcher<'a>,
    ) -> Self {
        Self {
            options: Options::new(&series.scenario, horizon),
            count,
            trials: Trials::new(series, aim, SEARCH_RUNS),
            luck: Keyed::new(series.seed, SEARCH_RUNS - 1),
            seen: HashSet::default(),
            watch,
        }
    }

    /// The plans that went farthest in about `games`, the best first. There is at least one.
    pub async fn run(&mut self, games: u64) -> Result<Vec<Candidate>, PlanError> {
        let blocks = games / BLOCK;
        let progress = &self.trials.series.progress;
        let most_plans = blocks / u64::from(blocks.max(2).ilog2());
        if let Some(all) = self.options.all(self.count, most_plans as usize, progress) {
            let all = Vec::from_iter(all.into_iter().map(|draft| self.trials.candidate(draft)));
            return self.eliminate(all, games).await;
        }
        let share = blocks * (100 - FINAL_PERCENT) / 100 / (FIRST_GENERATION + GENERATIONS);
        let rounds = rounds_within(share);
        let size = (share * 3 / (3 + 2 * u64::from(rounds))).max(1);
        let mut best = self
            .generation(Vec::new(), size * FIRST_GENERATION, rounds)
            .await?;
        for _ in 0..GENERATIONS {
            if progress.is_stopped() {
                break;
            }
            best = self.generation(best, size, rounds).await?;
        }
        best.truncate(FINALISTS);
        self.eliminate(best, games).await
    }

    /// Makes `size` plans from the `best` so far, and ranks those that last `rounds` cuts among them.
    async fn generation(
        &mut self,
        mut best: Vec<Candidate>,
        size: u64,
        rounds: u32,
    ) -> Result<Vec<Candidate>, PlanError> {
        let mut offspring = self.new_plans(&best[..best.len().min(PARENTS)], size as usize);
        for round in 0..rounds {
            if !self.rank(&mut offspring, 3_usize.pow(round)).await? {
                return Ok(if best.is_empty() { offspring } else { best });
            }
            if best.is_empty() {
                (self.watch)(&offspring, &self.trials);
            }
            offspring.truncate(offspring.len().div_ceil(3));
        }
        best.append(&mut offspring);
        let blocks = 3_usize.pow(rounds);
        if self.rank(&mut best, blocks).await? {
            // A longer look keeps a lucky plan from being a parent for good.
            let leaders = best.len().min(PARENTS);
            self.rank(&mut best[..leaders], 3 * blocks).await?;
        }
        (self.watch)(&best, &self.trials);
        Ok(best)
    }

    /// Up to `size` plans that have not been seen: random ones, if there are no parents.
    /// A stop ends it after the first, so that there is a plan to report.
    fn new_plans(&mut self, parents: &[Candidate], size: usize) -> Vec<Candidate> {
        const ATTEMPTS: usize = 20;
        let (options, luck) = (&self.options, &mut self.luck);
        let drafts = std::iter::repeat_with(|| {
            if parents.is_empty() {
                return options.random(self.count, luck);
            }
            let mut place = || luck.below(parents.len() as u64) as usize;
            let (parent, partner) = (place().min(place()), place());
            options.varied(&parents[parent].draft, &parents[partner].draft, luck)
        });
        let mut offspring = Vec::new();
        for draft in drafts.take(size * ATTEMPTS) {
            if self.seen.insert(draft.clone()) {
                offspring.push(self.trials.candidate(draft));
            }
            if offspring.len() == size || self.trials.series.progress.is_stopped() {
                break;
            }
        }
        offspring
    }

    /// Halves the candidates until one is left, with an equal part of the remaining `games` for each round.
    async fn eliminate(
        &mut self,
        mut candidates: Vec<Candidate>,
        games: u64,
    ) -> Result<Vec<Candidate>, PlanError> {
        let mut left = candidates.len();
        let mut depth = candidates
            .iter()
            .map(|each| each.scores.blocks())
            .min()
            .unwrap_or(0);
        for rounds_left in (1..=left.next_power_of_two().ilog2()).rev() {
            let blocks = games.saturating_sub(self.trials.games) / BLOCK / u64::from(rounds_left);
            depth += (blocks as usize / left).max(1);
            if !self.rank(&mut candidates[..left], depth).await? {
                break;
            }
            (self.watch)(&candidates, &self.trials);
            left = left.div_ceil(2);
        }
        Ok(candidates)
    }

    /// Sorts by the scores in the first `blocks`. False if the work was stopped before that was known.
    async fn rank(
        &mut self,
        candidates: &mut [Candidate],
        blocks: usize,
    ) -> Result<bool, PlanError> {
        let is_unranked = candidates.iter().all(|each| each.scores.blocks() == 0);
        let is_known = self.trials.extend(candidates, blocks).await?;
        // Part of a first look is better than none, but it does not overturn a whole one.
        if is_known || is_unranked {
            candidates.sort_by_cached_key(|each| Reverse(self.trials.merit(each, blocks)));
        }
        Ok(is_known)
    }
}

/// How often an elimination of so many blocks can keep a third and triple the runs, and leave enough plans.
fn rounds_within(blocks: u64) -> u32 {
    let cost = |rounds: u32| SURVIVORS as u64 * 3_u64.pow(rounds) * (3 + 2 * u64::from(rounds)) / 3;
    (1..20)
        .take_while(|&rounds| cost(rounds) <= blocks)
        .last()
        .unwrap_or(0)
}
