//! `solve`: bounds the best possible chance of a win.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use gridquest::present::{Report, counted, rounded_outward};
use gridquest::{Order, Scenario, Solution, Solver};
use indicatif::{ProgressBar, ProgressStyle};
use sysinfo::System;

use crate::args::values::{MOST_TURNS, decimal, order, whole};
use crate::args::{QuestArgs, ThreadArgs};
use crate::progress::stopped_by_ctrl_c;
use crate::view::report::print;

const GIGABYTE: f64 = 1e9;
const MEMORY_PER_MINUTE: f64 = 0.4 * GIGABYTE;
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
    /// Explore no further once this much memory is in use [default: 1.8, and 0.4 for each minute of
    /// --time-limit past the first]
    #[arg(long, value_name = "GB", allow_negative_numbers = true, value_parser = decimal(0.001, 1000.0))]
    pub memory_limit: Option<f64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    /// Write JSON, for programs
    #[arg(long)]
    pub json: bool,
}

impl SolveArgs {
    /// In bytes. By default it grows with the time allowed, up to half of the memory at hand.
    fn memory_limit(&self) -> f64 {
        let least = Solver::DEFAULT_MEMORY_LIMIT as f64;
        let wanted = least + (self.time_limit / 60.0 - 1.0).max(0.0) * MEMORY_PER_MINUTE;
        let default = || wanted.min(total_memory().map_or(2.0 * least, |all| all as f64 / 2.0));
        self.memory_limit
            .map_or_else(default, |gigabytes| gigabytes * GIGABYTE)
    }
}

/// The bytes of the machine, or of the container if it has fewer, where the system tells.
fn total_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let container = system.cgroup_limits();
    Some(container.map_or(machine, |limits| limits.total_memory))
}

pub fn run(args: &SolveArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let scenario = Scenario::new(&args.source.load()?).with_orders(&args.orders)?;
    let mut solver = Solver::new(&scenario)
        .gap(args.gap)
        .time_limit(Duration::from_secs_f64(args.time_limit))
        .memory_limit(args.memory_limit() as u64)
        .progress(&stopped_by_ctrl_c()?);
    if let Some(turns) = args.within {
        solver = solver.within(turns);
    }
    if let Some(threads) = args.parallel.threads {
        solver = solver.threads(threads);
    }
    // It draws nothing unless standard error is a terminal.
    let spinner = ProgressBar::new_spinner();
    spinner.set_style(ProgressStyle::with_template("{spinner} {elapsed}: {msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let solution = solver.run_watched(|so_far: &Solution| spinner.set_message(in_brief(so_far)));
    spinner.finish_and_clear();
    Ok(print(
        out,
        &Report::solution(&solver, &solution?),
        args.json,
    )?)
}

fn in_brief(solution: &Solution) -> String {
    let [lower, upper] = rounded_outward(solution.lower, solution.upper, 6);
    format!(
        "{lower} to {upper}, from {}",
        counted(solution.states, "state")
    )
}
