//! The command line, and its values read into checked ones.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use gridquest::{LoadError, Order, Player, Quest, QuestFile, Scenario, Setting, Square};

const MOST_THREADS: usize = 1024;
const MOST_RUNS: u64 = 1_000_000_000_000;
const MOST_TURNS: u32 = 1_000_000_000;
/// Any tighter margin could take more than `MOST_RUNS`.
const TIGHTEST_MARGIN: f64 = 0.000_001;

/// Play turn-based grid games of chance from one small quest file, and measure their odds
#[derive(Parser)]
#[command(name = "gridquest", version, after_help = "Start with: gridquest list")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// The program's arguments. If they are bad, or ask for help, it exits.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| with_choices(error).exit())
    }
}

/// Adds the valid choices to the message for an unknown command or flag, or a missing quest.
fn with_choices(mut error: clap::Error) -> clap::Error {
    let mut cli = Cli::command();
    cli.build();
    let (what, choices): (_, Vec<String>) = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let names = cli.get_subcommands().map(clap::Command::get_name);
            ("commands", names.map(String::from).collect())
        }
        ErrorKind::UnknownArgument => {
            let name = std::env::args_os().nth(1).unwrap_or_default();
            let command = cli.find_subcommand(name).unwrap_or(&cli);
            let flags = command.get_arguments().filter_map(clap::Arg::get_long);
            ("flags", flags.map(|flag| format!("--{flag}")).collect())
        }
        ErrorKind::MissingRequiredArgument if error.to_string().contains("  <QUEST>") => {
            let names = QuestFile::bundled_names().map(String::from);
            ("bundled quests", names.collect())
        }
        _ => return error,
    };
    let tip = format!("the {what} are: {}", choices.join(", "));
    error.insert(
        ContextKind::Suggested,
        ContextValue::StyledStrs(vec![tip.into()]),
    );
    error
}

/// What to do.
#[derive(Subcommand)]
pub enum Command {
    /// Name the bundled quests
    List,
    /// Play a quest, or watch it unfold
    Play(PlayArgs),
    /// Measure a quest's odds over many runs
    Simulate(SimulateArgs),
    /// Write a new quest file to start from
    New {
        /// The file to write, which must not exist yet
        file: PathBuf,
        /// The quest to copy
        #[arg(long, value_name = "QUEST", default_value = "starter")]
        from: PathBuf,
    },
    /// Find the faults and likely slips in a quest, and list what --set accepts
    Check(QuestArgs),
    /// Print the JSON Schema of quest files, for editors
    Schema,
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

/// Which quest, with which settings.
#[derive(Args)]
pub struct QuestArgs {
    /// A bundled quest's name, or the path of a quest file
    pub quest: PathBuf,
    /// Override a parameter, counter or starting stat; `check` lists them (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<Setting>,
}

/// What `play` and `simulate` share.
#[derive(Args)]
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
    /// Write JSON, for programs
    #[arg(long)]
    pub json: bool,
}

/// The arguments of `play`.
#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Show the game that `simulate` counts as run I (from 0) of the seed
    ///
    /// Its player makes the choices. With --json they are still read from standard input, unless
    /// --player is given.
    #[arg(long, value_name = "I", allow_negative_numbers = true, value_parser = whole(0, u64::MAX))]
    pub run: Option<u64>,
    /// Use line mode: plain prompts, and no full screen
    #[arg(long)]
    pub plain: bool,
    /// Show every roll, and each creature's square and stats
    #[arg(long)]
    pub debug: bool,
    /// The pause after each turn that is watched on a terminal
    #[arg(long, value_name = "SECONDS", default_value = "0.6", allow_negative_numbers = true, value_parser = pace)]
    pub pace: Duration,
}

/// The arguments of `simulate`.
#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play [default: about a second's worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_RUNS))]
    pub runs: Option<u64>,
    /// Play until every 95% interval is within ±E, such as 0.001 or 0.1%
    #[arg(long, value_name = "E", conflicts_with = "runs", allow_negative_numbers = true, value_parser = margin)]
    pub precision: Option<f64>,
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
}

/// Arguments that are each well formed, but cannot be followed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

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
    pub fn load(&self) -> Result<Quest, LoadError> {
        find_quest(&self.quest)?.load_with(&self.settings)
    }
}

impl GameArgs {
    pub fn scenario(&self) -> anyhow::Result<Scenario> {
        let max_turns = self.max_turns.unwrap_or(Scenario::DEFAULT_MAX_TURNS);
        let scenario = Scenario::new(&self.source.load()?).with_max_turns(Some(max_turns));
        Ok(scenario.with_orders(&self.orders)?)
    }

    pub fn seed_or_draw(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000))
    }

    /// Who chooses when no person does, unless the quest has no choices to make.
    pub fn player_for(&self, quest: &Quest) -> Result<Option<Player>, UsageError> {
        Ok(Some(match self.player {
            None if !quest.has_player() => return Ok(None),
            // No error, since a script may give the same flags to every quest.
            Some(_) if !quest.has_player() => {
                crate::tell("note: --player has no effect, since this quest has no player");
                return Ok(None);
            }
            None => Player::default_for(quest),
            Some(PlayerName::Random) => Player::Random,
            Some(PlayerName::Script) if quest.has_script() => Player::Script,
            Some(PlayerName::Script) => {
                let advice = "this quest has no script: use --player random, \
                    or add a `script` under [player]";
                return Err(UsageError(advice.into()));
            }
        }))
    }

    /// The command that shows one run, ready for a shell.
    pub fn command_to_watch(&self, seed: u64, player: Option<&Player>, run: u64) -> String {
        let quest = self.source.quest.to_string_lossy();
        let mut command = format!("gridquest play {}", shell_word(&quest));
        for setting in &self.source.settings {
            command += &format!(" --set {}", shell_word(&setting.to_string()));
        }
        for order in &self.orders {
            let Square { row, col } = order.square;
            command += &format!(" --send {},{row},{col}", order.turn);
            command.extend(order.kind.iter().map(|kind| format!(",{kind}")));
        }
        command.extend(self.max_turns.map(|turns| format!(" --max-turns {turns}")));
        command.extend(player.map(|player| format!(" --player {player}")));
        gridquest::printable(&format!("{command} --seed {seed} --run {run}"))
    }
}

/// `word`, quoted if a shell would otherwise read something into it.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=%+,:".contains(c);
    if word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn setting(text: &str) -> Result<Setting, String> {
    Setting::from_str(text).map_err(|error| error.diagnostics()[0].message().into())
}

fn order(text: &str) -> Result<Order, String> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    if let [turn, row, col, ref kind @ ..] = parts[..]
        && let (Ok(turn), Ok(row), Ok(col)) = (turn.parse(), row.parse(), col.parse())
        && kind.len() <= 1
    {
        let order = Order::new(turn, Square::new(row, col));
        return Ok(kind.iter().fold(order, |order, kind| order.of_kind(kind)));
    }
    Err("an order is TURN,ROW,COL in whole numbers from 0 up, such as 2,0,8".into())
}

/// Reads a whole number, which may have `_` between its digits.
fn whole<T>(least: T, most: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Copy + FromStr + PartialOrd + std::fmt::Display,
{
    move |text| {
        let number = text.replace('_', "").parse().ok();
        let allowed = number.filter(|number| (least..=most).contains(number));
        allowed
            .ok_or_else(|| format!("give a whole number from {least} to {most}, in plain digits"))
    }
}

fn threads(text: &str) -> Result<NonZero<usize>, String> {
    whole(1, MOST_THREADS)(text).map(|count| NonZero::new(count).unwrap_or(NonZero::<usize>::MIN))
}

fn margin(text: &str) -> Result<f64, String> {
    let margin = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    match margin {
        Ok(margin @ TIGHTEST_MARGIN..=0.5) => Ok(margin),
        _ => Err(format!(
            "give a share from {TIGHTEST_MARGIN} to 0.5, such as 0.001 or 0.1%"
        )),
    }
}

fn pace(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.0..=60.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give seconds from 0 to 60".into()),
    }
}
