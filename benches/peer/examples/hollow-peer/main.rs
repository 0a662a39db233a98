//! `hollow-peer RUNS SEED` plays Dragon's Hollow, without ninjas, on one thread.
//!
//! It prints one line: the games that Timmy won, that Harold won and that were lost, and the
//! nanoseconds that they took.

mod creature;
mod hollow;

use std::error::Error;
use std::time::Instant;

use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use hollow::Hollow;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [runs, seed] = &arguments[..] else {
        return Err("usage: hollow-peer RUNS SEED".into());
    };
    let mut hollow = Hollow::new(seed.parse()?);
    let mut counts = [0_u64; 3];
    let started = Instant::now();
    // The loop of krABMaga's `simulate!`, without its display.
    for _ in 0..runs.parse::<u64>()? {
        let mut schedule = Schedule::new();
        hollow.init(&mut schedule);
        while !hollow.end_condition(&mut schedule) {
            schedule.step(&mut hollow);
        }
        counts[hollow.ending.ok_or("a game has no ending")? as usize] += 1;
    }
    let [timmy, harold, lost] = counts;
    println!("{timmy} {harold} {lost} {}", started.elapsed().as_nanos());
    Ok(())
}
