//! Long work, a slice at a time.
//!
//! Each kind of work is written once, as an `async fn`, so that the compiler keeps its place
//! between slices. There is no runtime: all that it ever awaits is [`Progress::pause`].

use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::task::{Context, Poll, Waker};

use super::Progress;

/// Takes a result so far, in place of any earlier one.
pub(crate) type Show<T> = Box<dyn Fn(T) + Send + Sync>;

/// Long work that goes on only when it is told to, and needs no clock and no other thread.
///
/// Each `start` method gives one. However it is sliced, it ends with the result that `run` gives.
/// To abandon the work, drop it.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Simulation};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let simulation = Simulation::new(&Scenario::new(&quest), 1).runs(10_000);
/// let mut task = simulation.start();
/// while !task.is_finished() {
///     task.advance(1_000_000)?;
///     if let Some(odds) = task.result() {
///         println!("{:.3} after {} runs", odds.win.share, odds.runs);
///     }
/// }
/// assert_eq!(task.result(), Some(&simulation.run()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Task<T, E> {
    stage: Stage<T, E>,
    steps_left: Arc<AtomicU64>,
    shown: Receiver<T>,
    result: Option<T>,
}

enum Stage<T, E> {
    Working(Pin<Box<dyn Future<Output = Result<T, E>> + Send>>),
    Finished,
    Failed(E),
}

impl<T: Send + 'static, E> Task<T, E> {
    /// `work` is given a copy of `progress` that pauses it at the end of each slice.
    pub(crate) fn new<F>(progress: &Progress, work: impl FnOnce(Progress, Show<T>) -> F) -> Self
    where
        F: Future<Output = Result<T, E>> + Send + 'static,
    {
        let (steps_left, (sender, shown)) = (Arc::default(), mpsc::channel());
        let show = Box::new(move |result| _ = sender.send(result));
        Self {
            stage: Stage::Working(Box::pin(work(progress.in_slices(&steps_left), show))),
            steps_left,
            shown,
            result: None,
        }
    }
}

impl<T, E: Clone> Task<T, E> {
    /// Does one slice of about this many steps. A million take a few milliseconds of one core.
    ///
    /// A slice always gets somewhere, and finishes the piece in hand, such as a game or a pass over
    /// the solver's states. Once the work has failed, every call gives the same error.
    pub fn advance(&mut self, steps: u64) -> Result<(), E> {
        if let Stage::Working(work) = &mut self.stage {
            self.steps_left.store(steps.max(1), Relaxed);
            let polled = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            self.result = self.shown.try_iter().last().or(self.result.take());
            match polled {
                Poll::Pending => {}
                Poll::Ready(Ok(last)) => (self.stage, self.result) = (Stage::Finished, Some(last)),
                Poll::Ready(Err(error)) => self.stage = Stage::Failed(error),
            }
        }
        match &self.stage {
            Stage::Failed(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }
}

impl<T, E> Task<T, E> {
    /// Whether the work is done, has been stopped by its [`Progress`], or has failed.
    pub fn is_finished(&self) -> bool {
        !matches!(self.stage, Stage::Working(_))
    }

    /// The final result, or else the result so far, once there is one.
    pub fn result(&self) -> Option<&T> {
        self.result.as_ref()
    }
}

impl<T: fmt::Debug, E> fmt::Debug for Task<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task")
            .field("is_finished", &self.is_finished())
            .field("result", &self.result)
            .finish()
    }
}

/// Does `work` in one slice without end. Its progress must not be that of a [`Task`].
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only the work of a task pauses"),
    }
}

/// Does `work`, and calls `paused` whenever a slice ends within it.
pub(crate) async fn on_pause<T>(work: impl Future<Output = T>, mut paused: impl FnMut()) -> T {
    let mut work = pin!(work);
    poll_fn(|context| {
        let polled = work.as_mut().poll(context);
        if polled.is_pending() {
            paused();
        }
        polled
    })
    .await
}
