//! Plays a record again, in either direction.

use std::fmt;

use super::error::excerpt;
use super::keyframes::Keyframes;
use super::{Input, Record, check};
use crate::game::{ActionError, Cheat, Game, Observer, Snapshot, Status};

/// A place in a [`Record`], and the game as it stood there.
///
/// Its *position* is the number of steps played: 0 has no board yet, and 1 is the opening board.
#[derive(Clone, Debug)]
pub struct Replay {
    record: Record,
    game: Game,
    position: usize,
    keyframes: Keyframes,
    astray: Option<Astray>,
}

/// A step did not lead where its record says. The replay has gone on to the next stored state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Astray {
    turn: u32,
    reason: String,
    rejoins: u32,
}

impl Astray {
    /// The turn in which the replay and the record part.
    pub fn turn(&self) -> u32 {
        self.turn
    }
}

impl fmt::Display for Astray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The replay goes astray in turn {}: {}. It skips to the state that was saved in turn {}.",
            self.turn, self.reason, self.rejoins
        )
    }
}

impl std::error::Error for Astray {}

impl Replay {
    /// A replay at position 0.
    pub fn new(record: Record) -> Self {
        Self {
            game: record.game_in(None),
            record,
            position: 0,
            keyframes: Keyframes::new(),
            astray: None,
        }
    }

    /// Takes in the steps that `record` has gained. It must be the same game's, or else the
    /// replay starts again with it.
    pub fn catch_up(&mut self, record: &Record) {
        let known = self.record.steps();
        let check = |record: &Record| Some(record.steps.get(known.checked_sub(1)?)?.check);
        if record.setup != self.record.setup || check(record) != check(&self.record) {
            *self = Self::new(record.clone());
            return;
        }
        self.record.steps.extend_from_slice(&record.steps[known..]);
        self.record.state.clone_from(&record.state);
    }

    /// What is replayed.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game at this position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many steps lie behind.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether no step lies ahead.
    pub fn is_at_end(&self) -> bool {
        self.position == self.record.steps()
    }

    /// The last position in `turn`, or in the record if that stops sooner.
    pub fn position_of(&self, turn: u32) -> usize {
        self.record.steps.partition_point(|step| step.turn <= turn)
    }

    /// The cheat that began the step to this position, if one did.
    pub fn cheat(&self) -> Option<Cheat<'_>> {
        let Some(Input::Cheat(name)) = &self.record.steps[self.position.checked_sub(1)?].input
        else {
            return None;
        };
        let cheats = self.record.scenario.quest().cheats();
        cheats.into_iter().find(|cheat| cheat.name == name)
    }

    /// The first place where it has gone astray so far, be it in steps that were passed over.
    pub fn astray(&self) -> Option<&Astray> {
        self.astray.as_ref()
    }

    /// Plays one step, unless it is at the end.
    ///
    /// After an error, what `observer` heard is no part of the recorded game.
    pub fn forward(&mut self, observer: &mut impl Observer) -> Result<(), Astray> {
        if self.is_at_end() {
            return Ok(());
        }
        let turn = self.record.steps[self.position].turn;
        let played = self.play_step(observer);
        self.position += 1;
        match played {
            // A state does not tell which of this turn's rolls the cheats have used up.
            Ok(_) if self.record.has_cheated_in_turn(self.position) => {}
            Ok(state) => self.keyframes.offer(self.position, state),
            Err(reason) => return Err(self.rejoin(turn, &reason)),
        }
        Ok(())
    }

    /// Goes back or forward to `position`, and lets `observer` hear the one step that leads there.
    ///
    /// It stays within the record and after position 0. It stops short of a position that a
    /// replay gone astray skips.
    pub fn go_to(&mut self, position: usize, observer: &mut impl Observer) -> Result<(), Astray> {
        self.seek(position.min(self.record.steps()));
        self.seek(self.position.saturating_sub(1));
        self.forward(observer)
    }

    /// Goes unheard to the last position that can be reached and is not past `target`.
    fn seek(&mut self, target: usize) {
        let (at, state) = self.keyframes.latest(target);
        if !(at..=target).contains(&self.position) {
            (self.position, self.game) = (at, self.record.game_in(state));
        }
        while self.position < target {
            let before = self.position;
            if self.forward(&mut ()).is_err() && self.position > target {
                return self.seek(before);
            }
        }
    }

    /// The state that the next step leads to, or else how it differs from the record.
    fn play_step(&mut self, observer: &mut impl Observer) -> Result<Snapshot, String> {
        let step = &self.record.steps[self.position];
        play(&mut self.game, step.input.as_ref(), observer).map_err(|error| {
            match (error, &step.input) {
                (ActionError::Refused(_), Some(Input::Action(name) | Input::Cheat(name))) => {
                    format!("`{name}` is not on offer")
                }
                (error, _) => error.to_string(),
            }
        })?;
        let state = self.game.snapshot();
        let state = state.filter(|state| state.turn == step.turn && check::of(state) == step.check);
        let state = state.ok_or("its check value is not the recorded one")?;
        match self.record.state_at(self.position + 1) {
            Some(stored) if **stored != state => Err("the saved state is another".into()),
            _ => Ok(state),
        }
    }

    /// Goes on to the next stored state: where the game was resumed, or else the latest.
    fn rejoin(&mut self, turn: u32, reason: &str) -> Astray {
        while !self.is_at_end() && self.record.state_at(self.position).is_none() {
            self.position += 1;
        }
        let state = self.record.state_at(self.position);
        self.game = self.record.game_in(state.map(AsRef::as_ref));
        let astray = Astray {
            turn,
            reason: excerpt(reason),
            rejoins: self.game.turn(),
        };
        self.astray.get_or_insert_with(|| astray.clone());
        astray
    }
}

/// Plays one step.
fn play(
    game: &mut Game,
    input: Option<&Input>,
    observer: &mut impl Observer,
) -> Result<(), ActionError> {
    let status = match input {
        Some(Input::Action(name)) => game.choose(name, observer)?,
        Some(Input::Cheat(name)) => game.cheat(name, observer)?,
        None => game.advance(observer)?,
    };
    if status == Status::Acting {
        game.advance(observer)?;
    }
    Ok(())
}
