//! What a person does to a game.

use std::collections::HashMap;

use gridquest::{Action, ActionError, Cheat, MenuItem, Perspectives, Square, Status};

use super::{GameScreen, Mode};
use crate::saves::OpenGame;
use crate::screen::state::game_log::GameLog;

/// A creature that an action can be taken against.
pub struct Target {
    /// The whole name of that action.
    pub action: String,
    pub name: String,
    pub square: Square,
}

impl GameScreen {
    /// The actions on offer. There are none if a fault keeps the quest from telling.
    pub fn offers(&self) -> Vec<Action<'_>> {
        let offers = self.view().actions().unwrap_or_default();
        if self.is_asking() { offers } else { Vec::new() }
    }

    /// The offers of the action `base`: one for each direction or target.
    pub fn offers_of(&self, base: &str) -> Vec<Action<'_>> {
        let mut offers = self.offers();
        offers.retain(|offer| offer.base == base);
        offers
    }

    pub fn targets(&self, base: &str) -> Vec<Target> {
        let creatures = self.game().creatures().into_iter();
        let squares =
            HashMap::<_, _>::from_iter(creatures.map(|c| (c.identity.to_string(), c.square)));
        let target = |offer: Action<'_>| {
            Some(Target {
                name: offer.target?.name(),
                square: *squares.get(&offer.target?.to_string())?,
                action: offer.name,
            })
        };
        self.offers_of(base)
            .into_iter()
            .filter_map(target)
            .collect()
    }

    /// The items of the menu that are on offer.
    pub fn menu(&self) -> Vec<MenuItem<'_>> {
        let (mut items, offers) = (self.game().menu(), self.offers());
        items.retain(|item| offers.iter().any(|offer| offer.base == item.name));
        items
    }

    /// Takes the action `base`, or asks for its direction or target if it needs one.
    pub fn aim(&mut self, base: &str) {
        match &self.offers_of(base)[..] {
            [] if base.is_empty() => self.notice = Some("No way is open.".into()),
            [] => self.choose(base),
            [first, ..] if first.direction.is_some() => self.mode = Mode::Pointing(base.into()),
            [first, ..] if first.square.is_some() => self.begin_aiming(base),
            [only] => self.choose(&only.name.clone()),
            _ => self.mode = Mode::Targeting(base.into(), 0),
        }
    }

    pub fn choose(&mut self, name: &str) {
        if self.view().find_action(name).is_ok() {
            self.turn_page();
            self.begin();
        }
        if self.commit(|open_game, log| open_game.choose(name, log.shows_all, log)) {
            self.mode = Mode::Board;
            self.run_to_choice();
        }
    }

    /// Runs the cheat that has this key, if there is one.
    pub fn cheat(&mut self, key: char) {
        let quest = self.quest().clone();
        let Some(Cheat {
            name,
            toggles_debug,
            ..
        }) = quest.cheats().into_iter().find(|c| c.key == key)
        else {
            return self.notice = Some(format!("{key} is not on the menu."));
        };
        self.turn_page();
        self.begin();
        self.commit(|open_game, log| open_game.cheat(name, log));
        if toggles_debug {
            self.toggle_debug();
        }
        if !self.is_asking() {
            self.mode = Mode::Board;
        }
        self.run_to_choice();
    }

    /// Makes a change that the game may refuse, and tells whether it was made.
    fn commit(
        &mut self,
        change: impl FnOnce(&mut OpenGame, &mut Perspectives<GameLog>) -> Result<Status, ActionError>,
    ) -> bool {
        self.begin_step(self.timeline.position() + 1);
        let Some(open_game) = self.timeline.open_game_mut() else {
            return false;
        };
        let changed = change(open_game, &mut self.log).and_then(|status| match status {
            Status::Acting => Ok(open_game.advance(&mut self.log)?),
            _ => Ok(status),
        });
        self.end_step();
        match changed {
            Ok(_) => {}
            Err(ActionError::Fault(fault)) => self.fault = Some(fault),
            Err(refusal) => {
                self.notice = Some(refusal.to_string());
                return false;
            }
        }
        true
    }

    /// Plays on to the next choice. A turn that has none is left on show for a while.
    pub(super) fn run_to_choice(&mut self) {
        if self.game().status() == Status::BetweenTurns {
            self.step();
        }
        self.settle();
    }
}
