//! The built-in players that a record names.

use gridquest::{Player, Progress, Record};

use crate::progress::with_bar_of;

/// One for each side. The best player is solved behind a progress bar.
pub fn players_of(record: &Record) -> Result<Player, String> {
    let progress = Progress::default();
    let players = with_bar_of("states", &progress, || record.players(&progress));
    (players.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
}
