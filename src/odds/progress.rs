//! Counts long work, stops it, and pauses it between slices.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

/// Shows how far some work has come, and can stop it. Clones show the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    counts: Arc<Counts>,
    stop: Arc<AtomicBool>,
    /// What is left of the slice in hand, if the work is a task's.
    steps_left: Option<Arc<AtomicU64>>,
}

/// Games played, and games expected.
#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    expected: AtomicU64,
}

impl Progress {
    /// Progress that also stops when `stop` is set, as by a signal handler.
    pub fn stopped_by(stop: Arc<AtomicBool>) -> Self {
        Self {
            stop,
            ..Self::default()
        }
    }

    /// The games played, or the states explored, so far.
    pub fn done(&self) -> u64 {
        self.counts.done.load(Relaxed)
    }

    /// The games that will be played in all, as far as that can be told yet.
    pub fn expected(&self) -> u64 {
        self.counts.expected.load(Relaxed)
    }

    /// Asks the work to return soon, with what it has.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        #[cfg(test)]
        super::audit::check(&self.stop);
        self.stop.load(Relaxed)
    }

    /// `items`, cut short when the work is stopped.
    #[inline]
    pub(crate) fn until_stopped<I: IntoIterator>(&self, items: I) -> impl Iterator<Item = I::Item> {
        items.into_iter().take_while(|_| !self.is_stopped())
    }

    /// Progress that is stopped and paused with this, but counts separately.
    pub(crate) fn with_own_counts(&self) -> Self {
        Self {
            counts: Arc::default(),
            ..self.clone()
        }
    }

    /// The same progress, but it pauses when `steps_left` runs out.
    pub(super) fn in_slices(&self, steps_left: &Arc<AtomicU64>) -> Self {
        Self {
            steps_left: Some(Arc::clone(steps_left)),
            ..self.clone()
        }
    }

    /// What is left of the slice. A step is a unit of a game's effort: about two nanoseconds.
    #[inline]
    pub(crate) fn steps_left(&self) -> u64 {
        (self.steps_left.as_ref()).map_or(u64::MAX, |left| left.load(Relaxed))
    }

    /// Counts work that has been done against the slice.
    #[inline]
    pub(crate) fn spend(&self, steps: u64) {
        if let Some(left) = &self.steps_left {
            _ = left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(steps)));
        }
    }

    /// Waits for the next slice, if this one is over.
    pub(crate) async fn pause(&self) {
        poll_fn(|_| match self.steps_left() {
            0 => Poll::Pending,
            _ => Poll::Ready(()),
        })
        .await;
    }

    /// Waits for a slice that is not over, and counts against it the work that comes next.
    pub(crate) async fn reserve(&self, steps: u64) {
        self.pause().await;
        self.spend(steps);
    }

    /// Gives `work` progress that shares these counts, and also stops after `limit`.
    pub(crate) fn with_time_limit<T>(&self, limit: Duration, work: impl FnOnce(&Self) -> T) -> T {
        const POLL: Duration = Duration::from_millis(20);
        let timed = &Self {
            stop: Arc::new(self.is_stopped().into()),
            ..self.clone()
        };
        let (started, (done, is_done)) = (Instant::now(), mpsc::channel::<()>());
        thread::scope(|scope| {
            scope.spawn(move || {
                while started.elapsed() < limit && !self.is_stopped() {
                    if is_done.recv_timeout(POLL.min(limit)) != Err(RecvTimeoutError::Timeout) {
                        return;
                    }
                }
                timed.stop();
            });
            let _hangs_up_when_done = done;
            work(timed)
        })
    }

    pub(crate) fn stop_flag(&self) -> &Arc<AtomicBool> {
        &self.stop
    }

    pub(crate) fn add(&self, games: u64) {
        self.counts.done.fetch_add(games, Relaxed);
    }

    pub(crate) fn expect(&self, games: u64) {
        self.counts.expected.store(games, Relaxed);
    }
}
