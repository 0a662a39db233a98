//! A sweep from shards. Each plays its runs at every point, so it can compare them run for run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{BalanceError, Sweep, SweepOdds, SweepPoint, Workbench};
use crate::odds::measured::Measured;
use crate::odds::shard::{FaultPlace, Gathered, Identity, impossible};
use crate::odds::tally::Tally;
use crate::odds::task::finish;
use crate::odds::{Difference, Odds, Shard, ShardError};
use crate::quest::{Setting, digest};

/// What a shard stores for each series: first the quest as written, and then each point.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Compared {
    tally: Tally,
    /// The runs that only this series won, and those that only the quest as written won.
    gained: u64,
    lost: u64,
}

impl Sweep {
    /// Plays just these runs at every point, for [`Sweep::merge`]: at most [`Workbench::MOST_RUNS`].
    /// A fault is no error here: the shard holds it, so that the merge can give the first.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Sweep, Workbench};
    /// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
    /// let sweep = Sweep::new(&bench, &["spawn_chance=0.2,0.8".parse()?])?;
    /// assert_eq!(sweep.shard(100..200)?.runs(), 100..200);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        self.identity().shard(runs, |runs| {
            let (progress, length) = (&self.bench.progress, runs.end - runs.start);
            if length > Workbench::MOST_RUNS {
                let most = Workbench::MOST_RUNS;
                let reason = format!("a shard of a sweep has at most {most} runs");
                return Err(ShardError::Refused(reason));
            }
            progress.expect(progress.done() + length * (self.count() as u64 + 1));
            let compared = self.compare(runs);
            self.heed_a_stop().map(|()| compared)
        })
    }

    /// The odds of the runs in `shards`, which may come in any order. They must be shards of this
    /// sweep, with each run once from 0 up: exactly its [runs](Sweep::runs), if those are set.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Sweep, Workbench};
    /// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1);
    /// let sweep = Sweep::new(&bench, &["spawn_chance=0.2,0.8".parse()?])?.runs(300);
    /// let shards = [sweep.shard(100..300)?, sweep.shard(0..100)?];
    /// assert_eq!(sweep.merge(&shards)?, sweep.run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&self, shards: &[Shard]) -> Result<SweepOdds, BalanceError> {
        let parts = match self.identity().gather(shards, self.runs)? {
            Gathered::Counts(parts) => parts,
            Gathered::Fault(place) => {
                if place.series <= self.count() {
                    self.play(place.series, place.runs())?;
                    self.heed_a_stop()?;
                }
                return Err(place.not_found().into());
            }
        };
        let baseline = self.merge_series(0, &parts)?.odds;
        let points = (1..=self.count()).map(|series| self.merge_series(series, &parts));
        Ok(SweepOdds {
            axes: self.axes.clone(),
            runs: baseline.runs,
            partial: false,
            baseline,
            points: points.collect::<Result<_, _>>()?,
        })
    }

    fn identity(&self) -> Identity {
        let axes = self.axes.iter();
        let axes = axes.map(|axis| format!("{}={}", axis.name, axis.values.join(",")));
        let identity = self.bench.identity("sweep", &self.written);
        identity.with("varied settings", format!("{:x}", digest(axes)))
    }

    fn varied(&self, series: usize) -> Vec<Setting> {
        (series.checked_sub(1)).map_or(Vec::new(), |point| self.settings(point))
    }

    fn play(&self, series: usize, runs: Range<u64>) -> Result<Measured, BalanceError> {
        let (bench, varied) = (&self.bench, self.varied(series));
        finish(bench.play(&self.written, &varied, bench.seed, runs))
    }

    fn heed_a_stop(&self) -> Result<(), ShardError> {
        match self.bench.progress.is_stopped() {
            true => Err(ShardError::Stopped),
            false => Ok(()),
        }
    }

    fn compare(&self, runs: Range<u64>) -> Result<Vec<Compared>, FaultPlace> {
        let (mut compared, mut baseline) = (Vec::new(), None);
        for series in self.bench.progress.until_stopped(0..=self.count()) {
            let Measured { tally, wins, .. } =
                self.play(series, runs.clone()).map_err(|error| {
                    let run = match error {
                        BalanceError::Fault { fault, .. } => fault.run(),
                        // A point that cannot be loaded or solved fails in any run.
                        _ => runs.start,
                    };
                    FaultPlace { series, run }
                })?;
            let Difference { gained, lost, .. } = wins.less(baseline.as_ref().unwrap_or(&wins));
            compared.push(Compared {
                tally,
                gained,
                lost,
            });
            baseline.get_or_insert(wins);
        }
        Ok(compared)
    }

    fn merge_series(
        &self,
        series: usize,
        parts: &[(Range<u64>, Vec<Compared>)],
    ) -> Result<SweepPoint, BalanceError> {
        self.heed_a_stop()?;
        let settings = self.varied(series);
        let scenario = self.bench.scenario(&settings)?;
        let rules = scenario.rules();
        let (mut tally, mut gained, mut lost) = (Tally::new(rules), 0, 0);
        for (runs, all) in parts {
            // The quest as written comes first, so its tally has been checked by the time it is read.
            let is_possible = |part: &&Compared| {
                all.len() == self.count() + 1
                    && part.tally.is_possible(rules, runs)
                    && part.adds_up(part.tally.wins(rules), all[0].tally.wins(rules))
            };
            let part = all.get(series).filter(is_possible);
            let part = part.ok_or_else(|| impossible(runs))?;
            tally.merge(&part.tally);
            (gained, lost) = (gained + part.gained, lost + part.lost);
        }
        let odds = Odds::new(
            &self.bench.series(&scenario, self.bench.seed),
            &tally,
            false,
        );
        Ok(SweepPoint {
            settings,
            odds: Odds {
                basis: self.bench.basis(&scenario),
                ..odds
            },
            difference: Difference::new(gained, lost, tally.runs),
        })
    }
}

impl Compared {
    /// Whether its gains and losses fit its own wins, and those of the quest as written.
    fn adds_up(&self, wins: u64, baseline_wins: u64) -> bool {
        let won_by_both = wins.checked_sub(self.gained);
        won_by_both.is_some()
            && won_by_both == baseline_wins.checked_sub(self.lost)
            && self.lost <= self.tally.runs - wins
    }
}
