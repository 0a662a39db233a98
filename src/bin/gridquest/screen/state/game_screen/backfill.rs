//! Fills in the log of a game that was continued, or moved on by many steps at once.
//!
//! A record holds no words, so its steps are played again. That is done in the background, since
//! a long game may take a while.

use std::sync::{Arc, Mutex, Weak};
use std::thread;

use gridquest::present::Narrator;
use gridquest::{Perspectives, Replay};

use super::GameScreen;
use crate::screen::inbox::Waker;
use crate::screen::state::game_log::GameLog;

/// Where the work leaves what it has heard.
type Slot = Mutex<Option<Perspectives<GameLog>>>;

/// A replay under way. Dropping this stops it.
pub struct Backfill {
    last_step: usize,
    heard: Arc<Slot>,
}

impl GameScreen {
    /// Takes in the steps that have been heard, or sees to it that the missing ones will be.
    pub fn fill_log(&mut self, waker: &Waker) {
        let under_way = self.backfill.take();
        let Some(last_step) = self.log.last_unheard() else {
            return;
        };
        let under_way = under_way.filter(|backfill| backfill.last_step >= last_step);
        let backfill = under_way.unwrap_or_else(|| self.start_backfill(last_step, waker));
        match backfill.heard.lock().ok().and_then(|mut slot| slot.take()) {
            Some(mut whole) => {
                (self.log.all().zip(whole.all())).for_each(|(log, whole)| log.fill_from(whole))
            }
            None => self.backfill = Some(backfill),
        }
    }

    fn start_backfill(&self, last_step: usize, waker: &Waker) -> Backfill {
        let mut narrator = Narrator::default();
        narrator.debug = self.log.step.narrator.debug;
        narrator.tells_choices = self.log.step.narrator.tells_choices;
        let (replay, heard) = (Replay::new(self.timeline.record().clone()), Arc::default());
        let (slot, waker) = (Arc::downgrade(&heard), waker.clone());
        let logs = Perspectives::new(self.quest(), || GameLog::new(narrator.clone()));
        thread::spawn(move || {
            hear(replay, last_step, logs, &slot);
            waker.wake();
        });
        Backfill { last_step, heard }
    }
}

fn hear(mut replay: Replay, last_step: usize, mut logs: Perspectives<GameLog>, slot: &Weak<Slot>) {
    while replay.position() < last_step && !replay.is_at_end() && slot.strong_count() > 0 {
        (logs.all()).for_each(|log| log.begin_step(replay.position() + 1));
        let stepped = replay.forward(&mut logs);
        for log in logs.all() {
            log.end_step(replay.game().turn());
            match (&stepped, replay.cheat()) {
                (Err(_), _) => log.forget_step(),
                (Ok(()), Some(cheat)) => log.write_cheat(cheat.label),
                (Ok(()), None) => {}
            }
        }
    }
    if let Some(slot) = slot.upgrade()
        && let Ok(mut slot) = slot.lock()
    {
        *slot = Some(logs);
    }
}
