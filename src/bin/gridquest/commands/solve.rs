//! `solve`: bounds the best possible chance of a win, or the best value of another objective.

use std::io::Write;
use std::time::Duration;

use clap::{Args, ValueEnum};
use gridquest::present::{Report, bounds_in_words, counted};
use gridquest::{Order, Player, PlayerName, Quest, Scenario, Solution, Solver};
use indicatif::{ProgressBar, ProgressStyle};
use sysinfo::System;

use super::report_file::{ReportArgs, write_and_print};
use crate::args::values::{MOST_TURNS, decimal, order, whole};
use crate::args::{ObjectiveArgs, QuestArgs, ThreadArgs, refusal};
use crate::progress::stopped_by_ctrl_c;
use crate::stderr::tell;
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
    #[command(flatten)]
    pub aim: ObjectiveArgs,
    /// How the second side plays [default: best]
    #[arg(long)]
    pub opponent: Option<Reply>,
    /// Count only what happens by the end of turn N [default: no limit]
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
    #[command(flatten)]
    pub report: ReportArgs,
    /// Write JSON, for programs
    #[arg(long)]
    pub json: bool,
}

/// The values of `--opponent` that can be solved for.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Reply {
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the opponent's script
    Script,
    /// Plays its best
    Best,
}

impl SolveArgs {
    /// The opponent that the player is to reply to, unless that plays its best.
    fn fixed_opponent(&self, quest: &Quest) -> anyhow::Result<Option<Player>> {
        if self.opponent.is_some() && !quest.has_opponent() {
            tell("note: --opponent has no effect, since this quest has no opponent");
        }
        let name = match self.opponent {
            Some(Reply::Script) => PlayerName::Script,
            Some(Reply::Random) => PlayerName::Random,
            Some(Reply::Best) | None => PlayerName::Best,
        };
        name.fixed_opponent(quest).map_err(refusal)
    }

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
    let quest = args.source.load()?;
    let scenario =
        (Scenario::new(&quest).with_orders(&args.orders)?).with_discount(args.aim.discount())?;
    let objective = args.aim.objective_in(&quest)?;
    if args.aim.discount() < 1.0 && objective.name() != "reward" {
        tell("note: --discount has no effect, except with --objective reward");
    }
    let mut solver = Solver::new(&scenario)
        .objective(objective)
        .gap(args.gap)
        .time_limit(Duration::from_secs_f64(args.time_limit))
        .memory_limit(args.memory_limit() as u64)
        .progress(&stopped_by_ctrl_c()?);
    if let Some(opponent) = args.fixed_opponent(&quest)? {
        solver = solver.opponent(&opponent);
    }
    if let Some(turns) = args.within {
        solver = solver.within(turns);
    }
    if let Some(threads) = args.parallel.threads {
        solver = solver.threads(threads);
    }
    let file = args.report.file([&args.source])?;
    // It draws nothing unless standard error is a terminal.
    let spinner = ProgressBar::new_spinner();
    spinner.set_style(ProgressStyle::with_template("{spinner} {elapsed}: {msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let solved = solver.run_with_answer(|so_far: &Solution| spinner.set_message(in_brief(so_far)));
    spinner.finish_and_clear();
    let (solution, answer) = solved?;
    let report = Report::solution(&solver, &solution).answer(&answer);
    write_and_print(file, &report, None, || print(out, &report, args.json))
}

fn in_brief(solution: &Solution) -> String {
    let bounds = bounds_in_words(solution.lower, solution.upper, 6);
    format!("{bounds}, from {}", counted(solution.states, "state"))
}
