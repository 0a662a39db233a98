//! The arguments that say which games to play.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use gridquest::{LoadError, Order, Quest, Request, RequestError, Scenario, Setting, find_quest};

use super::best::BestArgs;
use super::objective::ObjectiveArgs;
use super::players::{OpponentArg, PlayerArg};
use super::values::{MOST_TURNS, order, setting, threads, whole};
use crate::error::UsageError;
use crate::stderr::{tell, tell_warnings};

/// Which quest, with which settings.
#[derive(Args, Clone)]
pub struct QuestArgs {
    /// A bundled quest's name, or the path of a quest file
    pub quest: PathBuf,
    /// Override a parameter, counter or starting stat, or change it with += or -=; `check` lists
    /// them (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<Setting>,
}

/// What every command that plays games takes.
#[derive(Args, Clone)]
pub struct GameArgs {
    #[command(flatten)]
    pub source: QuestArgs,
    /// The seed of all chance [default: one is drawn, and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = whole(0, u64::MAX))]
    pub seed: Option<u64>,
    /// Send one reinforcement (repeatable)
    #[arg(long = "send", value_name = "TURN,ROW,COL[,KIND]", allow_hyphen_values = true, value_parser = order)]
    pub orders: Vec<Order>,
    /// End a game as out-of-turns after turn N [default: 1000; none for a person playing]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_TURNS))]
    pub max_turns: Option<u32>,
    /// Who chooses when no person does [default: script, or random if the quest has none]
    #[arg(long)]
    pub player: Option<PlayerArg>,
    /// Who steers the second side [default: script, or random if it has none]
    #[arg(long)]
    pub opponent: Option<OpponentArg>,
    #[command(flatten)]
    pub aim: ObjectiveArgs,
    #[command(flatten)]
    pub best: BestArgs,
    /// Write JSON, for programs
    #[arg(long)]
    pub json: bool,
}

/// What every command that plays many games takes.
#[derive(Args)]
pub struct ThreadArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = threads)]
    pub threads: Option<NonZero<usize>>,
}

impl QuestArgs {
    /// Loads the quest, and tells of its warnings.
    pub fn load(&self) -> Result<Quest, LoadError> {
        let quest = find_quest(&self.quest)?.load_with(&self.settings);
        quest.inspect(tell_warnings)
    }
}

impl GameArgs {
    /// What they ask for. It reads the quest's file, which may be a pipe, so call it once.
    pub fn request(&self) -> anyhow::Result<Request> {
        let mut request = Request::new(find_quest(&self.source.quest)?);
        request.settings.clone_from(&self.source.settings);
        request.orders.clone_from(&self.orders);
        request.max_turns = self.max_turns;
        request.discount = self.aim.discount;
        request.objective = self.aim.stated();
        request.player = self.player.map(PlayerArg::built_in);
        request.opponent = self.opponent.and_then(OpponentArg::built_in);
        request.effort = self.best.effort();
        Ok(request)
    }

    /// The same, for a command in which `--objective` is what a designer measures.
    pub fn measuring_request(&self) -> anyhow::Result<Request> {
        let mut request = self.request()?;
        request.is_measuring = true;
        Ok(request)
    }

    pub fn seed_or_draw(&self) -> u64 {
        self.seed.unwrap_or_else(draw_seed)
    }

    pub fn opposes_a_person(&self) -> bool {
        self.opponent == Some(OpponentArg::Person)
    }

    /// Tells what the user should know of the players of `request` in `scenario`.
    pub fn tell_notes(&self, request: &Request, scenario: &Scenario) {
        if self.opposes_a_person() && !scenario.quest().has_opponent() {
            tell("note: --opponent has no effect, since this quest has no opponent");
        }
        for note in request.notes(scenario.quest()) {
            tell(format_args!("note: {note}"));
        }
    }
}

/// The error of the type that gives the right exit status.
pub fn refusal(error: RequestError) -> anyhow::Error {
    match error {
        RequestError::Quest(error) => error.into(),
        RequestError::Solve(error) => error.into(),
        other => UsageError(other.to_string()).into(),
    }
}

/// A seed that is short enough to type.
pub fn draw_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
