//! Bundled quests written by hand, each for its one game: what a programmer would do without an
//! engine. They are the measure of gridquest's speed, so a change here must not slow them.

mod common;
pub mod dungeon;
pub mod hollow;
pub mod maze_chase;
pub mod middle_earth;
pub mod skirmish;

use std::time::Duration;

use crate::timing::timed;
use common::Rng;

/// What came of some games. Not every yardstick counts everything.
pub struct Tally {
    pub wins: u64,
    /// How often each of `hollow::ENDINGS` came.
    pub endings: Option<[u64; 3]>,
    /// The sum of the games' lengths, and the sum of their squares.
    pub turns: Option<[u64; 2]>,
    /// Without the making of tables, as gridquest's is without the loading of the quest.
    pub time: Duration,
}

/// Plays games, each of which gives whether it was won and its turns.
fn tally(runs: u64, seed: u64, mut play: impl FnMut(&mut Rng) -> (bool, u32)) -> Tally {
    let (mut wins, mut turns, mut squares) = (0, 0, 0);
    let ((), time) = timed(|| {
        for run in 0..runs {
            let (won, length) = play(&mut Rng::new(seed, run));
            wins += u64::from(won);
            turns += u64::from(length);
            squares += u64::from(length).pow(2);
        }
    });
    Tally {
        wins,
        endings: None,
        turns: Some([turns, squares]),
        time,
    }
}
