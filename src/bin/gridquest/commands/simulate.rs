//! `simulate`: measures a quest's odds.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anyhow::anyhow;
use clap::Args;
use gridquest::{Fault, Findings, Simulation};

use super::progress::{stopped_by_ctrl_c, with_bar};
use super::survey::{self, SurveyArgs};
use crate::args::values::{MOST_RUNS, margin, whole};
use crate::args::{GameArgs, ThreadArgs};
use crate::report::{self, ReportArgs};
use crate::view::{self, counted, json, odds};

/// The arguments of `simulate`.
#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play [default: about a second's worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_RUNS))]
    pub runs: Option<u64>,
    /// Play until every 95% interval is within ±E, such as 0.001 or 0.1%
    #[arg(long, value_name = "E", conflicts_with = "runs", allow_negative_numbers = true, value_parser = margin)]
    pub precision: Option<f64>,
    #[command(flatten)]
    pub crew: ThreadArgs,
    #[command(flatten)]
    pub survey: SurveyArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &SimulateArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let scenario = args.game.scenario()?;
    let seed = args.game.seed_or_draw();
    let player = args.game.player_for(scenario.quest())?;
    let file = args.report.file(&args.game.source)?;
    args.survey.check(scenario.quest(), file.is_some())?;
    let progress = stopped_by_ctrl_c()?;
    let mut simulation = Simulation::new(&scenario, seed).progress(&progress);
    if let Some(player) = player.clone() {
        simulation = simulation.player(player);
    }
    if let Some(runs) = args.runs {
        simulation = simulation.runs(runs);
    }
    if let Some(margin) = args.precision {
        simulation = simulation.precision(margin);
    }
    if let Some(threads) = args.crew.threads {
        simulation = simulation.threads(threads);
    }
    let explain = |fault: Fault| {
        let command = args
            .game
            .command_to_watch(seed, player.as_ref(), fault.run());
        anyhow!("{fault}\nTo see it happen: {command} --debug")
    };
    let started = Instant::now();
    let odds = with_bar(&progress, || simulation.run())?.map_err(explain)?;
    let seconds = started.elapsed().as_secs_f64();
    let report = odds::Report {
        scenario: &scenario,
        settings: &args.game.source.settings,
        seed,
        player: player.as_ref(),
        odds: &odds,
    };
    let survey = match args.survey.asks_for_maps() || file.is_some() {
        true => Some(survey::take(&report, &args.crew, args.survey.survey_runs)?.map_err(explain)?),
        false => None,
    };
    // Neither a closed pipe nor a full disk should cost the other result.
    let filed = (file.zip(survey.as_ref()))
        .map(|(file, survey)| file.write(&report::simulation::page(&report, survey)));
    let printed = print(args, &report, survey.as_ref(), out);
    filed.transpose()?;
    printed?;
    if io::stderr().is_terminal() {
        let runs = counted(odds.runs, "run");
        crate::tell(format_args!("({runs} in {seconds:.2} s)"));
    }
    Ok(())
}

fn print(
    args: &SimulateArgs,
    report: &odds::Report<'_>,
    survey: Option<&Findings>,
    out: &mut impl Write,
) -> io::Result<()> {
    if args.game.json {
        let mut object = json::odds(report);
        if let Some(survey) = survey {
            object["survey"] = view::survey::json(survey);
        }
        writeln!(out, "{object}")?;
    } else {
        report.write(out, |run| {
            args.game.command_to_watch(report.seed, report.player, run)
        })?;
        if let Some(survey) = survey.filter(|s| s.runs > 0 && args.survey.asks_for_maps()) {
            args.survey.write(out, report.scenario.quest(), survey)?;
        }
    }
    out.flush()
}
