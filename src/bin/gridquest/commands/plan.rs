//! `plan`: finds where and when to send reinforcements.

use std::io::{self, Write};

use clap::Args;
use gridquest::{PlanError, Planner};
use serde_json::Value;

use super::job::Job;
use super::progress::with_bar;
use super::survey;
use crate::args::values::whole;
use crate::args::{GameArgs, ThreadArgs, UsageError};
use crate::report::{self, ReportArgs};
use crate::view::plan::{PlanView, prospects_json};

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
    pub crew: ThreadArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &PlanArgs, out: &mut impl Write) -> anyhow::Result<()> {
    if args.game.wants_best() {
        let reason =
            "plan cannot use --player best, which is solved for one plan: use script or random";
        return Err(UsageError(reason.into()).into());
    }
    let job = Job::new(&args.game, args.game.scenario()?)?;
    let file = args.report.file(&args.game.source)?;
    let mut planner = Planner::new(&job.scenario, job.seed)
        .count(args.count)
        .progress(&job.progress);
    if let Some(player) = job.player.clone() {
        planner = planner.player(player);
    }
    if let Some(games) = args.effort {
        planner = planner.effort(games);
    }
    if let Some(threads) = args.crew.threads {
        planner = planner.threads(threads);
    }
    let explain = |error| match error {
        PlanError::Fault { fault, orders, .. } => job.explain(&orders, &fault),
        refusal => UsageError(refusal.to_string()).into(),
    };
    let plan = with_bar(&job.progress, || planner.run())?.map_err(explain)?;
    let orders = plan.scenario.orders();
    let view = PlanView {
        plan: &plan,
        setup: job.setup(),
        command: &job.command_to_watch(&orders, plan.rescue_run.unwrap_or(0)),
    };
    let Some(file) = file else {
        return Ok(print(args, &view, view.json(), out)?);
    };
    let prospects = match plan.partial {
        true => None,
        false => with_bar(&job.progress, || planner.prospects(&plan))?.map_err(explain)?,
    };
    let survey = survey::take(&view.report(), &args.crew, None, prospects.is_none())?
        .map_err(|fault| job.explain(&orders, &fault))?;
    let mut json = view.json();
    json["prospects"] = prospects.as_ref().map(prospects_json).into();
    json["survey"] = crate::view::survey::json(&survey);
    let page = report::plan::page(&view, prospects.as_ref(), &survey);
    report::write_and_print(Some((file, page)), || print(args, &view, json, out))
}

fn print(
    args: &PlanArgs,
    view: &PlanView<'_>,
    json: Value,
    out: &mut impl Write,
) -> io::Result<()> {
    match args.game.json {
        true => writeln!(out, "{json}"),
        false => view.write(out),
    }
}
