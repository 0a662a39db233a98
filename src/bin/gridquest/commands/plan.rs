//! `plan`: finds where and when to send reinforcements.

use std::io::Write;

use clap::Args;
use gridquest::present::Report;
use gridquest::{PlanError, Planner, PlayerName};

use super::job::Job;
use super::report_file::{ReportArgs, write_and_print};
use super::survey;
use crate::args::values::whole;
use crate::args::{GameArgs, ThreadArgs};
use crate::error::UsageError;
use crate::progress::with_bar;
use crate::view::report::print;

/// The arguments of `plan`.
#[derive(Args)]
pub struct PlanArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many reinforcements to find, besides any that --send gives
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true, value_parser = whole(1, Planner::MOST_ORDERS))]
    pub count: usize,
    /// How many games to search with [default: a few seconds' worth for each reinforcement]
    #[arg(long, value_name = "GAMES", allow_negative_numbers = true, value_parser = whole(Planner::LEAST_EFFORT, Planner::MOST_EFFORT))]
    pub effort: Option<u64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &PlanArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let request = args.game.measuring_request()?;
    if request.wants(PlayerName::Best) {
        let reason = "plan cannot use --player best, which is solved for one plan: use script, random or search";
        return Err(UsageError(reason.into()).into());
    }
    let job = Job::new(&args.game, request)?;
    let file = args.report.file([&args.game.source])?;
    let mut planner = Planner::new(&job.scenario, job.seed)
        .count(args.count)
        .objective(job.request.aim())
        .player(job.player.clone())
        .progress(&job.progress);
    if let Some(games) = args.effort {
        planner = planner.effort(games);
    }
    if let Some(threads) = args.parallel.threads {
        planner = planner.threads(threads);
    }
    let explain = |error| match error {
        PlanError::Fault { fault, orders, .. } => job.explain(&orders, &fault),
        refusal => UsageError(refusal.to_string()).into(),
    };
    let plan = with_bar(&job.progress, || planner.run())?.map_err(explain)?;
    let orders = plan.scenario.orders();
    let report = Report::from(&plan).play_command(job.play_command(&orders));
    if file.is_none() {
        return Ok(print(out, &report, args.game.json)?);
    }
    let prospects = match plan.partial {
        true => None,
        false => with_bar(&job.progress, || planner.prospects(&plan))?.map_err(explain)?,
    };
    let (scenario, was_interrupted) = (&plan.scenario, prospects.is_none());
    let survey = survey::take(
        &job,
        scenario,
        &plan.with,
        &args.parallel,
        None,
        was_interrupted,
    )?
    .map_err(|fault| job.explain(&orders, &fault))?;
    let report = report
        .prospects(prospects.as_ref())
        .survey(scenario.quest(), &survey);
    write_and_print(file, &report, job.seed, || {
        print(out, &report, args.game.json)
    })
}
