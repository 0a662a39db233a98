//! What the commands that vary settings share: setting up the workbench, and telling what went wrong on it.

use gridquest::{BalanceError, PlayerName, Progress, Request, Scenario, Workbench};

use super::job::{Job, shown_by};
use crate::args::{GameArgs, ThreadArgs, refusal};
use crate::error::UsageError;
use crate::progress::with_bar_of;
use crate::stderr::tell;

/// The job that the command line asks for, and a workbench for it.
pub fn set_up<'a>(
    game: &'a GameArgs,
    parallel: &ThreadArgs,
) -> anyhow::Result<(Job<'a>, Workbench)> {
    let job = Job::new(game, game.measuring_request()?)?;
    let bench = new(&job, &job.request, &job.scenario, parallel)?;
    Ok((job, bench))
}

/// A workbench for the games of `request`, with the seed and the progress of `job`.
pub fn new(
    job: &Job<'_>,
    request: &Request,
    scenario: &Scenario,
    parallel: &ThreadArgs,
) -> anyhow::Result<Workbench> {
    let bench = request.workbench(scenario, job.seed).map_err(refusal)?;
    if request.wants(PlayerName::Best) && scenario.quest().has_player() {
        job.game.best.note_later_wins(request.turn_limit());
    }
    let bench = bench.progress(&job.progress);
    Ok(parallel.threads.into_iter().fold(bench, Workbench::threads))
}

/// Makes the work, with a bar for the points that it loads.
pub fn load<T>(
    job: &Job<'_>,
    bench: Workbench,
    make: impl FnOnce(&Workbench) -> Result<T, BalanceError>,
) -> anyhow::Result<T> {
    let loading = Progress::default();
    let bench = bench.loading_progress(&loading);
    with_bar_of("points loaded", &loading, || make(&bench))?.map_err(|error| explain(job, error))
}

/// The error as the user should see it, and of the type that gives the right exit status.
pub fn explain(job: &Job<'_>, error: BalanceError) -> anyhow::Error {
    match &error {
        BalanceError::Load {
            settings, error, ..
        } => {
            let settings = Vec::from_iter(settings.iter().map(ToString::to_string));
            let told = error.to_string();
            if !settings.iter().any(|setting| told.contains(setting)) {
                tell(format_args!("With {}:", settings.join(" and ")));
            }
            error.clone().into()
        }
        BalanceError::Fault {
            settings, fault, ..
        } => {
            let command = job.command_to_see(&job.game.orders, fault);
            shown_by(&error, &command.flag("--set", settings))
        }
        BalanceError::Solve { .. } => error.into(),
        _ => UsageError(error.to_string()).into(),
    }
}
