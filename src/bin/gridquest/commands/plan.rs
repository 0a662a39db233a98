//! `plan`: finds where and when to send reinforcements.

use std::io::{self, Write};

use anyhow::anyhow;
use clap::Args;
use gridquest::{Fault, Order, PlanError, Planner};
use serde_json::Value;

use super::progress::{stopped_by_ctrl_c, with_bar};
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
    let scenario = args.game.scenario()?;
    let seed = args.game.seed_or_draw();
    let player = args.game.player_for(scenario.quest())?;
    let file = args.report.file(&args.game.source)?;
    let progress = stopped_by_ctrl_c()?;
    let mut planner = Planner::new(&scenario, seed)
        .count(args.count)
        .progress(&progress);
    if let Some(player) = player.clone() {
        planner = planner.player(player);
    }
    if let Some(games) = args.effort {
        planner = planner.effort(games);
    }
    if let Some(threads) = args.crew.threads {
        planner = planner.threads(threads);
    }
    let command_to_watch = |orders: &[Order], run| {
        let game = args.game.sending(orders);
        game.command_to_watch(seed, player.as_ref(), run)
    };
    let explain_fault = |orders: &[Order], fault: Fault| {
        let command = command_to_watch(orders, fault.run());
        anyhow!("{fault}\nTo see it happen: {command} --debug")
    };
    let explain = |error| match error {
        PlanError::Fault { fault, orders, .. } => explain_fault(&orders, fault),
        refusal => UsageError(refusal.to_string()).into(),
    };
    let plan = with_bar(&progress, || planner.run())?.map_err(explain)?;
    let view = PlanView {
        plan: &plan,
        settings: &args.game.source.settings,
        seed,
        player: player.as_ref(),
        command: &command_to_watch(&plan.scenario.orders(), plan.rescue_run.unwrap_or(0)),
    };
    let Some(file) = file else {
        return Ok(print(args, &view, view.json(), out)?);
    };
    let prospects = match plan.partial {
        true => None,
        false => with_bar(&progress, || planner.prospects(&plan))?.map_err(explain)?,
    };
    let survey = survey::take(&view.report(), &args.crew, None)?
        .map_err(|fault| explain_fault(&plan.scenario.orders(), fault))?;
    let mut json = view.json();
    json["prospects"] = prospects.as_ref().map(prospects_json).into();
    json["survey"] = crate::view::survey::json(&survey);
    // Neither a closed pipe nor a full disk should cost the other result.
    let filed = file.write(&report::plan::page(&view, prospects.as_ref(), &survey));
    let printed = print(args, &view, json, out);
    filed?;
    Ok(printed?)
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
