//! What `sweep` and `tune` share: setting up the workbench, and telling what went wrong on it.

use gridquest::{BalanceError, Player, Progress, Workbench};

use super::job::{Job, shown_by};
use crate::args::{GameArgs, ThreadArgs, find_quest};
use crate::error::UsageError;
use crate::progress::with_bar_of;
use crate::stderr::tell;

/// The job that the command line asks for, and a workbench for it.
pub fn set_up<'a>(
    game: &'a GameArgs,
    parallel: &ThreadArgs,
) -> anyhow::Result<(Job<'a>, Workbench)> {
    // The file is read once, since it may be a pipe.
    let file = find_quest(&game.source.quest)?;
    let job = Job::new(game, game.scenario_in(&file)?)?;
    let mut bench = Workbench::new(&file, job.seed)
        .settings(&game.source.settings)
        .orders(&game.orders)
        .max_turns(game.turn_limit())
        .progress(&job.progress);
    bench = match job.player.clone() {
        Some(Player::Best(_)) => {
            game.best.note_later_wins(game.turn_limit());
            bench.best_player(game.best.within, game.best.most_states())
        }
        Some(player) => bench.player(player),
        None => bench,
    };
    if let Some(threads) = parallel.threads {
        bench = bench.threads(threads);
    }
    Ok((job, bench))
}

/// Makes a sweep or a tuning, with a bar for the points that it loads.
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
