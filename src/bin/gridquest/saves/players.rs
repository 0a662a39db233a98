//! The built-in players that a record names.

use gridquest::{Player, Record, Setup};

use crate::args::players_named;

/// One for each side. The quest's usual player stands in for a person or a bot.
pub fn players_of(record: &Record) -> Result<Player, String> {
    let setup = record.setup();
    let is_built_in = |name: &&str| ![Setup::PERSON, Setup::BOT, Setup::NOBODY].contains(name);
    let names = [Some(setup.player.as_str()), setup.opponent.as_deref()];
    let players = players_named(
        names.map(|name| name.filter(is_built_in)),
        record.scenario(),
    );
    players.map_err(|error| error.to_string())
}
