//! `compare`: tells which of several quests, or ways to play one, is better.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use gridquest::present::Report;
use gridquest::{BalanceError, Comparison, Request, Setting, Workbench, find_quest};

use super::job::{Job, shown_by};
use super::report_file::{ReportArgs, write_and_print};
use super::workbench::{self, explain};
use crate::args::values::{setting, whole};
use crate::args::{GameArgs, ThreadArgs, refusal};
use crate::error::UsageError;
use crate::progress::with_bar;
use crate::stderr::tell_warnings;
use crate::view::report::print;

/// The arguments of `compare`.
#[derive(Args)]
pub struct CompareArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Other quests, each to be compared with the first
    #[arg(value_name = "OTHER")]
    pub others: Vec<PathBuf>,
    /// Compare the first quest with itself under this setting, or several joined by commas;
    /// player=NAME and opponent=NAME change who plays (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = changes)]
    pub versus: Vec<Changes>,
    /// How many games to play of each [default: a few seconds' worth in all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Workbench::MOST_RUNS))]
    pub runs: Option<u64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

/// What one `--versus` changes.
#[derive(Clone)]
pub struct Changes(Vec<Setting>);

pub fn run(args: &CompareArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let variants = variants(args)?;
    let job = Job::new(&args.game, variants[0].clone())?;
    let mut benches = vec![workbench::new(
        &job,
        &job.request,
        &job.scenario,
        &args.parallel,
    )?];
    let mut scenarios = vec![job.scenario.clone()];
    for (place, request) in variants.iter().enumerate().skip(1) {
        let context = || format!("in variant {} ({})", place + 1, request.quest.name());
        let scenario = request.scenario().map_err(refusal).with_context(context)?;
        if place <= args.others.len() {
            tell_warnings(scenario.quest());
        }
        args.game.tell_notes(request, &scenario);
        let bench = workbench::new(&job, request, &scenario, &args.parallel);
        benches.push(bench.with_context(context)?);
        scenarios.push(scenario);
    }
    let mut comparison = Comparison::new(&benches).map_err(|error| explain(&job, error))?;
    if let Some(runs) = args.runs {
        comparison = comparison.runs(runs);
    }
    let page =
        (args.report).file_apart_from(args.others.iter().chain([&args.game.source.quest]))?;
    let compared = with_bar(&job.progress, || comparison.run())?.map_err(|error| {
        let BalanceError::Variant {
            place,
            error: cause,
            ..
        } = &error
        else {
            return explain(&job, error);
        };
        match &**cause {
            BalanceError::Fault { fault, .. } => {
                let quest = scenarios[*place].quest();
                let command = variants[*place].command_to_see(quest, &args.game.orders, fault);
                shown_by(&error, &command)
            }
            _ => error.into(),
        }
    })?;
    let report = Report::from(&compared);
    write_and_print(page, &report, job.seed, || {
        print(out, &report, args.game.json)
    })
}

/// The first quest, then the others, and then each `--versus`.
fn variants(args: &CompareArgs) -> anyhow::Result<Vec<Request>> {
    if args.others.is_empty() && args.versus.is_empty() {
        let advice =
            "there is nothing to compare with: name another quest, or give --versus NAME=VALUE";
        return Err(UsageError(advice.into()).into());
    }
    let first = args.game.measuring_request()?;
    let others = args.others.iter().map(|path| find_quest(path));
    let others: Vec<_> = others.collect::<Result<_, _>>()?;
    let versus = Vec::from_iter(args.versus.iter().map(|changes| changes.0.clone()));
    first.variants(&others, &versus).map_err(refusal)
}

/// Splits at commas, but for those in brackets, as in `damage=random(1, 6)`.
fn changes(text: &str) -> Result<Changes, String> {
    let mut depth = 0;
    let parts = text.split(|character| {
        depth += i64::from(character == '(') - i64::from(character == ')');
        character == ',' && depth <= 0
    });
    parts.map(setting).collect::<Result<_, _>>().map(Changes)
}
