//! Live odds: simulates on from the position on show, in the background.

use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use gridquest::{Fault, Game, Odds, Player, Progress, Simulation};

use crate::screen::inbox::Waker;

/// The games of each round. The last gives every share to within one point in a hundred.
const ROUNDS: [u64; 4] = [10, 100, 1000, 10_000];
/// Rougher figures than the last round's only flicker, unless they have been this long in coming.
const BLINK: Duration = Duration::from_millis(80);
/// After a round as slow as this, the next is not worth its heat.
const SLOW_ROUND: Duration = Duration::from_secs(3);

/// The odds from one position.
#[derive(Clone)]
pub struct Reading {
    /// The [revision](super::GameScreen) of the game that they are for.
    pub revision: u64,
    pub odds: Result<Odds, Fault>,
}

/// The latest odds, and the work toward better ones. Dropping it stops that.
#[derive(Default)]
pub struct LiveOdds {
    latest: Arc<Mutex<Option<Reading>>>,
    revision: Option<u64>,
    progress: Progress,
}

impl LiveOdds {
    /// Turns to this position, unless it is the one in hand.
    pub fn follow(&mut self, revision: u64, game: &Game, player: Player, waker: &Waker) {
        if self.revision.replace(revision) == Some(revision) {
            return;
        }
        std::mem::take(&mut self.progress).stop();
        let simulation = Simulation::from_game(game).player(player);
        let simulation = simulation
            .threads(NonZero::<usize>::MIN)
            .progress(&self.progress);
        let (latest, waker) = (Arc::clone(&self.latest), waker.clone());
        thread::spawn(move || {
            refine(&simulation, |odds| {
                if let Ok(mut latest) = latest.lock()
                    && latest.as_ref().is_none_or(|old| old.revision <= revision)
                {
                    *latest = Some(Reading { revision, odds });
                    waker.wake();
                }
            });
        });
    }

    /// It may still be that of an earlier position.
    pub fn reading(&self) -> Option<Reading> {
        self.latest.lock().ok()?.clone()
    }
}

impl Drop for LiveOdds {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

fn refine(simulation: &Simulation, publish: impl Fn(Result<Odds, Fault>)) {
    let began = Instant::now();
    let mut unpublished = None;
    for runs in ROUNDS {
        match simulation.clone().runs(runs).run() {
            Ok(odds) if odds.partial => break,
            Ok(odds) if began.elapsed() < BLINK => unpublished = Some(odds),
            Ok(odds) => {
                unpublished = None;
                publish(Ok(odds));
            }
            Err(fault) => return publish(Err(fault)),
        }
        if began.elapsed() > SLOW_ROUND {
            break;
        }
    }
    unpublished.into_iter().for_each(|odds| publish(Ok(odds)));
}
