//! What the commands that play many games share: setting up, and telling of a fault.

use anyhow::anyhow;
use gridquest::present::CommandLine;
use gridquest::{Fault, Order, Player, Progress, Request, Scenario, Solver};

use crate::args::{GameArgs, ThreadArgs, refusal};
use crate::error::UsageError;
use crate::progress::{stopped_by_ctrl_c, with_bar_of};
use crate::stderr::tell_warnings;

/// What the command line chose for every game.
pub struct Job<'a> {
    pub game: &'a GameArgs,
    pub request: Request,
    /// The quest as written, with the orders of `--send`.
    pub scenario: Scenario,
    pub seed: u64,
    pub player: Player,
    pub progress: Progress,
}

impl<'a> Job<'a> {
    /// From here on, Ctrl-C stops the work and not the program.
    pub fn new(game: &'a GameArgs, request: Request) -> anyhow::Result<Self> {
        let scenario = request.scenario().map_err(refusal)?;
        tell_warnings(scenario.quest());
        if game.opposes_a_person() && scenario.quest().has_opponent() {
            return Err(UsageError("--opponent person goes only with `play`".into()).into());
        }
        let player = request.players(&scenario).map_err(refusal)?;
        game.tell_notes(&request, &scenario);
        Ok(Self {
            game,
            request,
            seed: game.seed_or_draw(),
            player,
            progress: stopped_by_ctrl_c()?,
            scenario,
        })
    }

    /// Finds the best play, if that steers either side.
    pub fn solve(&mut self, parallel: &ThreadArgs) -> anyhow::Result<()> {
        if self.player.has_best() {
            self.game.best.note_later_wins(self.request.turn_limit());
            let progress = stopped_by_ctrl_c()?;
            let solver = (self.request.effort.solver(&self.scenario)).progress(&progress);
            let solver = parallel.threads.into_iter().fold(solver, Solver::threads);
            self.player = with_bar_of("states", &progress, || solver.solve_for(&self.player))??;
        }
        Ok(())
    }

    /// The command that plays this job's games with these orders, short of a seed and a run.
    pub fn play_command(&self, orders: &[Order]) -> CommandLine {
        self.request.play_command(self.scenario.quest(), orders)
    }

    /// The command that plays the game in which `fault` came, with these orders.
    pub fn command_to_see(&self, orders: &[Order], fault: &Fault) -> CommandLine {
        (self.request).command_to_see(self.scenario.quest(), orders, fault)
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
