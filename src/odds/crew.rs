//! Shares numbered jobs among threads.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

use super::Progress;
use crate::game::Fault;

/// One for each core.
pub(crate) fn default_threads() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// The jobs that are still to be handed out. A fault pulls `end` down to its own job.
pub(crate) struct Jobs<'a> {
    next: AtomicU64,
    end: AtomicU64,
    progress: &'a Progress,
}

/// A fault, and the job in which it came.
pub(crate) struct Failure<E = Fault>(u64, E);

impl<'a> Jobs<'a> {
    pub fn new(jobs: Range<u64>, progress: &'a Progress) -> Self {
        let (next, end) = (jobs.start.into(), jobs.end.into());
        Self {
            next,
            end,
            progress,
        }
    }

    /// Calls `work` on up to `threads` threads, and returns what each call made, in no fixed order.
    /// If any job fails, the error is that of the lowest, however the jobs were shared.
    pub fn share<T: Send, E: Clone + Send>(
        &self,
        threads: NonZero<usize>,
        work: impl Fn(&Self) -> Result<T, Failure<E>> + Sync,
    ) -> Result<Vec<T>, E> {
        let jobs = self
            .end
            .load(Relaxed)
            .saturating_sub(self.next.load(Relaxed));
        let results = thread::scope(|scope| {
            // If a thread cannot be started, the others do its share.
            let start = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || work(self))
                    .ok()
            };
            let others: Vec<_> = (1..jobs.min(threads.get() as u64))
                .filter_map(start)
                .collect();
            let mut results = vec![work(self)];
            for other in others {
                results.push(
                    other
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                );
            }
            results
        });
        let failures = results.iter().filter_map(|result| result.as_ref().err());
        match failures.min_by_key(|Failure(job, _)| job) {
            Some(Failure(_, fault)) => Err(fault.clone()),
            None => Ok(results.into_iter().flatten().collect()),
        }
    }

    /// The lowest job that failed, once one has.
    pub fn failed_job(&self) -> u64 {
        self.end.load(Relaxed)
    }

    /// Takes up to `most` jobs, and does `each` of them. False if there were none left, or the work
    /// has been stopped.
    #[inline]
    pub fn take<E>(
        &self,
        most: u64,
        mut each: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<bool, Failure<E>> {
        if self.progress.is_stopped() {
            return Ok(false);
        }
        let start = self.next.fetch_add(most, Relaxed);
        let taken = start..start.saturating_add(most).min(self.end.load(Relaxed));
        for job in self.progress.until_stopped(taken.clone()) {
            each(job).map_err(|fault| {
                self.end.fetch_min(job, Relaxed);
                Failure(job, fault)
            })?;
        }
        Ok(!taken.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_is_heeded_among_jobs_that_were_taken_together() {
        let (progress, mut done) = (Progress::default(), Vec::new());
        let taken = Jobs::new(0..100, &progress).take(100, |job| {
            done.push(job);
            if job == 2 {
                progress.stop();
            }
            Ok::<_, ()>(())
        });
        assert!(taken.is_ok());
        assert_eq!(done, [0, 1, 2]);
    }
}
