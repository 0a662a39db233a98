//! `tune`: finds the setting that gives wanted odds.

use std::io::Write;

use clap::Args;
use gridquest::present::Report;
use gridquest::{BalanceError, Tuning, Variation, Workbench};

use super::workbench::{self, explain};
use crate::args::values::whole;
use crate::args::{GameArgs, ThreadArgs};
use crate::progress::with_bar;
use crate::view::report::print;

/// The arguments of `tune`.
#[derive(Args)]
pub struct TuneArgs {
    /// The setting, and where to look: NAME=A..B, NAME=A..B:STEP or NAME=A,B,C
    #[arg(long = "vary", value_name = "NAME=VALUES")]
    pub variation: Variation,
    /// The wanted chance, such as 0.5 or 50%, or the wanted mean of an objective that is a number
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = number_or_percent)]
    pub target: f64,
    /// Tune the chance of this ending, as --objective outcomes.NAME does
    #[arg(long, value_name = "NAME", conflicts_with = "objective")]
    pub ending: Option<String>,
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play with each value that comes close [default: a second or two's worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Workbench::MOST_RUNS))]
    pub runs: Option<u64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
}

pub fn run(args: &TuneArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (job, bench) = workbench::set_up(&args.game, &args.parallel)?;
    let tuning = workbench::load(&job, bench, |bench| tuning(args, bench))?;
    let tuned = with_bar(&job.progress, || tuning.run())?.map_err(|error| explain(&job, error))?;
    Ok(print(out, &Report::from(&tuned), args.game.json)?)
}

fn tuning(args: &TuneArgs, bench: &Workbench) -> Result<Tuning, BalanceError> {
    let mut tuning = Tuning::new(bench, &args.variation, args.target)?;
    if let Some(name) = &args.ending {
        tuning = tuning.ending(name)?;
    }
    if let Some(runs) = args.runs {
        tuning = tuning.runs(runs);
    }
    Ok(tuning)
}

pub fn number_or_percent(text: &str) -> Result<f64, String> {
    // Dividing by 100 would round a second time, and make 0.07% into 0.0007000000000000001.
    let number: Result<f64, _> = match text.strip_suffix('%') {
        Some(percent) => format!("{}e-2", percent.trim()).parse(),
        None => text.parse(),
    };
    match number {
        Ok(number) if number.is_finite() => Ok(number + 0.0),
        _ => Err("give a number, such as 0.5 or 50%".into()),
    }
}
