//! `play --json`: one line of JSON out, one action's name in.

use std::io::Write;

use gridquest::present::Position;
use gridquest::{ActionError, Event, Game, Observer, Status};
use serde_json::Value;

use crate::input::read_line;
use crate::saves::OpenGame;

/// The events since the last line.
pub struct Log {
    pub events: Vec<Value>,
    with_rolls: bool,
}

impl Log {
    pub fn new(with_rolls: bool) -> Self {
        let events = Vec::new();
        Self { events, with_rolls }
    }

    /// The line for `game`, with the events since the last.
    pub fn take_line(&mut self, game: &Game) -> anyhow::Result<Value> {
        let position = Position::new(game, std::mem::take(&mut self.events))?;
        Ok(serde_json::to_value(position)?)
    }
}

impl Observer for Log {
    fn observe(&mut self, event: Event<'_>) {
        if self.with_rolls || !matches!(event, Event::Rolled { .. }) {
            self.events.extend(serde_json::to_value(event));
        }
    }
}

pub fn serve(
    open_game: &mut OpenGame,
    with_rolls: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut log = Log::new(with_rolls);
    loop {
        let status = open_game.advance(&mut log)?;
        open_game.tell_notices();
        if !has_line(open_game.game()) {
            continue;
        }
        let line = log.take_line(open_game.game())?;
        writeln!(out, "{line}")?;
        match (status, open_game.player().is_some()) {
            (Status::Over, _) => return Ok(()),
            (Status::Choosing, true) => _ = open_game.let_player_choose(&mut log)?,
            (Status::Choosing, false) if !ask(open_game, line, &mut log, out)? => return Ok(()),
            _ => {}
        }
    }
}

/// Whether a line is written at this pause.
pub fn has_line(game: &Game) -> bool {
    let reports_turns = !game.scenario().quest().has_player();
    game.status() != Status::BetweenTurns || (reports_turns && game.turn() > 0)
}

/// Reads names until one is on offer, repeating `line` after each that is not.
/// False at the end of input.
fn ask(
    open_game: &mut OpenGame,
    mut line: Value,
    log: &mut Log,
    out: &mut impl Write,
) -> anyhow::Result<bool> {
    loop {
        out.flush()?;
        let Some(name) = read_line()? else {
            return Ok(false);
        };
        match open_game.choose(&name, log) {
            Ok(_) => return Ok(true),
            Err(ActionError::Refused(reason)) => line["error"] = reason.into(),
            Err(fault) => return Err(fault.into()),
        }
        writeln!(out, "{line}")?;
    }
}
