//! Plays a fixed range of runs, for comparison with the same runs of another series.

use std::ops::Range;

use super::Odds;
use super::batch::Batch;
use super::job_pool::Failure;
use super::paired::Wins;
use super::series::Series;
use super::tally::Tally;

/// The odds of some runs, and which of them were won.
pub(crate) struct Measured {
    pub odds: Odds,
    pub tally: Tally,
    pub wins: Wins,
}

impl Measured {
    /// It adds to the games that the progress has seen, but leaves it to the caller to say how many
    /// are expected. The odds are partial if the work is stopped.
    pub async fn play(series: &Series, runs: Range<u64>) -> Result<Self, Failure> {
        let (rules, wanted) = (series.scenario.rules(), runs.end - runs.start);
        let (mut tally, wins) = (Tally::new(rules), Wins::new(runs.clone()));
        let batch = Batch::new(series, runs);
        while batch.has_games() {
            series.progress.pause().await;
            tally.play(&batch, Some(&wins))?;
        }
        let odds = Odds::new(series, &tally, tally.runs < wanted);
        Ok(Self { odds, tally, wins })
    }
}
