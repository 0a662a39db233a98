//! `play --json`: one line of JSON out, one action's name in.

use std::io::Write;

use gridquest::present::Position;
use gridquest::{ActionError, Event, Game, Observer, Perspectives, Record, Setup, Status};
use serde_json::Value;

use crate::input::read_line;
use crate::saves::OpenGame;

/// The events since the last line of each side.
pub struct Log {
    pub lists: Perspectives<Events>,
    setup: Setup,
}

/// Events in the form in which they are written.
pub struct Events {
    pub events: Vec<Value>,
    with_secrets: bool,
}

impl Observer for Events {
    fn observe(&mut self, event: Event<'_>) {
        if self.with_secrets || !event.is_secret() {
            self.events.extend(serde_json::to_value(event));
        }
    }
}

impl Log {
    pub fn new(record: &Record, debug: bool) -> Self {
        let mut lists = Perspectives::new(record.scenario().quest(), || Events {
            events: Vec::new(),
            with_secrets: debug,
        });
        lists.shows_all = debug;
        let setup = record.setup().clone();
        Self { lists, setup }
    }

    /// The line for `game`, with the events since the last.
    pub fn take_line(&mut self, game: &Game) -> anyhow::Result<Value> {
        let Self { lists, setup } = self;
        lists.side = setup.side_to_show(game, lists.side);
        let events = lists.take(setup.has_two_seats(), |list| {
            std::mem::take(&mut list.events)
        });
        let position = Position::new(game.view(lists.viewpoint()), events)?;
        Ok(serde_json::to_value(position)?)
    }
}

pub fn serve(open_game: &mut OpenGame, debug: bool, out: &mut impl Write) -> anyhow::Result<()> {
    let mut log = Log::new(open_game.record(), debug);
    loop {
        let status = open_game.advance(&mut log.lists)?;
        open_game.tell_notices();
        if log.setup.shows(open_game.game()) {
            let line = log.take_line(open_game.game())?;
            writeln!(out, "{line}")?;
            if status == Status::Over {
                return Ok(());
            }
            if open_game.is_asking() {
                match ask(open_game, line, &mut log, out)? {
                    true => continue,
                    false => return Ok(()),
                }
            }
        }
        if status == Status::Choosing {
            open_game.let_player_choose(&mut log.lists)?;
        }
    }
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
        match open_game.choose(&name, log.lists.shows_all, &mut log.lists) {
            Ok(_) => return Ok(true),
            Err(ActionError::Refused(reason)) => line["error"] = reason.into(),
            Err(fault) => return Err(fault.into()),
        }
        writeln!(out, "{line}")?;
    }
}
