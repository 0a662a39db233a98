//! A game that can be stepped through both ways: one in play, or a recorded one.

use gridquest::{Astray, Fault, Game, Observer, Player, Record, Replay, Status};

use crate::saves::OpenGame;

/// Why a step did not go as it should.
pub enum StepError {
    Fault(Fault),
    Astray(Astray),
}

/// The steps of a game so far, and the one that is on show.
pub struct Timeline {
    /// The game itself, unless this is only a replay.
    live: Option<OpenGame>,
    past: Replay,
    /// Whether the step on show is that of `past`.
    is_rewound: bool,
}

impl Timeline {
    pub fn live(open_game: OpenGame) -> Self {
        Self {
            past: Replay::new(open_game.record().clone()),
            live: Some(open_game),
            is_rewound: false,
        }
    }

    pub fn recorded(past: Replay) -> Self {
        Self {
            live: None,
            past,
            is_rewound: true,
        }
    }

    pub fn open_game(&self) -> Option<&OpenGame> {
        self.live.as_ref()
    }

    pub fn open_game_mut(&mut self) -> Option<&mut OpenGame> {
        self.live.as_mut()
    }

    fn present(&self) -> Option<&OpenGame> {
        self.live.as_ref().filter(|_| !self.is_rewound)
    }

    pub fn game(&self) -> &Game {
        self.present().map_or(self.past.game(), OpenGame::game)
    }

    pub fn record(&self) -> &Record {
        self.open_game()
            .map_or(self.past.record(), OpenGame::record)
    }

    /// Who chooses, unless that is a person or nobody.
    pub fn player(&self) -> Option<&Player> {
        self.open_game()?.player()
    }

    /// Who plays on from here for the odds: those who do choose, or else the quest's usual players.
    pub fn stand_in(&self) -> Player {
        let usual = || Player::default_for(self.record().scenario().quest());
        (self.open_game()).map_or_else(usual, |open_game| open_game.stand_in().clone())
    }

    /// The replay, unless this is a game in play.
    pub fn replay(&self) -> Option<&Replay> {
        self.live.is_none().then_some(&self.past)
    }

    /// What the menu calls the cheat that led to a step which is being shown again, if one did.
    pub fn cheat(&self) -> Option<&str> {
        Some(
            self.past
                .cheat()
                .filter(|_| self.past.position() == self.position())?
                .label,
        )
    }

    /// How many steps lead to the one on show.
    pub fn position(&self) -> usize {
        (self.present()).map_or(self.past.position(), |open_game| open_game.record().steps())
    }

    pub fn is_at_end(&self) -> bool {
        match self.present() {
            Some(open_game) => open_game.game().status() == Status::Over,
            None => self.past.is_at_end(),
        }
    }

    /// Takes one step. A choice that is awaited is left to [`Timeline::player`].
    pub fn forward(&mut self, observer: &mut impl Observer) -> Result<(), StepError> {
        let Some(open_game) = self.live.as_mut().filter(|_| !self.is_rewound) else {
            let stepped = self.past.forward(observer);
            return self.settle(stepped);
        };
        let status = match open_game.game().status() {
            Status::Choosing => open_game
                .let_player_choose(observer)
                .map_err(StepError::Fault)?,
            _ => Status::Acting,
        };
        if status == Status::Acting {
            open_game.advance(observer).map_err(StepError::Fault)?;
        }
        Ok(())
    }

    /// Shows a step that has been played. The observer hears only that step.
    pub fn go_to(
        &mut self,
        position: usize,
        observer: &mut impl Observer,
    ) -> Result<(), StepError> {
        if let Some(open_game) = &self.live {
            self.past.catch_up(open_game.record());
        }
        let stepped = self.past.go_to(position, observer);
        self.settle(stepped)
    }

    fn settle(&mut self, stepped: Result<(), Astray>) -> Result<(), StepError> {
        self.is_rewound = self.live.is_none() || !self.past.is_at_end();
        stepped.map_err(StepError::Astray)
    }
}
