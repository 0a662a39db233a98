//! Plays plans on the same run numbers, and remembers what each one scored.

use super::PlanError;
use super::options::Draft;
use super::scores::{BLOCK, Scores};
use crate::game::{Arrival, Runner, Scenario};
use crate::odds::RunResult;
use crate::odds::batch::Batch;
use crate::odds::job_pool::Failure;
use crate::odds::series::Series;
use crate::odds::sums::Unit;
use crate::quest::Quantity;

/// A plan, and its results so far: whole blocks of runs, from the first of its trials.
pub(super) struct Candidate {
    pub draft: Draft,
    pub scores: Scores,
}

/// What plans are judged by.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub quantity: Quantity,
    pub is_minimised: bool,
}

/// Plays the games of a search, from one run number on.
pub(super) struct Trials<'a> {
    pub series: &'a Series,
    aim: Aim,
    first_run: u64,
    pub games: u64,
    /// How many plans have played any.
    pub plans: u64,
}

impl<'a> Trials<'a> {
    pub fn new(series: &'a Series, aim: Aim, first_run: u64) -> Self {
        Self {
            series,
            aim,
            first_run,
            games: 0,
            plans: 0,
        }
    }

    /// One that has played nothing yet.
    pub fn candidate(&self, draft: Draft) -> Candidate {
        let scores = Scores::new(Unit::of(&self.series.scenario, self.aim.quantity));
        Candidate { draft, scores }
    }

    /// How good its first `blocks` were. More is better.
    pub fn merit(&self, candidate: &Candidate, blocks: usize) -> i128 {
        let total = candidate.scores.total(blocks);
        if self.aim.is_minimised { -total } else { total }
    }

    /// Brings each candidate up to `blocks`. False if the work was stopped: some may then fall short.
    pub async fn extend(
        &mut self,
        candidates: &mut [Candidate],
        blocks: usize,
    ) -> Result<bool, PlanError> {
        let progress = &self.series.progress;
        if progress.is_stopped() {
            return Ok(false);
        }
        let (mut missing, mut had) = (Vec::new(), Vec::new());
        for (index, Candidate { scores, .. }) in candidates.iter_mut().enumerate() {
            had.push(scores.blocks());
            missing.extend((scores.blocks()..blocks).map(|block| (index, block)));
            scores.grow_to(blocks);
        }
        let batch = Batch::new(self.series, 0..missing.len() as u64 * BLOCK).in_groups_of(BLOCK);
        while batch.has_games() {
            progress.pause().await;
            self.play(&batch, candidates, &missing)?;
        }
        let is_stopped = progress.is_stopped();
        for (Candidate { scores, .. }, had) in candidates.iter_mut().zip(had) {
            // A stop can leave a gap, and the blocks after it are of no use.
            if is_stopped {
                scores.keep_whole_blocks();
            }
            self.games += (scores.blocks() - had) as u64 * BLOCK;
            self.plans += u64::from(had == 0 && scores.blocks() > 0);
        }
        Ok(!is_stopped)
    }

    /// Plays one slice of `batch`, whose games are the `missing` blocks of candidates, end to end.
    fn play(
        &self,
        batch: &Batch<'_>,
        candidates: &[Candidate],
        missing: &[(usize, usize)],
    ) -> Result<(), PlanError> {
        let scenario = &self.series.scenario;
        let locate = |game: u64| {
            let (index, block) = missing[(game / BLOCK) as usize];
            let run = self.first_run + block as u64 * BLOCK + game % BLOCK;
            (&candidates[index], run)
        };
        let prepare = |runner: &mut Runner<'_, ()>, game: u64| {
            let (candidate, run) = locate(game);
            if game.is_multiple_of(BLOCK) {
                runner.send(&[scenario.arrivals(), &candidate.draft].concat());
            }
            run
        };
        let (rules, quantity) = (scenario.rules(), self.aim.quantity);
        let played = batch.share_runners(|runner| {
            let mut result = RunResult::new(rules);
            batch.play(runner, prepare, |runner, game, ending| {
                let (candidate, run) = locate(game);
                match quantity {
                    Quantity::Win | Quantity::Outcome(_) => result.outcome = ending,
                    _ => result.take(runner, run, ending)?,
                }
                (candidate.scores).note(run - self.first_run, result.value(rules, quantity));
                Ok(())
            })
        });
        played.map(drop).map_err(|failure| PlanError::Fault {
            orders: adding(scenario, &locate(failure.job).0.draft).orders(),
            fault: failure.error,
        })
    }
}

/// `scenario` with these orders after its own.
pub(super) fn adding(scenario: &Scenario, orders: &[Arrival]) -> Scenario {
    let arrivals = [scenario.arrivals(), orders].concat();
    scenario.clone().with_arrivals(arrivals.into())
}

pub(super) fn fault(series: &Series, failure: Failure) -> PlanError {
    PlanError::Fault {
        fault: failure.error,
        orders: series.scenario.orders(),
    }
}
