//! The arguments that say which games to play.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use gridquest::present::CommandLine;
use gridquest::{LoadError, Objective, Order, Player, Quest, QuestFile, Scenario, Setting, Side};

use super::best::BestArgs;
use super::objective::ObjectiveArgs;
use super::players::{OpponentName, PlayerName};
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
    pub player: Option<PlayerName>,
    /// Who steers the second side [default: script, or random if it has none]
    #[arg(long)]
    pub opponent: Option<OpponentName>,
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

/// The bundled quest of this name, or else the file at this path.
pub fn find_quest(quest: &Path) -> Result<QuestFile, LoadError> {
    let name = quest.to_string_lossy();
    let is_bundled = QuestFile::bundled_names().any(|bundled| bundled == name);
    if !is_bundled && (quest.exists() || name.contains(['/', '\\', '.'])) {
        QuestFile::read(quest)
    } else {
        QuestFile::bundled(&name)
    }
}

impl QuestArgs {
    /// Loads the quest, and tells of its warnings.
    pub fn load(&self) -> Result<Quest, LoadError> {
        let quest = find_quest(&self.quest)?.load_with(&self.settings);
        quest.inspect(tell_warnings)
    }
}

impl GameArgs {
    pub fn scenario(&self) -> anyhow::Result<Scenario> {
        self.scenario_in(&find_quest(&self.source.quest)?)
    }

    /// The same, where the quest's file has already been read.
    pub fn scenario_in(&self, file: &QuestFile) -> anyhow::Result<Scenario> {
        let scenario = Scenario::new(&file.load_with(&self.source.settings)?);
        self.aim.objective_in(scenario.quest())?;
        Ok(scenario
            .with_discount(self.aim.discount())?
            .with_max_turns(Some(self.turn_limit()))
            .with_orders(&self.orders)?)
    }

    pub fn turn_limit(&self) -> u32 {
        self.max_turns.unwrap_or(Scenario::DEFAULT_MAX_TURNS)
    }

    pub fn seed_or_draw(&self) -> u64 {
        self.seed.unwrap_or_else(draw_seed)
    }

    /// Who chooses when no person does, unless the quest has no choices to make. The best player is
    /// still to be solved, since that can wait until every argument has been checked.
    pub fn player_for(&self, scenario: &Scenario) -> anyhow::Result<Option<Player>> {
        self.players_aiming(scenario, &self.aim.objective_in(scenario.quest())?)
    }

    /// The same for a command in which `--objective` is what a designer measures. The players
    /// follow it only if it is `win` or `reward`, and otherwise play to win.
    pub fn measured_player_for(&self, scenario: &Scenario) -> anyhow::Result<Option<Player>> {
        let measured = Some(self.aim.objective_in(scenario.quest())?);
        let followed = measured.filter(|objective| ["win", "reward"].contains(&objective.name()));
        self.players_aiming(scenario, &followed.unwrap_or_default())
    }

    fn players_aiming(
        &self,
        scenario: &Scenario,
        objective: &Objective,
    ) -> anyhow::Result<Option<Player>> {
        self.check_player_flags()?;
        let quest = scenario.quest();
        // No error, since a script may give the same flags to every quest.
        if self.opponent.is_some() && !quest.has_opponent() {
            tell("note: --opponent has no effect, since this quest has no opponent");
        }
        if !quest.has_player() {
            if self.player.is_some() {
                tell("note: --player has no effect, since this quest has no player");
            }
            return Ok(None);
        }
        let player = |side| {
            self.name_on(side, quest)?
                .player(scenario, objective, &self.best)
        };
        let mut players = player(Side::Player)?;
        if quest.has_opponent() {
            players = players.against(&player(Side::Opponent)?);
        }
        if quest.has_secrets()
            && Side::BOTH
                .iter()
                .any(|&side| players.on(side).objective().is_some())
        {
            tell("note: best and searching players look at what this quest keeps from the player");
        }
        Ok(Some(players))
    }

    fn check_player_flags(&self) -> Result<(), UsageError> {
        let BestArgs {
            within,
            states,
            search_effort,
        } = self.best;
        if (within.is_some() || states.is_some()) && !self.wants_best() {
            Err(UsageError(
                "--within and --states go with --player best".into(),
            ))
        } else if search_effort.is_some() && !self.wants_search() {
            Err(UsageError(
                "--search-effort goes with --player search".into(),
            ))
        } else {
            Ok(())
        }
    }

    /// Who steers this side. A person is refused, and so is a script that is not there.
    fn name_on(&self, side: Side, quest: &Quest) -> Result<PlayerName, UsageError> {
        let given = match side {
            Side::Player => self.player.map(Some),
            Side::Opponent => self.opponent.map(OpponentName::built_in),
        };
        match given {
            None => Ok(PlayerName::usual(quest, side)),
            Some(None) => Err(UsageError("--opponent person goes only with `play`".into())),
            Some(Some(PlayerName::Script)) if !quest.has_script_for(side) => Err(no_script(side)),
            Some(Some(name)) => Ok(name),
        }
    }

    fn wants(&self, name: PlayerName) -> bool {
        [self.player, self.opponent.and_then(OpponentName::built_in)].contains(&Some(name))
    }

    /// Whether the best player steers either side.
    pub fn wants_best(&self) -> bool {
        self.wants(PlayerName::Best)
    }

    /// Whether the searching player does.
    pub fn wants_search(&self) -> bool {
        self.wants(PlayerName::Search)
    }

    /// What follows `--player` to give `player` again. It is not a pair.
    pub fn name_of(&self, player: &Player) -> String {
        [vec![player.to_string()], self.best.words_for(player)]
            .concat()
            .join(" ")
    }

    /// The command that plays these games with `orders`, short of a seed and a run.
    pub fn play_command(&self, orders: &[Order], players: Option<&Player>) -> CommandLine {
        let pair = players.filter(|players| matches!(players, Player::Pair { .. }));
        let opponent = pair.map(|pair| pair.on(Side::Opponent));
        let player = players.map(|players| players.on(Side::Player));
        let mut flags = Vec::new();
        for flag in player
            .iter()
            .chain(&opponent)
            .flat_map(|one| self.best.words_for(one))
        {
            flags.extend((!flags.contains(&flag)).then_some(flag));
        }
        CommandLine::new("play")
            .path(&self.source.quest)
            .flag("--set", &self.source.settings)
            .orders(orders)
            .flag("--max-turns", self.max_turns)
            .flag("--player", player)
            .flag("--opponent", opponent)
            .args(flags.iter().flat_map(|flag| flag.splitn(2, ' ')))
            .flag("--discount", self.aim.discount)
    }
}

/// The refusal of a script for a side that has none.
pub fn no_script(side: Side) -> UsageError {
    let who = if side == Side::Player {
        "this quest"
    } else {
        "the opponent"
    };
    let side = side.name();
    UsageError(format!(
        "{who} has no script: use --{side} random, or add a `script` under [{side}]"
    ))
}

/// A seed that is short enough to type.
pub fn draw_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
