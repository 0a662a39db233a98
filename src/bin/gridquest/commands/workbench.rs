//! What the commands that vary settings share: setting up the workbench, and telling what went wrong on it.

use gridquest::{BalanceError, Objective, Player, Progress, QuestFile, Workbench};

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
    let job = Job::measuring(game, game.scenario_in(&file)?)?;
    let bench = new(&job, &file, game, job.player.clone(), parallel);
    Ok((job, bench))
}

/// A workbench for the games that `game` asks for, with the seed and the progress of `job`.
pub fn new(
    job: &Job<'_>,
    file: &QuestFile,
    game: &GameArgs,
    player: Option<Player>,
    parallel: &ThreadArgs,
) -> Workbench {
    let mut bench = Workbench::new(file, job.seed)
        .settings(&game.source.settings)
        .orders(&game.orders)
        .max_turns(game.turn_limit())
        .discount(game.aim.discount())
        .progress(&job.progress);
    if game.aim.objective.is_some() || game.aim.minimise {
        let named = game.aim.objective.as_deref().map(Objective::new);
        bench = bench.objective(named.unwrap_or_default().minimised(game.aim.minimise));
    }
    if let Some(player) = player {
        if player.has_best() {
            game.best.note_later_wins(game.turn_limit());
            bench = bench.best_player(game.best.within, game.best.most_states());
        }
        bench = bench.player(player);
    }
    parallel.threads.into_iter().fold(bench, Workbench::threads)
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
