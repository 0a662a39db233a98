//! `simulate`: measures a quest's odds.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use clap::Args;
use gridquest::{Fault, Findings, Simulation};

use super::job::Job;
use super::progress::with_bar;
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
    let mut job = Job::new(&args.game, args.game.scenario()?)?;
    let file = args.report.file(&args.game.source)?;
    args.survey.check(job.scenario.quest(), file.is_some())?;
    job.solve(&args.crew)?;
    let mut simulation = Simulation::new(&job.scenario, job.seed).progress(&job.progress);
    if let Some(player) = job.player.clone() {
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
    let explain = |fault: Fault| job.explain(&args.game.orders, &fault);
    let started = Instant::now();
    let odds = with_bar(&job.progress, || simulation.run())?.map_err(explain)?;
    let seconds = started.elapsed().as_secs_f64();
    let report = odds::Report {
        setup: job.setup(),
        odds: &odds,
    };
    let survey = match args.survey.asks_for_maps() || file.is_some() {
        true => {
            let runs = args.survey.survey_runs;
            Some(survey::take(&report, &args.crew, runs, odds.partial)?.map_err(explain)?)
        }
        false => None,
    };
    let page = (file.zip(survey.as_ref()))
        .map(|(file, survey)| (file, report::simulation::page(&report, survey)));
    report::write_and_print(page, || print(args, &report, survey.as_ref(), out))?;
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
            args.game
                .command_to_watch(report.setup.seed, report.setup.player, run)
        })?;
        if let Some(survey) = survey.filter(|s| s.runs > 0 && args.survey.asks_for_maps()) {
            args.survey
                .write(out, report.setup.scenario.quest(), survey)?;
        }
    }
    out.flush()
}
