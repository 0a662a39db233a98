//! The part of `simulate` that tells where and when things happen.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use clap::Args;
use gridquest::present::HeatMaps;
use gridquest::{Fault, Findings, KindFindings, Odds, Quest, Scenario, Surveyor};

use super::job::Job;
use crate::args::ThreadArgs;
use crate::args::values::{MOST_RUNS, whole};
use crate::error::UsageError;
use crate::progress::{stopped_by_ctrl_c, with_bar};
use crate::view::heat;

/// How long games are watched for at most, once Ctrl-C has ended the work before.
const TIME_AFTER_CTRL_C: Duration = Duration::from_millis(300);

/// Which heat maps to show.
#[derive(Args)]
pub struct SurveyArgs {
    /// Map where a kind of creature goes (repeatable) [default: every kind]
    #[arg(long, value_name = "KIND", num_args = 0..=1)]
    heat: Option<Vec<String>>,
    /// Map where a kind dies, and tell what kills it and when (repeatable) [default: every kind]
    #[arg(long, value_name = "KIND", num_args = 0..=1)]
    deaths: Option<Vec<String>>,
    /// How many games to watch for heat maps and the report [default: a second or two's worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_RUNS))]
    pub survey_runs: Option<u64>,
}

impl SurveyArgs {
    pub fn asks_for_maps(&self) -> bool {
        self.heat.is_some() || self.deaths.is_some()
    }

    pub fn check(&self, quest: &Quest, has_report: bool) -> Result<(), UsageError> {
        if self.survey_runs.is_some() && !self.asks_for_maps() && !has_report {
            let advice = "--survey-runs needs --heat, --deaths or --report";
            return Err(UsageError(advice.into()));
        }
        let mut named = self.heat.iter().chain(&self.deaths).flatten();
        match named.find(|&name| quest.kinds().all(|kind| kind != name)) {
            None => Ok(()),
            Some(name) => Err(UsageError(format!(
                "this quest has no kind `{name}`; the kinds are: {}",
                Vec::from_iter(quest.kinds()).join(", ")
            ))),
        }
    }

    /// Writes the maps that were asked for, if any.
    pub fn write_maps(
        &self,
        out: &mut impl Write,
        quest: &Quest,
        survey: &Findings,
    ) -> io::Result<()> {
        if survey.runs == 0 || !self.asks_for_maps() {
            return Ok(());
        }
        let chosen = |names: &[String], is_of_note: fn(&KindFindings) -> bool| {
            Vec::from_iter(survey.kinds.iter().filter(|kind| match names {
                [] => is_of_note(kind),
                _ => names.contains(&kind.kind),
            }))
        };
        let mut maps = HeatMaps::new(quest, survey);
        if let Some(names) = &self.heat {
            maps = maps.visits(chosen(names, |kind| kind.appeared > 0));
        }
        if let Some(names) = &self.deaths {
            maps = maps.deaths(chosen(names, |kind| kind.died > 0));
        }
        write!(out, "{}", heat::for_stdout(maps))
    }
}

/// Watches `runs` games of `scenario`, or by default some of those that `odds` counts.
pub fn take(
    job: &Job<'_>,
    scenario: &Scenario,
    odds: &Odds,
    parallel: &ThreadArgs,
    runs: Option<u64>,
    was_interrupted: bool,
) -> anyhow::Result<Result<Findings, Fault>> {
    let progress = stopped_by_ctrl_c()?;
    let mut surveyor = Surveyor::new(scenario, job.seed)
        .player(job.player.clone())
        .progress(&progress);
    surveyor = match runs {
        _ if was_interrupted => {
            let progress = progress.clone();
            thread::spawn(move || {
                thread::sleep(TIME_AFTER_CTRL_C);
                progress.stop();
            });
            surveyor.at_most(odds.runs / 10)
        }
        Some(runs) => surveyor.runs(runs),
        None => surveyor.at_most(odds.runs),
    };
    if let Some(threads) = parallel.threads {
        surveyor = surveyor.threads(threads);
    }
    with_bar(&progress, || surveyor.run())
}
