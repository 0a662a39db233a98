//! Learns from a few games how long a search should be, and which turns are worth an order.

use super::PlanError;
use super::search::SEARCH_RUNS;
use super::trials::fault;
use crate::game::Runner;
use crate::odds::batch::Batch;
use crate::odds::job_pool::Failure;
use crate::odds::series::Series;

/// The default effort for each order, in simple moves: a few seconds.
const EFFORT_PER_ORDER: u64 = 2_200_000_000;
pub(super) const LEAST_GAMES: u64 = 2_000;
const MOST_GAMES_PER_ORDER: u64 = 2_000_000;
/// Beyond this many orders, the default effort grows no further.
const MOST_ORDERS_PAID_FOR: usize = 6;

/// What a few games without further help show.
pub(super) struct Sample {
    /// The last turn that is worth an order.
    pub horizon: u32,
    effort_per_game: u64,
}

impl Sample {
    pub async fn take(series: &Series) -> Result<Self, PlanError> {
        const GAMES: u64 = 200;
        let series = series.uncounted();
        let (batch, mut longest) = (Batch::new(&series, SEARCH_RUNS..SEARCH_RUNS + GAMES), 0);
        while batch.has_games() {
            series.progress.pause().await;
            let played = longest_games(&batch).map_err(|failure| fault(&series, failure))?;
            longest = played.into_iter().fold(longest, u32::max);
        }
        // Help can make a game last longer than any without it.
        let horizon = longest.saturating_mul(2).saturating_add(10);
        Ok(Self {
            horizon: horizon.min(series.scenario.max_turns().unwrap_or(horizon)),
            effort_per_game: match series.progress.is_stopped() {
                // The cost of a game is unknown, so the worst is assumed.
                true => EFFORT_PER_ORDER,
                false => batch.cost().effort.div_ceil(GAMES),
            },
        })
    }

    /// The default games for a search, to two significant digits.
    pub fn games_for(&self, count: usize) -> u64 {
        let each =
            (EFFORT_PER_ORDER / self.effort_per_game).clamp(LEAST_GAMES, MOST_GAMES_PER_ORDER);
        let unit = 10_u64.pow(each.ilog10() - 1);
        each / unit * unit * count.min(MOST_ORDERS_PAID_FOR) as u64
    }
}

/// Plays one slice of `batch`, and gives the turns of each thread's longest game.
fn longest_games(batch: &Batch<'_>) -> Result<Vec<u32>, Failure> {
    batch.share_runners(|runner| {
        let mut longest = 0;
        let count = |runner: &mut Runner<'_, ()>, _, _| {
            longest = runner.turns().max(longest);
            Ok(())
        };
        batch.play(runner, |_, run| run, count)?;
        Ok(longest)
    })
}
