//! Is the speed the engine's, or does it belong to one quest?

use anyhow::Result;
use gridquest::{Event, Game};

use super::Section;
use crate::quests;
use crate::report::{self, NOISE, Target};
use crate::timing::{Workload, best_rates};

pub const SECTION: Section = Section {
    name: "generality",
    about: "Dragon's Hollow, and a copy with other names and a wider map",
    run,
};

const SAMPLE_RUNS: u64 = 10_000;

fn run() -> Result<()> {
    let pair = [quests::hollow()?, quests::disguised_hollow()?].map(Workload::new);
    let moves = [moves_in_a_game(&pair[0])?, moves_in_a_game(&pair[1])?];
    let rates = best_rates(&mut pair.map(Workload::counting_games))?;
    let [original, copy] = [0, 1].map(|which| 1e9 / (rates[which] * moves[which]));
    report::figure(
        &format!("original, {:.0} moves a game", moves[0]),
        original,
        "ns a move",
    );
    report::figure(
        &format!("copy, {:.0} moves a game", moves[1]),
        copy,
        "ns a move",
    );
    report::judged(
        "copy / original",
        copy / original,
        "times",
        Target::AtMost(NOISE),
    );
    Ok(())
}

/// Counted apart from the timing, since an observer slows a game.
fn moves_in_a_game(workload: &Workload) -> Result<f64> {
    let mut moves = 0_u64;
    let mut count = |event: Event<'_>| moves += u64::from(matches!(event, Event::Moved { .. }));
    for run in 0..SAMPLE_RUNS {
        let mut game = Game::new(&workload.scenario, 0, run);
        workload.player.finish(&mut game, &mut count)?;
    }
    Ok(moves as f64 / SAMPLE_RUNS as f64)
}
