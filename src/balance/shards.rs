//! Variants from shards. Each plays its runs of every variant, so it can compare them run for run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::variants::{Measured, Purpose, Results, Variants};
use super::workbench::Variant;
use super::{BalanceError, Workbench};
use crate::game::Fault;
use crate::odds::baseline::{Paired, Shared};
use crate::odds::shard::{FaultPlace, Gathered, Identity, impossible};
use crate::odds::task::finish;
use crate::odds::{Shard, ShardError};
use crate::quest::digest;

/// What a shard stores for the baseline, and then for each variant.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Played(Box<Paired>),
    /// It dropped out at a fault in this run.
    Fault(u64),
}

impl Variants {
    pub fn shard(&self, runs: Range<u64>) -> Result<Shard, ShardError> {
        self.identity().shard(runs, |runs| {
            let (progress, length) = (self.progress(), runs.end - runs.start);
            if length > Workbench::MOST_RUNS {
                let (work, most) = (self.name(), Workbench::MOST_RUNS);
                let reason = format!("a shard of a {work} has at most {most} runs");
                return Err(ShardError::Refused(reason));
            }
            progress.expect(progress.done() + length * (self.others.len() as u64 + 1));
            let parts = self.parts(runs);
            self.heed_a_stop().map(|()| parts)
        })
    }

    pub fn merge(&self, shards: &[Shard]) -> Result<Results, BalanceError> {
        let parts = match self.identity().gather(shards, self.runs)? {
            Gathered::Counts(parts) => parts,
            Gathered::Fault(place) => {
                self.replay(place)?;
                return Err(place.not_found().into());
            }
        };
        let merged = |place| self.merge_variant(place, &parts);
        let baseline = merged(0)?.map_err(|fault| BalanceError::fault(&[], fault))?;
        let others = (1..=self.others.len()).map(merged);
        Ok(Results {
            runs: baseline.odds.runs,
            partial: false,
            baseline,
            others: others.collect::<Result<_, _>>()?,
        })
    }

    fn name(&self) -> &'static str {
        match self.purpose {
            Purpose::Sweep => "sweep",
            Purpose::Comparison => "comparison",
            Purpose::Sensitivity => "sensitivity",
        }
    }

    fn identity(&self) -> Identity {
        let varied = self.others.iter().map(|Variant { bench, varied }| {
            let settings = Vec::from_iter(varied.iter().map(ToString::to_string));
            match self.purpose {
                Purpose::Comparison => (bench.run_like(&self.bench).digest()).unwrap_or_default(),
                _ => settings.join("\n"),
            }
        });
        let identity = self.bench.identity(self.name(), &self.written);
        identity.with("varied settings", format!("{:x}", digest(varied)))
    }

    fn heed_a_stop(&self) -> Result<(), ShardError> {
        match self.progress().is_stopped() {
            true => Err(ShardError::Stopped),
            false => Ok(()),
        }
    }

    fn parts(&self, runs: Range<u64>) -> Result<Vec<Part>, FaultPlace> {
        // A variant that cannot be loaded or solved fails in any run.
        let locate = |series, error: BalanceError| FaultPlace {
            series,
            run: error.game_fault().map_or(runs.start, Fault::run),
        };
        let baseline = finish(self.baseline(runs.clone(), &mut Vec::new()));
        let baseline = baseline.map_err(|error| locate(0, error))?;
        let mut parts = vec![Part::Played(Box::new(baseline.tally.clone().into()))];
        for place in self.progress().until_stopped(1..=self.others.len()) {
            let played = finish(self.compare(&baseline, place, &mut Vec::new()));
            parts.push(match played.map_err(|error| locate(place, error))? {
                Ok((_, paired, _)) => Part::Played(paired.into()),
                Err(fault) => Part::Fault(fault.run()),
            });
        }
        Ok(parts)
    }

    /// Plays one game again, and gives its fault if that only makes the variant drop out.
    fn replay(&self, place: FaultPlace) -> Result<Option<Fault>, BalanceError> {
        let baseline = finish(self.baseline(place.runs(), &mut Vec::new()))?;
        let mut fault = None;
        if (1..=self.others.len()).contains(&place.series) {
            fault = finish(self.compare(&baseline, place.series, &mut Vec::new()))?.err();
        }
        self.heed_a_stop()?;
        Ok(fault)
    }

    fn merge_variant(
        &self,
        place: usize,
        parts: &[(Range<u64>, Vec<Part>)],
    ) -> Result<Result<Measured, Fault>, BalanceError> {
        self.heed_a_stop()?;
        let Variant { bench, varied } = self.variant(place);
        let scenario = bench.scenario(&varied)?;
        let shared = match place {
            0 => Shared::default(),
            _ => Shared::new(&scenario, &self.written),
        };
        let mut paired = Paired::new(&scenario, &shared);
        for (runs, all) in parts {
            match all
                .get(place)
                .filter(|_| all.len() == self.others.len() + 1)
            {
                Some(Part::Played(part)) if part.is_possible(&scenario, &shared, runs) => {
                    paired.merge(part);
                }
                Some(&Part::Fault(run)) if runs.contains(&run) => {
                    let place = FaultPlace { series: place, run };
                    return Ok(Err(self.replay(place)?.ok_or(place.not_found())?));
                }
                _ => return Err(impossible(runs).into()),
            }
        }
        let series = bench.series(&scenario, bench.seed);
        let mut measured = Measured::new(&series, paired, shared, None, 0);
        measured.odds.basis = bench.basis(&scenario);
        Ok(Ok(measured))
    }
}
