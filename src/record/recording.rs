//! A game that writes its own record.

use std::sync::Arc;

use super::{Input, Record, RecordError, Replay, Setup, Step, check};
use crate::game::{ActionError, Event, Fault, Game, Observer, Snapshot, Status};
use crate::player::Player;
use crate::quest::Side;

/// A [`Game`] in play, and its [`Record`] up to the latest pause.
///
/// A step that ends in a [`Fault`] is not recorded, so the record can always be resumed.
#[derive(Clone, Debug)]
pub struct Recording {
    game: Game,
    record: Record,
    /// What began the step in hand.
    input: Option<Input>,
    /// The stored state that the step in hand set out from.
    resumed: Option<Arc<Snapshot>>,
}

impl Recording {
    /// A new game, whose board is still to be set up by the first [`Recording::advance`].
    pub fn new(setup: Setup) -> Result<Self, RecordError> {
        Ok(Self::resume(Record {
            scenario: setup.scenario()?,
            setup,
            steps: Vec::new(),
            state: None,
        }))
    }

    /// A new game of the very same scenario, so that a solved [`Player`] still knows it.
    pub fn again(&self, seed: u64, run: u64) -> Self {
        Self::resume(Record {
            scenario: self.record.scenario.clone(),
            setup: Setup {
                seed,
                run,
                ..self.record.setup.clone()
            },
            steps: Vec::new(),
            state: None,
        })
    }

    /// Goes on from the stored state, whether or not the steps lead to it.
    pub fn resume(record: Record) -> Self {
        let mut game = record.game_in(record.state.as_deref());
        if record.has_cheated_in_turn(record.steps()) {
            // A state does not tell which of this turn's rolls the cheats have used up.
            let mut replay = Replay::new(record.clone());
            _ = replay.go_to(record.steps(), &mut ());
            game = replay.game().clone();
        }
        Self {
            game,
            input: None,
            resumed: record.state.clone(),
            record,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its record.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Does as [`Game::advance`] does.
    pub fn advance(&mut self, observer: &mut impl Observer) -> Result<Status, Fault> {
        if let status @ (Status::Choosing | Status::Over) = self.game.status() {
            return Ok(status);
        }
        self.game.advance(observer)?;
        Ok(self.note(None))
    }

    /// Does as [`Game::choose`] does.
    pub fn choose(
        &mut self,
        name: &str,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        self.game.choose(name, observer)?;
        Ok(self.note(Some(Input::Action(name.into()))))
    }

    /// Does as [`Game::cheat`] does.
    pub fn cheat(
        &mut self,
        name: &str,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        self.game.cheat(name, observer)?;
        Ok(self.note(Some(Input::Cheat(name.into()))))
    }

    /// Does as [`Player::choose`] does.
    pub fn let_choose(
        &mut self,
        player: &Player,
        observer: &mut impl Observer,
    ) -> Result<Status, Fault> {
        let mut relay = Relay {
            observer,
            chosen: None,
        };
        let status = player.choose(&mut self.game, &mut relay)?;
        Ok(relay
            .chosen
            .map_or(status, |chosen| self.note(Some(chosen))))
    }

    /// The game has moved on. If it has come to a pause, that completes a step.
    fn note(&mut self, input: Option<Input>) -> Status {
        self.input = input.or(self.input.take());
        if let Some(state) = self.game.snapshot() {
            self.record.steps.push(Step {
                resumed: self.resumed.take(),
                input: self.input.take(),
                turn: state.turn,
                check: check::of(&state),
            });
            self.record.state = Some(Arc::new(state));
        }
        self.game.status()
    }
}

/// Passes events on, and notes the action that is chosen.
struct Relay<'a> {
    observer: &'a mut dyn Observer,
    chosen: Option<Input>,
}

impl Observer for Relay<'_> {
    fn observe(&mut self, event: Event<'_>) {
        if let Event::Chose { action, .. } = event {
            self.chosen = Some(Input::Action(action.into()));
        }
        self.observer.observe(event);
    }

    fn observe_as(&mut self, side: Side, event: Event<'_>) {
        self.observer.observe_as(side, event);
    }
}
