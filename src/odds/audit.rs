//! For tests: counts the work that a thread does between its checks for a stop.
//!
//! Work is counted where it is done, in whatever loop, so a loop that never checks shows up.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// What is counted.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// A branch that the solver plays, or a choice that it puts to the script.
    Step,
    /// A look at one node of the solver's graph.
    Node,
    /// A quest that a workbench loads.
    Load,
}

/// The counts of one sort of work.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub total: u64,
    pub most_between_checks: u64,
    /// What was done after the stop.
    pub late: u64,
    since_check: u64,
}

/// The counts of some work, by [`Work`].
#[derive(Debug, Default)]
pub(crate) struct Audit {
    pub checks: u64,
    counts: [Counts; 3],
    stop_at: Option<u64>,
}

thread_local!(static AUDIT: RefCell<Audit> = RefCell::default());

impl Audit {
    /// Does `work`, and stops whichever progress makes check number `stop_at`, from 1.
    pub fn of<T>(stop_at: Option<u64>, work: impl FnOnce() -> T) -> (T, Self) {
        AUDIT.set(Self {
            stop_at,
            ..Self::default()
        });
        (work(), AUDIT.take())
    }

    pub fn counts(&self, work: Work) -> Counts {
        self.counts[work as usize]
    }
}

pub(crate) fn count(work: Work) {
    AUDIT.with_borrow_mut(|audit| {
        let counts = &mut audit.counts[work as usize];
        counts.total += 1;
        counts.since_check += 1;
        counts.most_between_checks = counts.most_between_checks.max(counts.since_check);
        counts.late += u64::from(audit.stop_at.is_some_and(|check| check <= audit.checks));
    });
}

pub(super) fn check(stop: &AtomicBool) {
    AUDIT.with_borrow_mut(|audit| {
        audit.checks += 1;
        audit.counts.iter_mut().for_each(|c| c.since_check = 0);
        if audit.stop_at == Some(audit.checks) {
            stop.store(true, Relaxed);
        }
    });
}
