//! Hints: asks the advisor about the choice in hand, in the background.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use gridquest::{Advisor, Game, Hint, Progress, SolveError};

use crate::screen::inbox::Waker;

/// A game and its edition, or `None` to let the advisor rest.
type Question = Option<(u64, Game)>;
/// An edition, and what is known of it so far.
type Answer = (u64, Result<Hint, String>);

/// An advisor on a thread of its own, which lasts so that what it has explored is kept.
pub struct Counsel {
    questions: Sender<Question>,
    asked: Option<u64>,
    latest: Arc<Mutex<Option<Answer>>>,
    progress: Progress,
}

impl Counsel {
    pub fn new(game: &Game, waker: &Waker) -> Self {
        let (questions, heard) = mpsc::channel();
        let counsel = Self {
            questions,
            asked: None,
            latest: Arc::default(),
            progress: Progress::default(),
        };
        let (scenario, progress) = (game.scenario().clone(), counsel.progress.clone());
        let (latest, waker) = (Arc::clone(&counsel.latest), waker.clone());
        thread::spawn(move || {
            let advisor = Advisor::new(&scenario).progress(&progress);
            advise(advisor, &heard, |edition, hint| {
                if let Ok(mut latest) = latest.lock() {
                    *latest = Some((edition, hint.map_err(|error| error.to_string())));
                }
                waker.wake();
            });
        });
        counsel
    }

    /// Turns to this edition of the game. With `None`, it rests after the slice of work in hand.
    pub fn follow(&mut self, edition: Option<u64>, game: &Game) {
        if std::mem::replace(&mut self.asked, edition) != edition {
            let question = edition.map(|edition| (edition, game.clone()));
            self.questions.send(question).ok();
        }
    }

    pub fn hint(&self, edition: u64) -> Option<Result<Hint, String>> {
        let (answered, hint) = self.latest.lock().ok()?.clone()?;
        (answered == edition).then_some(hint)
    }
}

impl Drop for Counsel {
    fn drop(&mut self) {
        self.progress.stop();
        self.questions.send(None).ok();
    }
}

/// Works on the latest question until its answer is final, and then sleeps until the next.
fn advise(
    mut advisor: Advisor,
    questions: &Receiver<Question>,
    publish: impl Fn(u64, Result<Hint, SolveError>),
) {
    while let Ok(mut question) = questions.recv() {
        loop {
            question = questions.try_iter().last().unwrap_or(question);
            let Some((edition, game)) = &question else {
                break;
            };
            let hint = advisor.advise(game);
            let is_final = hint.as_ref().map_or(true, |hint| hint.is_final);
            publish(*edition, hint);
            if is_final {
                break;
            }
        }
    }
}
