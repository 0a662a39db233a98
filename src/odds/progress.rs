//! A window on long work, for another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Shows how far some work has come, and can stop it. Clones show the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    counts: Arc<Counts>,
    stop: Arc<AtomicBool>,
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
        let counts = Arc::default();
        Self { counts, stop }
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

    /// Progress that is stopped with this, but counts separately.
    pub(crate) fn with_own_counts(&self) -> Self {
        Self::stopped_by(Arc::clone(&self.stop))
    }

    /// Gives `work` progress that shares these counts, and also stops after `limit`.
    pub(crate) fn with_time_limit<T>(&self, limit: Duration, work: impl FnOnce(&Self) -> T) -> T {
        const POLL: Duration = Duration::from_millis(20);
        let timed = &Self {
            counts: Arc::clone(&self.counts),
            stop: Arc::new(self.is_stopped().into()),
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

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(crate) fn add(&self, games: u64) {
        self.counts.done.fetch_add(games, Relaxed);
    }

    pub(crate) fn expect(&self, games: u64) {
        self.counts.expected.store(games, Relaxed);
    }
}
