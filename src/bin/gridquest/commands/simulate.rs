//! `simulate`: measures a quest's odds.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use clap::Args;
use gridquest::present::{Report, RunCsv, counted};
use gridquest::{Fault, Objective, Odds, Quest, Simulation};

use super::job::Job;
use super::report_file::{ReportArgs, write_and_print};
use super::survey::{self, SurveyArgs};
use crate::args::values::{MOST_RUNS, margin, whole};
use crate::args::{GameArgs, ThreadArgs};
use crate::error::UsageError;
use crate::progress::with_bar;
use crate::stderr::tell;
use crate::view::report::{Stream, print};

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
    /// Add a histogram of turns, reward or measures.NAME, with the chance of at least each value
    /// (repeatable) [default: all that are numbers]
    #[arg(long, value_name = "NAME", num_args = 0..=1)]
    pub histogram: Option<Vec<String>>,
    /// Write CSV, a row for each run as it is played
    #[arg(long, conflicts_with_all = ["json", "histogram", "heat", "deaths"])]
    pub csv: bool,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub survey: SurveyArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

pub fn run(args: &SimulateArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let mut job = Job::new(&args.game, args.game.request()?)?;
    let file = args.report.file([&args.game.source])?;
    args.survey.check(job.scenario.quest(), file.is_some())?;
    let mut histograms = named_histograms(args, job.scenario.quest())?;
    job.solve(&args.parallel)?;
    let mut simulation = Simulation::new(&job.scenario, job.seed)
        .player(job.player.clone())
        .progress(&job.progress);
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
    let odds = match args.csv {
        true => with_rows(&job, &simulation, &mut *out)?,
        false => with_bar(&job.progress, || simulation.run())?,
    };
    let odds = odds.map_err(explain)?;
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
    if args.histogram.as_ref().is_some_and(Vec::is_empty) {
        histograms.retain(|each| odds.reading(each.name()).is_some_and(|it| !it.is_share));
    }
    let mut report = Report::from(&odds)
        .histograms(&histograms)
        .play_command(job.play_command(&args.game.orders));
    if let Some(survey) = &survey {
        report = report.survey(quest, survey);
    }
    write_and_print(file, &report, job.seed, || {
        if !args.csv {
            print(out, &report, args.game.json)?;
        } else if odds.partial {
            tell("note: these rows are partial: the simulation was interrupted");
        }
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

/// Plays the games, and writes each as a row of CSV.
fn with_rows(
    job: &Job<'_>,
    simulation: &Simulation,
    out: impl Write,
) -> anyhow::Result<Result<Odds, Fault>> {
    let mut stream = Stream::new(Some(RunCsv::new(out, job.scenario.quest(), job.seed)));
    let odds = with_bar(&job.progress, || {
        simulation.run_with(|runs| stream.write(|rows| rows.add(runs)))
    })?;
    stream.finish()?;
    Ok(odds)
}

/// Those that `--histogram` names, or by itself, all that it could.
fn named_histograms(args: &SimulateArgs, quest: &Quest) -> Result<Vec<Objective>, UsageError> {
    let mut choices = quest.objectives();
    choices.retain(|each| each.name() != "win" && !each.name().starts_with("outcomes."));
    let known = |name: &String| {
        let objective = Objective::new(name);
        choices
            .contains(&objective)
            .then_some(objective)
            .ok_or_else(|| {
                let choices = Vec::from_iter(choices.iter().map(Objective::name)).join(", ");
                UsageError(format!(
                    "there is no histogram of `{name}`; the choices are: {choices}"
                ))
            })
    };
    match args.histogram.as_deref() {
        Some([]) => Ok(choices),
        names => names.unwrap_or_default().iter().map(known).collect(),
    }
}
