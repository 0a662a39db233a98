//! `replay`: shows a recorded game again, in line mode or as JSON.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use gridquest::{Astray, Record, RecordError, Replay, Status};

use super::bot::Log;
use crate::error::UsageError;
use crate::screen;
use crate::view::line::LineView;

const CONTROLS: &str = "Enter or N: next. B: back. A number: go to that turn. E: end. Q: quit.";

/// The arguments of `replay`.
#[derive(Args)]
pub struct ReplayArgs {
    /// The record, as `play --save` writes it
    pub file: PathBuf,
    /// Use line mode: plain prompts, and no full screen
    #[arg(long)]
    pub plain: bool,
    /// Write JSON, for programs
    #[arg(long)]
    pub json: bool,
    /// Show every roll, and each creature's square and stats
    #[arg(long)]
    pub debug: bool,
}

pub fn run(args: &ReplayArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let mut replay = open(args)?;
    if !args.plain && !args.json && screen::is_available() {
        let options = screen::Options {
            debug: args.debug,
            ..Default::default()
        };
        return screen::replay(replay, options, out);
    }
    match args.json {
        true => in_json(&mut replay, args.debug, out)?,
        false => in_lines(&mut replay, args.debug, out)?,
    }
    replay.astray().cloned().map_or(Ok(()), |e| Err(e.into()))
}

/// The replay that the arguments ask for, before its first step.
pub fn open(args: &ReplayArgs) -> anyhow::Result<Replay> {
    let file = File::open(&args.file).map_err(RecordError::from);
    let record = file.and_then(Record::read);
    let refusal = |why| UsageError(format!("cannot replay {}: {why}", args.file.display()));
    Ok(Replay::new(record.map_err(refusal)?))
}

/// Writes the lines that `play --json` would have written.
fn in_json(replay: &mut Replay, debug: bool, out: &mut impl Write) -> anyhow::Result<()> {
    let mut log = Log::new(replay.record(), debug);
    log.lists.shows_all |= replay.record().reveals_all();
    while !replay.is_at_end() {
        let heard = Vec::from_iter(log.lists.all().map(|list| list.events.len()));
        let astray = replay.forward(&mut log.lists).err();
        if astray.is_some() {
            (log.lists.all().zip(heard)).for_each(|(list, heard)| list.events.truncate(heard));
        } else if !replay.record().setup().shows(replay.game()) {
            continue;
        }
        let mut line = log.take_line(replay.game())?;
        if let Some(astray) = astray {
            line["astray"] = astray.turn().into();
        } else if let Some(cheat) = replay.cheat() {
            line["cheat"] = cheat.name.into();
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn in_lines(replay: &mut Replay, debug: bool, out: &mut impl Write) -> io::Result<()> {
    let mut view = LineView::new(out, replay.record(), debug);
    view.introduce_replay(replay)?;
    let mut viewer = Viewer { replay, view };
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return viewer.converse();
    }
    while !viewer.replay.is_at_end() {
        viewer.next()?;
    }
    Ok(())
}

/// A replay on show in line mode.
struct Viewer<'a, W> {
    replay: &'a mut Replay,
    view: LineView<'a, W>,
}

impl<W: Write> Viewer<'_, W> {
    fn converse(&mut self) -> io::Result<()> {
        self.view.passage(CONTROLS)?;
        self.next()?;
        loop {
            let (turn, last) = (self.replay.game().turn(), self.replay.record().turn());
            let Some(typed) = self.view.prompt(&format!("\nTurn {turn} of {last} >"))? else {
                return Ok(());
            };
            match typed.to_lowercase().as_str() {
                "" | "n" | "next" => self.next()?,
                "b" | "back" => self.back()?,
                "e" | "end" => self.go_to_turn(last)?,
                "q" | "quit" => return Ok(()),
                other => match other.parse() {
                    Ok(turn) if turn <= last => self.go_to_turn(turn)?,
                    Ok(_) => self.view.say(&format!("The last turn is {last}."))?,
                    Err(_) => self.view.say(CONTROLS)?,
                },
            }
        }
    }

    fn next(&mut self) -> io::Result<()> {
        if self.replay.is_at_end() {
            return self.view.say("This is the end of the record.");
        }
        self.view.set_has_begun(self.replay.position() > 0);
        let step = self.replay.forward(&mut self.view.narrator);
        self.show(step)
    }

    fn back(&mut self) -> io::Result<()> {
        let from = self.replay.position();
        if from <= 1 {
            return self.view.say("This is the start of the record.");
        }
        self.go_to(from - 1)
    }

    fn go_to_turn(&mut self, turn: u32) -> io::Result<()> {
        let position = self.replay.position_of(turn);
        self.go_to(position)?;
        if self.replay.position() != position {
            let reason = format!("Turn {turn} cannot be reached, since the replay goes astray.");
            self.view.say(&reason)?;
        }
        Ok(())
    }

    fn go_to(&mut self, position: usize) -> io::Result<()> {
        self.view.set_has_begun(position > 1);
        let step = self.replay.go_to(position, &mut self.view.narrator);
        self.show(step)
    }

    fn show(&mut self, step: Result<(), Astray>) -> io::Result<()> {
        if let Err(astray) = step {
            (self.view.narrator.all()).for_each(|narrator| narrator.lines.clear());
            self.view.passage(&astray.to_string())?;
        } else if let Some(cheat) = self.replay.cheat() {
            let told = format!("The player cheats: {}.", cheat.label);
            (self.view.narrator.all()).for_each(|narrator| narrator.lines.insert(0, told.clone()));
        }
        let game = self.replay.game();
        if game.status() == Status::Over {
            return self.view.conclude(game);
        }
        self.view.show_turn(game)?;
        if self.replay.is_at_end() {
            self.view.passage("The record stops here, unfinished.")?;
        }
        Ok(())
    }
}
