//! The built-in players that a record names.

use gridquest::{Player, Progress, Record, Setup, Side};

use crate::args::BestArgs;

/// One for each side. The quest's usual player stands in for a person or a bot.
pub fn players_of(record: &Record) -> Result<Player, String> {
    let (setup, quest) = (record.setup(), record.scenario().quest());
    let usual = |side| match quest.has_script_for(side) {
        true => Player::Script,
        false => Player::Random,
    };
    let first = named(&setup.player, record)?;
    if !quest.has_opponent() {
        return Ok(first.unwrap_or(usual(Side::Player)));
    }
    let second = match &setup.opponent {
        // One solution serves both sides.
        Some(name) if *name == setup.player => first.clone(),
        Some(name) => named(name, record)?,
        None => None,
    };
    let first = first.unwrap_or(usual(Side::Player));
    Ok(first.against(&second.unwrap_or(usual(Side::Opponent))))
}

fn named(name: &str, record: &Record) -> Result<Option<Player>, String> {
    if [Setup::PERSON, Setup::BOT, Setup::NOBODY].contains(&name) {
        return Ok(None);
    }
    if let Some(best) = BestArgs::from_name(name) {
        let solved = best.solve(record.scenario(), None, &Progress::default());
        return solved.map(Some).map_err(|error| error.to_string());
    }
    let mut players = [Player::Random, Player::Script].into_iter();
    match players.find(|player| player.to_string() == name) {
        None => Err(format!("this gridquest has no player `{name}`")),
        player => Ok(player),
    }
}
