//! What `sweep` and `tune` share: setting up the workbench, and telling what went wrong on it.

use anyhow::anyhow;
use gridquest::{BalanceError, Player, Progress, Scenario, Workbench};

use super::progress::stopped_by_ctrl_c;
use crate::args::{GameArgs, ThreadArgs, UsageError, find_quest, shell_word};
use crate::view::setup::Setup;

/// A workbench, and what the command line chose for it.
pub struct Job<'a> {
    pub bench: Workbench,
    pub progress: Progress,
    game: &'a GameArgs,
    /// The quest as written.
    scenario: Scenario,
    seed: u64,
    player: Option<Player>,
}

impl<'a> Job<'a> {
    pub fn new(game: &'a GameArgs, crew: &ThreadArgs) -> anyhow::Result<Self> {
        // The file is read once, since it may be a pipe.
        let file = find_quest(&game.source.quest)?;
        let max_turns = game.max_turns.unwrap_or(Scenario::DEFAULT_MAX_TURNS);
        let scenario = Scenario::new(&file.load_with(&game.source.settings)?)
            .with_max_turns(Some(max_turns))
            .with_orders(&game.orders)?;
        let (seed, player) = (game.seed_or_draw(), game.player_for(scenario.quest())?);
        let progress = stopped_by_ctrl_c()?;
        let mut bench = Workbench::new(&file, seed)
            .settings(&game.source.settings)
            .orders(&game.orders)
            .max_turns(max_turns)
            .progress(&progress);
        if let Some(player) = player.clone() {
            bench = bench.player(player);
        }
        if let Some(threads) = crew.threads {
            bench = bench.threads(threads);
        }
        Ok(Self {
            bench,
            progress,
            game,
            scenario,
            seed,
            player,
        })
    }

    pub fn setup(&self) -> Setup<'_> {
        Setup {
            scenario: &self.scenario,
            settings: &self.game.source.settings,
            seed: self.seed,
            player: self.player.as_ref(),
        }
    }

    /// The error as the user should see it, and of the type that gives the right exit status.
    pub fn explain(&self, error: BalanceError) -> anyhow::Error {
        match &error {
            BalanceError::Load {
                settings, error, ..
            } => {
                let settings = Vec::from_iter(settings.iter().map(ToString::to_string));
                let told = error.to_string();
                if !settings.iter().any(|setting| told.contains(setting)) {
                    crate::tell(format_args!("With {}:", settings.join(" and ")));
                }
                error.clone().into()
            }
            BalanceError::Fault {
                settings, fault, ..
            } => {
                let player = self.player.as_ref();
                let mut command = self
                    .game
                    .command_to_watch(fault.seed(), player, fault.run());
                for setting in settings {
                    command += &format!(" --set {}", shell_word(&setting.to_string()));
                }
                anyhow!("{error}\nTo see it happen: {command} --debug")
            }
            _ => UsageError(error.to_string()).into(),
        }
    }
}
