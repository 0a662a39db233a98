//! Timing on a noisy machine: rivals take short laps in turn, and each keeps its best.

use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridquest::{Odds, Player, Scenario, Simulation};

const ROUNDS: u64 = 15;
const LAP_TIME: Duration = Duration::from_millis(60);
/// A simulation first takes its memory from the system, which must not pass for the cost of a game.
const FEWEST_RUNS: u64 = 10;

/// Some work, such as games or turns, and how long it took.
pub struct Lap {
    pub work: f64,
    pub time: Duration,
}

/// Something to time. It is given a number of runs and a seed.
pub type Trial<'a> = Box<dyn FnMut(u64, u64) -> Result<Lap> + 'a>;

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// Each trial's best rate, in work a second. No two laps of a trial share a seed.
pub fn best_rates(trials: &mut [Trial<'_>]) -> Result<Vec<f64>> {
    let sizes: Vec<u64> = trials
        .iter_mut()
        .map(runs_for_a_lap)
        .collect::<Result<_>>()?;
    let mut best = vec![0.0_f64; trials.len()];
    for seed in 0..ROUNDS {
        for ((trial, &runs), best) in trials.iter_mut().zip(&sizes).zip(&mut best) {
            let lap = trial(runs, seed)?;
            *best = best.max(lap.work / lap.time.as_secs_f64());
        }
    }
    Ok(best)
}

/// Finding this also warms the caches.
fn runs_for_a_lap(trial: &mut Trial<'_>) -> Result<u64> {
    let mut runs = 1;
    loop {
        let time = trial(runs, ROUNDS + runs)?.time;
        if time >= LAP_TIME / 2 {
            let fitting = (runs as f64 * LAP_TIME.div_duration_f64(time)).ceil() as u64;
            return Ok(fitting.max(FEWEST_RUNS));
        }
        runs *= 2;
    }
}

/// What gridquest is timed on.
#[derive(Clone)]
pub struct Workload {
    pub scenario: Scenario,
    pub player: Player,
    pub threads: NonZero<usize>,
}

impl Workload {
    /// With the quest's default player, on one thread.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            player: Player::default_for(scenario.quest()),
            scenario,
            threads: NonZero::<usize>::MIN,
        }
    }

    pub fn play(&self, runs: u64, seed: u64) -> Result<(Odds, Duration)> {
        let simulation = Simulation::new(&self.scenario, seed).player(self.player.clone());
        let simulation = simulation.threads(self.threads).runs(runs);
        let (odds, time) = timed(|| simulation.run());
        Ok((odds?, time))
    }

    pub fn counting_games(self) -> Trial<'static> {
        self.counting(|_| 1.0)
    }

    pub fn counting_turns(self) -> Trial<'static> {
        self.counting(|odds| odds.turns.mean)
    }

    fn counting(self, work_in_a_game: fn(&Odds) -> f64) -> Trial<'static> {
        Box::new(move |runs, seed| {
            let (odds, time) = self.play(runs, seed)?;
            let work = runs as f64 * work_in_a_game(&odds);
            Ok(Lap { work, time })
        })
    }
}
