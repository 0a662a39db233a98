//! Decides how many games to play with each choice of settings.

use super::Workbench;
use super::error::{BalanceError, refuse};
use super::workbench::Variant;
use crate::game::Scenario;
use crate::odds::batch::Batch;

/// The games to play with each: those `asked` for, or else about as many as take `effort`, to judge
/// by a few games of each of `samples`. Effort is counted, so a seed has one answer.
pub(super) async fn runs(
    asked: Option<u64>,
    effort: u64,
    samples: &[Variant],
) -> Result<u64, BalanceError> {
    match asked {
        Some(runs @ 1..=Workbench::MOST_RUNS) => return Ok(runs),
        Some(_) => return refuse(format!("runs must be from 1 to {}", Workbench::MOST_RUNS)),
        None => {}
    }
    let (mut total, mut count) = (0, 0);
    for Variant { bench, varied } in samples {
        bench.reserve_a_load().await;
        if bench.progress.is_stopped() {
            break;
        }
        total += effort_of_a_game(bench, &bench.scenario(varied)?).await;
        count += 1;
    }
    let affordable = (effort * count / total.max(1)).clamp(10, 500_000);
    let decade = 10_u64.pow(affordable.ilog10());
    Ok(affordable / decade * decade)
}

async fn effort_of_a_game(bench: &Workbench, scenario: &Scenario) -> u64 {
    const MOST_GAMES: u64 = 32;
    const MOST_EFFORT: u64 = 2_000_000;
    let series = bench.series(scenario, bench.seed).uncounted();
    let mut batch = Batch::new(&series, 0..0);
    for games in 1..=MOST_GAMES {
        series.progress.pause().await;
        batch.extend_to(games);
        let played =
            batch.share_runners(|runner| batch.play(runner, |_, run| run, |_, _, _| Ok(())));
        // A fault is left for the real games to meet and report.
        if played.is_err() || batch.cost().games < games || batch.cost().effort >= MOST_EFFORT {
            break;
        }
    }
    batch.cost().effort / batch.cost().games.max(1)
}
