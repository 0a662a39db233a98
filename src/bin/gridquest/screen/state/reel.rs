//! A game that can be wound both ways: one in play, or a recorded one.

use gridquest::{Astray, Fault, Game, Observer, Player, Record, Replay, Status};

use crate::saves::Sitting;

/// Why a step did not go as it should.
pub enum Hitch {
    Fault(Fault),
    Astray(Astray),
}

/// The steps of a game so far, and the one that is on show.
pub struct Reel {
    /// The game itself, unless this is only a replay.
    live: Option<Sitting>,
    past: Replay,
    /// Whether the step on show is that of `past`.
    is_rewound: bool,
}

impl Reel {
    pub fn live(sitting: Sitting) -> Self {
        Self {
            past: Replay::new(sitting.record().clone()),
            live: Some(sitting),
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

    pub fn sitting(&self) -> Option<&Sitting> {
        self.live.as_ref()
    }

    pub fn sitting_mut(&mut self) -> Option<&mut Sitting> {
        self.live.as_mut()
    }

    fn present(&self) -> Option<&Sitting> {
        self.live.as_ref().filter(|_| !self.is_rewound)
    }

    pub fn game(&self) -> &Game {
        self.present().map_or(self.past.game(), Sitting::game)
    }

    pub fn record(&self) -> &Record {
        self.sitting().map_or(self.past.record(), Sitting::record)
    }

    /// Who chooses, unless that is a person or nobody.
    pub fn player(&self) -> Option<&Player> {
        self.sitting()?.player()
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
        (self.present()).map_or(self.past.position(), |sitting| sitting.record().steps())
    }

    pub fn is_at_end(&self) -> bool {
        match self.present() {
            Some(sitting) => sitting.game().status() == Status::Over,
            None => self.past.is_at_end(),
        }
    }

    /// Takes one step. A choice that is awaited is left to [`Reel::player`].
    pub fn forward(&mut self, observer: &mut impl Observer) -> Result<(), Hitch> {
        let Some(sitting) = self.live.as_mut().filter(|_| !self.is_rewound) else {
            let stepped = self.past.forward(observer);
            return self.settle(stepped);
        };
        let status = match sitting.game().status() {
            Status::Choosing => sitting.let_player_choose(observer).map_err(Hitch::Fault)?,
            _ => Status::Acting,
        };
        if status == Status::Acting {
            sitting.advance(observer).map_err(Hitch::Fault)?;
        }
        Ok(())
    }

    /// Shows a step that has been played. The observer hears only that step.
    pub fn go_to(&mut self, position: usize, observer: &mut impl Observer) -> Result<(), Hitch> {
        if let Some(sitting) = &self.live {
            self.past.catch_up(sitting.record());
        }
        let stepped = self.past.go_to(position, observer);
        self.settle(stepped)
    }

    fn settle(&mut self, stepped: Result<(), Astray>) -> Result<(), Hitch> {
        self.is_rewound = self.live.is_none() || !self.past.is_at_end();
        stepped.map_err(Hitch::Astray)
    }
}
