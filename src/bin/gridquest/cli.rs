//! The command line: which commands there are, and where each is carried out.

use std::io::Write;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use gridquest::QuestFile;

use crate::args::QuestArgs;
use crate::commands::{
    author, compare, manual, plan, play, replay, sensitivity, simulate, solve, sweep, tune,
};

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
    Play(play::PlayArgs),
    /// Measure a quest's odds over many runs
    Simulate(simulate::SimulateArgs),
    /// Find where and when to send reinforcements
    Plan(plan::PlanArgs),
    /// Measure the odds over ranges of settings
    Sweep(sweep::SweepArgs),
    /// Find the setting that gives wanted odds
    Tune(tune::TuneArgs),
    /// Tell which of several quests, settings or players does better, on the same luck
    Compare(compare::CompareArgs),
    /// Rank the settings by how much they matter
    Sensitivity(sensitivity::SensitivityArgs),
    /// Show a recorded game again
    Replay(replay::ReplayArgs),
    /// Bound the best possible chance of a win
    Solve(solve::SolveArgs),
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

pub fn run(command: Command, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        Command::List => author::list(out),
        Command::Play(args) => play::run(&args, out),
        Command::Replay(args) => replay::run(&args, out),
        Command::Simulate(args) => simulate::run(&args, out),
        Command::Plan(args) => plan::run(&args, out),
        Command::Sweep(args) => sweep::run(&args, out),
        Command::Tune(args) => tune::run(&args, out),
        Command::Compare(args) => compare::run(&args, out),
        Command::Sensitivity(args) => sensitivity::run(&args, out),
        Command::Solve(args) => solve::run(&args, out),
        Command::New { file, from } => author::new(&file, &from, out),
        Command::Check(args) => author::check(&args, out),
        Command::Schema => Ok(writeln!(out, "{}", gridquest::schema())?),
        Command::Completions { shell } => Ok(manual::completions(shell, Cli::command(), out)?),
        Command::Man => Ok(manual::man_page(Cli::command(), out)?),
    }
}
