//! `solve`: bounds the best possible chance of a win.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use gridquest::{Order, Scenario, Solution, Solver};
use indicatif::{ProgressBar, ProgressStyle};

use super::progress::stopped_by_ctrl_c;
use crate::args::values::{MOST_TURNS, decimal, order, whole};
use crate::args::{QuestArgs, ThreadArgs};
use crate::view::solution::SolutionView;

const GIGABYTE: f64 = 1e9;
const MOST_SECONDS: f64 = 1e7;

/// The arguments of `solve`.
#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub source: QuestArgs,
    /// Send one reinforcement (repeatable)
    #[arg(long = "send", value_name = "TURN,ROW,COL[,KIND]", allow_hyphen_values = true, value_parser = order)]
    pub orders: Vec<Order>,
    /// Count only a win by the end of turn N [default: no limit]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_TURNS))]
    pub within: Option<u32>,
    /// Stop when the bounds are this close
    #[arg(long, value_name = "G", default_value = "0.000001", allow_negative_numbers = true, value_parser = decimal(Solver::LEAST_GAP, 1.0))]
    pub gap: f64,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true, value_parser = decimal(0.0, MOST_SECONDS))]
    pub time_limit: f64,
    /// Explore no further once this much memory is in use
    #[arg(long, value_name = "GB", default_value_t = Solver::DEFAULT_MEMORY_LIMIT as f64 / GIGABYTE, allow_negative_numbers = true, value_parser = decimal(0.001, 1000.0))]
    pub memory_limit: f64,
    #[command(flatten)]
    pub crew: ThreadArgs,
    /// Write JSON, for programs
    #[arg(long)]
    pub json: bool,
}

pub fn run(args: &SolveArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let scenario = Scenario::new(&args.source.load()?).with_orders(&args.orders)?;
    let mut solver = Solver::new(&scenario)
        .gap(args.gap)
        .time_limit(Duration::from_secs_f64(args.time_limit))
        .memory_limit((args.memory_limit * GIGABYTE) as u64)
        .progress(&stopped_by_ctrl_c()?);
    if let Some(turns) = args.within {
        solver = solver.within(turns);
    }
    if let Some(threads) = args.crew.threads {
        solver = solver.threads(threads);
    }
    let view = SolutionView {
        scenario: &scenario,
        source: &args.source,
        within: args.within,
        gap: args.gap,
    };
    // It draws nothing unless standard error is a terminal.
    let spinner = ProgressBar::new_spinner();
    spinner.set_style(ProgressStyle::with_template("{spinner} {elapsed}: {msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let solution =
        solver.run_watched(|so_far: &Solution| spinner.set_message(view.in_brief(so_far)));
    spinner.finish_and_clear();
    if args.json {
        writeln!(out, "{}", view.json(&solution?))?;
    } else {
        view.write(&solution?, out)?;
    }
    Ok(())
}
