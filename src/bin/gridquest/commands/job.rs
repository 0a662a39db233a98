//! What the commands that play many games share: setting up, and telling of a fault.

use anyhow::anyhow;
use gridquest::{Fault, Order, Player, Progress, Scenario};

use super::progress::stopped_by_ctrl_c;
use crate::args::{GameArgs, ThreadArgs};
use crate::view::setup::Setup;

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
        crate::tell_warnings(scenario.quest());
        Ok(Self {
            game,
            seed: game.seed_or_draw(),
            player: game.player_for(&scenario)?,
            progress: stopped_by_ctrl_c()?,
            scenario,
        })
    }

    /// Finds the best play, if that is the player.
    pub fn solve(&mut self, crew: &ThreadArgs) -> anyhow::Result<()> {
        if let Some(player @ Player::Best(_)) = &mut self.player {
            self.game.best.note_later_wins(self.game.turn_limit());
            *player =
                (self.game.best).solve(&self.scenario, crew.threads, &stopped_by_ctrl_c()?)?;
        }
        Ok(())
    }

    pub fn setup(&self) -> Setup<'_> {
        Setup {
            scenario: &self.scenario,
            settings: &self.game.source.settings,
            seed: self.seed,
            player: self.player.as_ref(),
        }
    }

    /// The command that shows one run with these orders.
    pub fn command_to_watch(&self, orders: &[Order], run: u64) -> String {
        let game = self.game.sending(orders);
        game.command_to_watch(self.seed, self.player.as_ref(), run)
    }

    /// A fault in a game with these orders, and how to see it.
    pub fn explain(&self, orders: &[Order], fault: &Fault) -> anyhow::Error {
        shown_by(fault, &self.command_to_watch(orders, fault.run()))
    }
}

/// `fault`, with the `command` that plays its game.
pub fn shown_by(fault: impl std::fmt::Display, command: &str) -> anyhow::Error {
    anyhow!("{fault}\nTo see it happen: {command} --debug")
}
