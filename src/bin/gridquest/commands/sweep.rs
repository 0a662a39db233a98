//! `sweep`: measures a quest's odds over ranges of settings.

use std::io::Write;

use clap::Args;
use gridquest::present::{Report, SweepCsv};
use gridquest::{Sweep, SweepOdds, SweepPoint, Variation, Workbench};

use super::job::Job;
use super::report_file::{ReportArgs, write_and_print};
use super::workbench::{self, explain};
use crate::args::values::whole;
use crate::args::{GameArgs, ThreadArgs};
use crate::progress::with_bar;
use crate::stderr::tell;
use crate::view::report::{Stream, print};

/// The arguments of `sweep`.
#[derive(Args)]
pub struct SweepArgs {
    /// A setting and its values: NAME=A..B, NAME=A..B:STEP or NAME=A,B,C (repeatable)
    #[arg(long = "vary", value_name = "NAME=VALUES", required = true)]
    pub variations: Vec<Variation>,
    #[command(flatten)]
    pub game: GameArgs,
    /// Write CSV, a row as each point is finished
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// How many games to play at each point [default: a few seconds' worth in all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Workbench::MOST_RUNS))]
    pub runs: Option<u64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &SweepArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (job, bench) = workbench::set_up(&args.game, &args.parallel)?;
    let mut sweep = workbench::load(&job, bench, |bench| Sweep::new(bench, &args.variations))?;
    if let Some(runs) = args.runs {
        sweep = sweep.runs(runs);
    }
    let file = args.report.file([&args.game.source])?;
    let swept = measure(&job, &sweep, args.csv.then_some(&mut *out))?;
    let report = Report::from(&swept);
    write_and_print(file, &report, job.seed, || {
        if !args.csv {
            print(out, &report, args.game.json)?;
        } else if swept.partial {
            tell("note: these rows are partial: the sweep was interrupted");
        }
        Ok(())
    })
}

/// Plays the games, and writes each point to `csv` as it is finished.
fn measure(job: &Job<'_>, sweep: &Sweep, csv: Option<impl Write>) -> anyhow::Result<SweepOdds> {
    let has_objective = job
        .game
        .aim
        .objective
        .as_ref()
        .is_some_and(|name| name != "win");
    let rows = csv.map(|out| SweepCsv::new(out).differences(has_objective));
    let mut stream = Stream::new(rows);
    let watch = |point: &SweepPoint| stream.write(|rows| rows.add(point));
    let swept = with_bar(&job.progress, || sweep.run_with(watch))?;
    stream.finish()?;
    swept.map_err(|error| explain(job, error))
}
