//! `play --json`: one line of JSON out, one action's name in.

use std::io::Write;

use gridquest::{ActionError, Event, Game, Observer, Player, Status};
use serde_json::Value;

use crate::input::read_line;
use crate::view::json;

/// The events since the last line.
struct Log {
    events: Vec<Value>,
    with_rolls: bool,
}

impl Observer for Log {
    fn observe(&mut self, event: Event<'_>) {
        if self.with_rolls || !matches!(event, Event::Rolled { .. }) {
            self.events.extend(json::event(event));
        }
    }
}

pub fn serve(
    game: &mut Game,
    player: Option<&Player>,
    with_rolls: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let events = Vec::new();
    let mut log = Log { events, with_rolls };
    let reports_turns = !game.scenario().quest().has_player();
    loop {
        let status = game.advance(&mut log)?;
        if status == Status::BetweenTurns && (!reports_turns || game.turn() == 0) {
            continue;
        }
        let line = json::position(game, std::mem::take(&mut log.events))?;
        writeln!(out, "{line}")?;
        match (status, player) {
            (Status::Over, _) => return Ok(()),
            (Status::Choosing, Some(player)) => _ = player.choose(game, &mut log)?,
            (Status::Choosing, None) if !ask(game, line, &mut log, out)? => return Ok(()),
            _ => {}
        }
    }
}

/// Reads names until one is on offer, repeating `line` after each that is not.
/// False at the end of input.
fn ask(
    game: &mut Game,
    mut line: Value,
    log: &mut Log,
    out: &mut impl Write,
) -> anyhow::Result<bool> {
    loop {
        out.flush()?;
        let Some(name) = read_line()? else {
            return Ok(false);
        };
        match game.choose(&name, log) {
            Ok(_) => return Ok(true),
            Err(ActionError::Refused(reason)) => line["error"] = reason.into(),
            Err(fault) => return Err(fault.into()),
        }
        writeln!(out, "{line}")?;
    }
}
