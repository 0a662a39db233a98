//! Work that adds up the runs of one series: all at once, in slices, or from shards.

use std::ops::{ControlFlow, Range};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::batch::{Batch, Cost};
use super::job_pool::Failure;
use super::series::Series;
use super::shard::{Gathered, Identity, impossible};
use super::task::on_pause;
use super::{Shard, ShardError};
use crate::game::Fault;
use crate::quest::model::Rules;

/// What is counted, for how many runs, and what is made of it.
pub(crate) trait Counting {
    /// What its shards call it.
    const NAME: &str;
    /// Whole numbers, which no order of adding changes.
    type Counts: Serialize + DeserializeOwned;
    type Output;

    fn series(&self) -> &Series;

    /// The number of runs, if that was stated.
    fn exact_runs(&self) -> Option<u64>;

    fn no_counts(rules: &Rules) -> Self::Counts;

    /// Adds one slice of `batch`.
    fn play(batch: &Batch<'_>, counts: &mut Self::Counts) -> Result<(), Failure>;

    /// Adds `part`, unless no games of these `runs` could give it.
    fn add_shard(
        &self,
        counts: &mut Self::Counts,
        part: Self::Counts,
        runs: &Range<u64>,
    ) -> Option<()>;

    fn output(&self, counts: &Self::Counts, partial: bool) -> Self::Output;

    /// The number of runs at which to look again, or `None` if there have been enough.
    fn next_stop(&self, counts: &Self::Counts, cost: Cost) -> Option<u64>;
}

/// Plays runs 0, 1, 2, ..., and shows what it has whenever a slice ends.
pub(crate) async fn work<C: Counting>(
    job: &C,
    show: impl Fn(C::Output),
) -> Result<C::Output, Fault> {
    let slice =
        |batch: &Batch<'_>, counts: &mut _| C::play(batch, counts).map(ControlFlow::Continue);
    work_by(job, slice, show).await
}

/// The same, with `slice` in place of [`Counting::play`]. That can end the work.
pub(super) async fn work_by<C: Counting>(
    job: &C,
    mut slice: impl FnMut(&Batch<'_>, &mut C::Counts) -> Result<ControlFlow<()>, Failure>,
    show: impl Fn(C::Output),
) -> Result<C::Output, Fault> {
    let series = job.series();
    let (mut counts, mut batch) = (
        C::no_counts(series.scenario.rules()),
        Batch::new(series, 0..0),
    );
    while let Some(end) = job.next_stop(&counts, batch.cost()) {
        batch.extend_to(end);
        while batch.has_games() {
            on_pause(series.progress.pause(), || show(job.output(&counts, true))).await;
            if slice(&batch, &mut counts)?.is_break() {
                return Ok(job.output(&counts, true));
            }
        }
        if batch.cost().games < end {
            return Ok(job.output(&counts, true));
        }
    }
    Ok(job.output(&counts, false))
}

pub(crate) fn shard<C: Counting>(job: &C, runs: Range<u64>) -> Result<Shard, ShardError> {
    let identity = Identity::new(C::NAME, job.series());
    identity.shard(runs, |runs| Ok(play(job, runs)?.map_err(Failure::into)))
}

pub(crate) fn merge<C: Counting>(job: &C, shards: &[Shard]) -> Result<C::Output, ShardError> {
    let parts = match Identity::new(C::NAME, job.series()).gather(shards, job.exact_runs())? {
        Gathered::Counts(parts) => parts,
        Gathered::Fault(place) => {
            play(job, place.runs())?.map_err(Fault::from)?;
            return Err(place.not_found());
        }
    };
    let mut counts = C::no_counts(job.series().scenario.rules());
    for (runs, part) in parts {
        (job.add_shard(&mut counts, part, &runs)).ok_or_else(|| impossible(&runs))?;
    }
    Ok(job.output(&counts, false))
}

/// All of `runs`, or those up to the first fault.
fn play<C: Counting>(job: &C, runs: Range<u64>) -> Result<Result<C::Counts, Failure>, ShardError> {
    let mut counts = C::no_counts(job.series().scenario.rules());
    let played = Batch::whole(job.series(), runs, |batch| C::play(batch, &mut counts));
    Ok(played.ok_or(ShardError::Stopped)?.map(|()| counts))
}
