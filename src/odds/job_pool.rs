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

/// The jobs that are still to be handed out. A failure pulls `end` down to its own job.
pub(crate) struct JobPool<'a> {
    next: AtomicU64,
    end: AtomicU64,
    progress: &'a Progress,
}

/// An error, and the job in which it came.
pub(crate) struct Failure<E = Fault> {
    pub job: u64,
    pub error: E,
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}

impl<'a> JobPool<'a> {
    pub fn new(jobs: Range<u64>, progress: &'a Progress) -> Self {
        let (next, end) = (jobs.start.into(), jobs.end.into());
        Self {
            next,
            end,
            progress,
        }
    }

    pub fn extend_to(&mut self, end: u64) {
        self.end = end.into();
    }

    pub fn left(&self) -> Range<u64> {
        self.next.load(Relaxed)..self.end.load(Relaxed)
    }

    /// Whether any are left, and the work has not been stopped.
    pub fn has_jobs(&self) -> bool {
        !self.left().is_empty() && !self.progress.is_stopped()
    }

    /// Calls `work` on up to `threads` threads, and returns what each call made, in no fixed order.
    /// If any job fails, the failure is the lowest, however the jobs were shared.
    pub fn share<T: Send, E: Send>(
        &self,
        threads: NonZero<usize>,
        work: impl Fn() -> Result<T, Failure<E>> + Sync,
    ) -> Result<Vec<T>, Failure<E>> {
        let jobs = self.left().end.saturating_sub(self.left().start);
        let mut results = thread::scope(|scope| {
            // If a thread cannot be started, the others do its share.
            let start = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let others = Vec::from_iter((1..jobs.min(threads.get() as u64)).filter_map(start));
            let mut results = vec![work()];
            for other in others {
                let joined = other.join();
                results.push(joined.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        });
        results.sort_by_key(|result| result.as_ref().err().map(|failure| failure.job));
        results.into_iter().collect()
    }

    /// Takes up to `most` jobs, and does `each` of them. False if there were none left, the slice
    /// is over, or the work has been stopped. Only a stop or a failure leaves a taken job undone.
    #[inline]
    pub fn take<E>(
        &self,
        most: u64,
        mut each: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<bool, Failure<E>> {
        if self.progress.steps_left() == 0 || !self.has_jobs() {
            return Ok(false);
        }
        let end = self.end.load(Relaxed);
        let after = |start: u64| start.saturating_add(most).min(end);
        let claim = |start| (start < end).then(|| after(start));
        let Ok(start) = self.next.fetch_update(Relaxed, Relaxed, claim) else {
            return Ok(false);
        };
        for job in self.progress.until_stopped(start..after(start)) {
            each(job).map_err(|error| {
                self.end.fetch_min(job, Relaxed);
                Failure { job, error }
            })?;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_is_heeded_among_jobs_that_were_taken_together() {
        let (progress, mut done) = (Progress::default(), Vec::new());
        let taken = JobPool::new(0..100, &progress).take(100, |job| {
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
