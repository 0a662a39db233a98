//! Saved games and replays.

mod resuming;

use gridquest::{Event, Game, Player, QuestFile, Record, Recording, Setup, Status};

/// A bundled quest, kept short.
fn setup(quest: &str, seed: u64) -> Setup {
    let mut setup = Setup::new(QuestFile::bundled(quest).unwrap(), seed);
    setup.max_turns = Some(25);
    setup
}

/// Plays to the next pause at random, with a cheat now and then, and tells what happened.
fn step(recording: &mut Recording) -> Vec<String> {
    let mut events = Vec::new();
    let mut log = |event: Event<'_>| events.push(format!("{event:?}"));
    let (steps, quest) = (
        recording.record().steps(),
        recording.record().scenario().quest().clone(),
    );
    let cheats = quest.cheats();
    let status = match recording.game().status() {
        Status::Choosing if steps % 5 == 0 && !cheats.is_empty() => {
            let cheat = cheats[steps / 5 % cheats.len()].name;
            recording.cheat(cheat, &mut log).unwrap()
        }
        Status::Choosing => recording.let_choose(&Player::Random, &mut log).unwrap(),
        _ => recording.advance(&mut log).unwrap(),
    };
    if status == Status::Acting {
        recording.advance(&mut log).unwrap();
    }
    events
}

/// The record as a later run of the program would find it.
#[track_caller]
fn reread(record: &Record) -> Record {
    Record::from_bytes(record.to_string().as_bytes()).unwrap()
}

/// All that can be seen of a game, by means that do not go through a record.
fn sight(game: &Game) -> String {
    format!(
        "turn {} {:?} {:?} {:?} {}\n{}{:?}\n{:?}\n{:?}",
        game.turn(),
        game.status(),
        game.chooser(),
        game.ending(),
        game.epilogue(),
        game.board(),
        game.creatures(),
        game.counters(),
        game.actions(),
    )
}
