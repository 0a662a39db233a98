//! What is worked out in the background about the position on show: its odds, and a hint.

use gridquest::{Hint, Player};

use super::GameScreen;
use crate::screen::inbox::Waker;
use crate::screen::state::hint_worker::HintWorker;
use crate::screen::state::live_odds::LiveOdds;

impl GameScreen {
    /// Who plays the games behind the odds.
    pub fn stand_in(&self) -> Player {
        self.timeline.stand_in()
    }

    pub fn toggle_odds(&mut self) {
        self.live_odds = self.live_odds.is_none().then(LiveOdds::default);
    }

    pub fn is_hinting(&self) -> bool {
        self.wants_hints && self.is_asking()
    }

    /// What is known so far of the choice in hand, or why nothing can be.
    pub fn hint(&self) -> Option<Result<Hint, String>> {
        self.hint_worker
            .as_ref()
            .filter(|_| self.is_hinting())?
            .hint(self.revision)
    }

    pub fn start_background_work(&mut self, waker: &Waker) {
        let (player, game, is_hinting) = (self.stand_in(), self.timeline.game(), self.is_hinting());
        if let Some(live_odds) = &mut self.live_odds {
            live_odds.follow(self.revision, game, player, waker);
        }
        if is_hinting && self.hint_worker.is_none() {
            let open_game = self.timeline.open_game();
            self.hint_worker = open_game.map(|open| HintWorker::new(open.advisor(), waker));
        }
        if let Some(hint_worker) = &mut self.hint_worker {
            hint_worker.follow(is_hinting.then_some(self.revision), game);
        }
    }
}
