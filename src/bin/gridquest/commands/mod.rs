//! What each command does.

mod author;
mod bot;
mod job;
mod manual;
mod menu;
pub mod plan;
pub mod play;
pub mod progress;
pub mod replay;
mod resume;
pub mod simulate;
pub mod solve;
mod survey;
pub mod sweep;
pub mod tune;
mod workbench;

use std::io::Write;

use gridquest::QuestFile;

use crate::args::Command;
use crate::view::table::Table;

pub fn run(command: Command, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        Command::List => list(out),
        Command::Play(args) => play::run(&args, out),
        Command::Replay(args) => replay::run(&args, out),
        Command::Simulate(args) => simulate::run(&args, out),
        Command::Plan(args) => plan::run(&args, out),
        Command::Sweep(args) => sweep::run(&args, out),
        Command::Tune(args) => tune::run(&args, out),
        Command::Solve(args) => solve::run(&args, out),
        Command::New { file, from } => author::new(&file, &from, out),
        Command::Check(args) => author::check(&args, out),
        Command::Schema => Ok(writeln!(out, "{}", gridquest::schema())?),
        Command::Completions { shell } => Ok(manual::completions(shell, out)?),
        Command::Man => Ok(manual::man_page(out)?),
    }
}

fn list(out: &mut impl Write) -> anyhow::Result<()> {
    let mut table = Table::new("ll");
    for name in QuestFile::bundled_names() {
        table.row([name, QuestFile::bundled(name)?.load()?.about()]);
    }
    Ok(write!(out, "{table}")?)
}
