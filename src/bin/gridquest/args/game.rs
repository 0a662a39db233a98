//! The arguments that say which games to play.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gridquest::present::CommandLine;
use gridquest::{LoadError, Order, Player, Quest, QuestFile, Scenario, Setting, Side};

use super::best::BestArgs;
use super::objective::ObjectiveArgs;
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

/// The values of `--player`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlayerName {
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the quest's script
    Script,
    /// Follows the best play that the solver finds
    Best,
}

/// The values of `--opponent`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OpponentName {
    /// A second person at the same keyboard, in `play`
    Person,
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the opponent's script
    Script,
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
        let quest = scenario.quest();
        if !self.wants_best() && self.best != BestArgs::default() {
            return Err(UsageError("--within and --states go with --player best".into()).into());
        }
        let opponent = self.opponent_for(quest)?;
        let player = match self.player {
            None if !quest.has_player() => return Ok(None),
            // No error, since a script may give the same flags to every quest.
            Some(_) if !quest.has_player() => {
                tell("note: --player has no effect, since this quest has no player");
                return Ok(None);
            }
            None => Player::default_for(quest),
            Some(PlayerName::Best) => BestArgs::unsolved(scenario)?,
            Some(PlayerName::Random) => Player::Random,
            Some(PlayerName::Script) if quest.has_script() => Player::Script,
            Some(PlayerName::Script) => {
                let advice = "this quest has no script: use --player random, \
                    or add a `script` under [player]";
                return Err(UsageError(advice.into()).into());
            }
        };
        Ok(Some(match opponent {
            Some(opponent) => player.against(&opponent),
            None => player,
        }))
    }

    /// Who steers the second side, if the quest has one. A person is refused.
    pub fn opponent_for(&self, quest: &Quest) -> anyhow::Result<Option<Player>> {
        let has_script = quest.has_script_for(Side::Opponent);
        let advice = match self.opponent {
            None if !quest.has_opponent() => return Ok(None),
            Some(_) if !quest.has_opponent() => {
                tell("note: --opponent has no effect, since this quest has no opponent");
                return Ok(None);
            }
            None | Some(OpponentName::Script) if has_script => return Ok(Some(Player::Script)),
            None | Some(OpponentName::Random) => return Ok(Some(Player::Random)),
            Some(OpponentName::Person) => "--opponent person goes only with `play`",
            Some(OpponentName::Script) => {
                "the opponent has no script: use --opponent random, \
                    or add a `script` under [opponent]"
            }
        };
        Err(UsageError(advice.into()).into())
    }

    pub fn wants_best(&self) -> bool {
        self.player == Some(PlayerName::Best)
    }

    /// What follows `--player` to give `player` again.
    pub fn name_of(&self, player: &Player) -> String {
        match player {
            Player::Best(_) => self.best.to_string(),
            other => other.to_string(),
        }
    }

    /// The command that plays these games with `orders`, short of a seed and a run.
    pub fn play_command(&self, orders: &[Order], player: Option<&Player>) -> CommandLine {
        let pair = player.filter(|player| matches!(player, Player::Pair { .. }));
        let player = player.map(|player| format!("--player {}", self.name_of(player)));
        CommandLine::new("play")
            .path(&self.source.quest)
            .flag("--set", &self.source.settings)
            .orders(orders)
            .flag("--max-turns", self.max_turns)
            .args(player.iter().flat_map(|words| words.split(' ')))
            .flag("--opponent", pair.map(|pair| pair.on(Side::Opponent)))
            .flag("--discount", self.aim.discount)
    }
}

/// A seed that is short enough to type.
pub fn draw_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
