//! Hints: asks the advisor about the choice in hand, in the background.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use gridquest::{Advisor, Game, Hint, Progress, SolveError};

use crate::screen::inbox::Waker;
use crate::view::menu::HINT_TIME_LIMIT;

/// A revision of the game, and a flag that is set when its hint is no longer wanted.
struct Question {
    revision: u64,
    game: Game,
    is_withdrawn: Arc<AtomicBool>,
}

/// A revision, and what is known of it so far.
type Answer = (u64, Result<Hint, String>);

/// An advisor on a thread of its own, which lasts so that what it has explored is kept.
pub struct HintWorker {
    questions: Sender<Question>,
    asked: Option<u64>,
    /// The flag of the latest question.
    is_withdrawn: Arc<AtomicBool>,
    latest: Arc<Mutex<Option<Answer>>>,
}

impl HintWorker {
    pub fn new(advisor: Advisor, waker: &Waker) -> Self {
        let (questions, heard) = mpsc::channel();
        let hint_worker = Self {
            questions,
            asked: None,
            is_withdrawn: Arc::default(),
            latest: Arc::default(),
        };
        let (latest, waker) = (Arc::clone(&hint_worker.latest), waker.clone());
        thread::spawn(move || {
            let advisor = advisor.time_limit(HINT_TIME_LIMIT);
            advise(advisor, heard, |revision, hint| {
                if let Ok(mut latest) = latest.lock() {
                    *latest = Some((revision, hint.map_err(|error| error.to_string())));
                }
                waker.wake();
            });
        });
        hint_worker
    }

    /// Stops the work in hand, and turns to this revision of the game, if one is given.
    pub fn follow(&mut self, revision: Option<u64>, game: &Game) {
        if std::mem::replace(&mut self.asked, revision) == revision {
            return;
        }
        std::mem::take(&mut self.is_withdrawn).store(true, Relaxed);
        if let Some(revision) = revision {
            let question = Question {
                revision,
                game: game.clone(),
                is_withdrawn: Arc::clone(&self.is_withdrawn),
            };
            self.questions.send(question).ok();
        }
    }

    pub fn hint(&self, revision: u64) -> Option<Result<Hint, String>> {
        let (answered, hint) = self.latest.lock().ok()?.clone()?;
        (answered == revision).then_some(hint)
    }
}

impl Drop for HintWorker {
    fn drop(&mut self) {
        self.is_withdrawn.store(true, Relaxed);
    }
}

/// Works on each question until its answer is final, or it is withdrawn.
fn advise(
    mut advisor: Advisor,
    questions: Receiver<Question>,
    publish: impl Fn(u64, Result<Hint, SolveError>),
) {
    for question in questions {
        let is_wanted = || !question.is_withdrawn.load(Relaxed);
        advisor = advisor.progress(&Progress::stopped_by(Arc::clone(&question.is_withdrawn)));
        let mut is_final = false;
        while !is_final && is_wanted() {
            let hint = advisor.advise(&question.game);
            is_final = hint.as_ref().map_or(true, |hint| hint.is_final);
            // An answer that was cut short would pass for final.
            if is_wanted() {
                publish(question.revision, hint);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use gridquest::{QuestFile, Scenario, Status};

    use super::*;

    #[test]
    fn closing_the_panel_withdraws_the_question_and_opening_it_asks_again() {
        let quest = QuestFile::bundled("frozen-lake").unwrap().load().unwrap();
        let mut game = Game::new(&Scenario::new(&quest), 1, 0);
        while game.advance(&mut ()).unwrap() != Status::Choosing {}
        let (questions, heard) = mpsc::channel();
        let mut hint_worker = HintWorker {
            questions,
            asked: None,
            is_withdrawn: Arc::default(),
            latest: Arc::default(),
        };
        for revision in [Some(1), None, Some(2), Some(3), None, Some(3), Some(3)] {
            hint_worker.follow(revision, &game);
        }
        // This hangs up, so that the advisor ends when it has heard them all.
        hint_worker.questions = mpsc::channel().0;
        let answered = RefCell::new(Vec::new());
        advise(Advisor::new(game.scenario()), heard, |revision, hint| {
            (answered.borrow_mut()).push((revision, hint.unwrap().is_final));
        });
        assert_eq!(answered.into_inner(), [(3, true)]);
    }
}
