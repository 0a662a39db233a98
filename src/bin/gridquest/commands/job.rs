//! What the commands that play many games share: setting up, and telling of a fault.

use anyhow::anyhow;
use gridquest::present::CommandLine;
use gridquest::{Fault, Order, Player, Progress, Scenario};

use crate::args::{GameArgs, ThreadArgs, solve_players};
use crate::progress::stopped_by_ctrl_c;
use crate::stderr::tell_warnings;

/// What the command line chose for every game.
pub struct Job<'a> {
    pub game: &'a GameArgs,
    /// The quest as written, with the orders of `--send`.
    pub scenario: Scenario,
    pub seed: u64,
    pub player: Option<Player>,
    pub progress: Progress,
}

impl<'a> Job<'a> {
    /// From here on, Ctrl-C stops the work and not the program.
    pub fn new(game: &'a GameArgs, scenario: Scenario) -> anyhow::Result<Self> {
        tell_warnings(scenario.quest());
        Self::with_player(game, game.player_for(&scenario)?, scenario)
    }

    /// The same, where `--objective` is what a designer measures.
    pub fn measuring(game: &'a GameArgs, scenario: Scenario) -> anyhow::Result<Self> {
        tell_warnings(scenario.quest());
        Self::with_player(game, game.measured_player_for(&scenario)?, scenario)
    }

    fn with_player(
        game: &'a GameArgs,
        player: Option<Player>,
        scenario: Scenario,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            game,
            seed: game.seed_or_draw(),
            player,
            progress: stopped_by_ctrl_c()?,
            scenario,
        })
    }

    /// Finds the best play, if that steers either side.
    pub fn solve(&mut self, parallel: &ThreadArgs) -> anyhow::Result<()> {
        if let Some(players) = self.player.as_mut().filter(|players| players.has_best()) {
            let (flags, progress) = (&self.game.best, stopped_by_ctrl_c()?);
            flags.note_later_wins(self.game.turn_limit());
            *players = solve_players(players, &self.scenario, flags, parallel.threads, &progress)?;
        }
        Ok(())
    }

    /// The command that plays this job's games with these orders, short of a seed and a run.
    pub fn play_command(&self, orders: &[Order]) -> CommandLine {
        self.game.play_command(orders, self.player.as_ref())
    }

    /// The command that plays the game in which `fault` came, with these orders.
    pub fn command_to_see(&self, orders: &[Order], fault: &Fault) -> CommandLine {
        let play = self.play_command(orders);
        play.flag("--seed", [fault.seed()])
            .flag("--run", [fault.run()])
    }

    /// A fault in a game with these orders, and how to see it.
    pub fn explain(&self, orders: &[Order], fault: &Fault) -> anyhow::Error {
        shown_by(fault, &self.command_to_see(orders, fault))
    }
}

/// `fault`, with the `command` that plays its game.
pub fn shown_by(fault: impl std::fmt::Display, command: &CommandLine) -> anyhow::Error {
    anyhow!("{fault}\nTo see it happen: {command} --debug")
}
