//! `simulate`: measures a quest's odds.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use clap::Args;
use gridquest::present::{Report, counted};
use gridquest::{Fault, Simulation};

use super::job::Job;
use super::report_file::{ReportArgs, write_and_print};
use super::survey::{self, SurveyArgs};
use crate::args::values::{MOST_RUNS, margin, whole};
use crate::args::{GameArgs, ThreadArgs};
use crate::progress::with_bar;
use crate::stderr::tell;
use crate::view::report::print;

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
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub survey: SurveyArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &SimulateArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let mut job = Job::new(&args.game, args.game.scenario()?)?;
    let file = args.report.file(&args.game.source)?;
    args.survey.check(job.scenario.quest(), file.is_some())?;
    job.solve(&args.parallel)?;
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
    if let Some(threads) = args.parallel.threads {
        simulation = simulation.threads(threads);
    }
    let explain = |fault: Fault| job.explain(&args.game.orders, &fault);
    let started = Instant::now();
    let odds = with_bar(&job.progress, || simulation.run())?.map_err(explain)?;
    let seconds = started.elapsed().as_secs_f64();
    let survey = match args.survey.asks_for_maps() || file.is_some() {
        true => {
            let (scenario, runs) = (&job.scenario, args.survey.survey_runs);
            let survey = survey::take(&job, scenario, &odds, &args.parallel, runs, odds.partial)?;
            Some(survey.map_err(explain)?)
        }
        false => None,
    };
    let quest = job.scenario.quest();
    let mut report = Report::from(&odds).play_command(job.play_command(&args.game.orders));
    if let Some(survey) = &survey {
        report = report.survey(quest, survey);
    }
    write_and_print(file, &report, job.seed, || {
        print(out, &report, args.game.json)?;
        if let Some(survey) = survey.as_ref().filter(|_| !args.game.json) {
            args.survey.write_maps(out, quest, survey)?;
        }
        out.flush()
    })?;
    if io::stderr().is_terminal() {
        let runs = counted(odds.runs, "run");
        tell(format_args!("({runs} in {seconds:.2} s)"));
    }
    Ok(())
}
