//! `sensitivity`: ranks a quest's settings by how much they matter.

use std::io::Write;

use clap::Args;
use gridquest::present::Report;
use gridquest::{Sensitivity, Workbench};

use super::report_file::{ReportArgs, write_and_print};
use super::tune::number_or_percent;
use super::workbench::{self, explain};
use crate::args::values::whole;
use crate::args::{GameArgs, ThreadArgs};
use crate::progress::with_bar;
use crate::view::report::print;

/// The arguments of `sensitivity`.
#[derive(Args)]
pub struct SensitivityArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The settings to nudge [default: all but those that the rules count in from 0]
    #[arg(value_name = "NAME", value_delimiter = ',')]
    pub names: Vec<String>,
    /// How far to nudge each, as a share of its value; a whole number moves by at least 1 [default: 10%]
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = number_or_percent)]
    pub step: Option<f64>,
    /// How many games to play with each nudge [default: several seconds' worth in all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Workbench::MOST_RUNS))]
    pub runs: Option<u64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &SensitivityArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (job, bench) = workbench::set_up(&args.game, &args.parallel)?;
    let file = args.report.file([&args.game.source])?;
    let names = Vec::from_iter(args.names.iter().map(|name| name.trim()));
    let step = args.step.unwrap_or(Sensitivity::DEFAULT_STEP);
    let mut sensitivity = workbench::load(&job, bench, |it| Sensitivity::new(it, &names, step))?;
    if let Some(runs) = args.runs {
        sensitivity = sensitivity.runs(runs);
    }
    let found = with_bar(&job.progress, || sensitivity.run())?;
    let found = found.map_err(|error| explain(&job, error))?;
    let report = Report::from(&found);
    write_and_print(file, &report, job.seed, || {
        print(out, &report, args.game.json)
    })
}
