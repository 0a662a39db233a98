//! What is worked out in the background about the position on show: its odds, and a hint.

use gridquest::{Hint, Player};

use super::Stage;
use crate::screen::inbox::Waker;
use crate::screen::state::counsel::Counsel;
use crate::screen::state::forecast::Forecast;

impl Stage {
    /// Who plays the games behind the odds.
    pub fn stand_in(&self) -> Player {
        let usual = || Player::default_for(self.quest());
        self.reel.player().cloned().unwrap_or_else(usual)
    }

    pub fn toggle_odds(&mut self) {
        self.forecast = self.forecast.is_none().then(Forecast::default);
    }

    pub fn is_hinting(&self) -> bool {
        self.wants_hints && self.is_asking()
    }

    /// What is known so far of the choice in hand, or why nothing can be.
    pub fn hint(&self) -> Option<Result<Hint, String>> {
        self.counsel
            .as_ref()
            .filter(|_| self.is_hinting())?
            .hint(self.edition)
    }

    pub fn start_background_work(&mut self, waker: &Waker) {
        let (player, game, is_hinting) = (self.stand_in(), self.reel.game(), self.is_hinting());
        if let Some(forecast) = &mut self.forecast {
            forecast.follow(self.edition, game, player, waker);
        }
        if is_hinting && self.counsel.is_none() {
            self.counsel = Some(Counsel::new(game, waker));
        }
        if let Some(counsel) = &mut self.counsel {
            counsel.follow(is_hinting.then_some(self.edition), game);
        }
    }
}
