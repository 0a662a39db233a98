//! Who plays the games of a request, or of a record.

use super::error::RequestError;
use super::games::Request;
use super::named_player::{NamedPlayer, PlayerName};
use crate::game::Scenario;
use crate::odds::Progress;
use crate::player::Player;
use crate::quest::{Objective, Quest, Side};
use crate::record::{Record, Setup};

impl Request {
    /// Who chooses, on each side that the quest has. `scenario` is [this request's](Self::scenario).
    ///
    /// The best player is still to be [solved](crate::Effort::solver), since that can wait until all
    /// else has been checked. Until then it plays as the script does.
    pub fn players(&self, scenario: &Scenario) -> Result<Player, RequestError> {
        self.check_effort()?;
        let quest = scenario.quest();
        let player = |side| match self.named(quest, side) {
            Some(named) if named.name == PlayerName::Script && !quest.has_script_for(side) => {
                Err(RequestError::NoScript(side))
            }
            named => named.map(|named| named.player(scenario)).transpose(),
        };
        Ok(match (player(Side::Player)?, player(Side::Opponent)?) {
            (Some(first), Some(second)) => first.against(&second),
            (first, _) => first.unwrap_or_else(|| Player::default_for(quest)),
        })
    }

    /// Whether this player steers either side.
    pub fn wants(&self, name: PlayerName) -> bool {
        [self.player, self.opponent].contains(&Some(name))
    }

    /// What the user should know of the players, in the command's words. None is an error, since a
    /// script may ask the same of every quest.
    pub fn notes(&self, quest: &Quest) -> Vec<&'static str> {
        let aims = |side| self.named(quest, side).is_some_and(|one| one.name.aims());
        let notes = [
            (
                self.opponent.is_some() && !quest.has_opponent(),
                "--opponent has no effect, since this quest has no opponent",
            ),
            (
                self.player.is_some() && !quest.has_player(),
                "--player has no effect, since this quest has no player",
            ),
            (
                quest.has_secrets() && Side::BOTH.into_iter().any(aims),
                "best and searching players look at what this quest keeps from the player",
            ),
        ];
        Vec::from_iter((notes.into_iter()).filter_map(|(applies, note)| applies.then_some(note)))
    }

    /// Who steers this side, if the quest has it.
    pub(super) fn named(&self, quest: &Quest, side: Side) -> Option<NamedPlayer> {
        let (has_side, given) = match side {
            Side::Player => (quest.has_player(), self.player),
            Side::Opponent => (quest.has_opponent(), self.opponent),
        };
        let is_followed =
            |aim: &Objective| !self.is_measuring || ["win", "reward"].contains(&aim.name());
        has_side.then(|| NamedPlayer {
            name: given.unwrap_or_else(|| PlayerName::usual(quest, side)),
            effort: self.effort,
            objective: (self.objective.clone().filter(is_followed)).unwrap_or_default(),
        })
    }

    fn check_effort(&self) -> Result<(), RequestError> {
        let effort = self.effort;
        if (effort.within.is_some() || effort.states.is_some()) && !self.wants(PlayerName::Best) {
            Err(RequestError::NeedsBest)
        } else if effort.search.is_some() && !self.wants(PlayerName::Search) {
            Err(RequestError::NeedsSearch)
        } else {
            effort.check()
        }
    }
}

impl Record {
    /// The players that it names, with the best player solved, which `progress` shows and can stop.
    /// The quest's usual player stands in for a person or a bot, against whom the best player
    /// expects the best.
    pub fn players(&self, progress: &Progress) -> Result<Player, RequestError> {
        let (setup, scenario) = (self.setup(), self.scenario());
        let built_in = |name: Option<&str>| {
            name.filter(|name| ![Setup::PERSON, Setup::BOT, Setup::NOBODY].contains(name))
                .map(str::parse::<NamedPlayer>)
                .transpose()
        };
        let named = [
            built_in(Some(&setup.player))?,
            built_in(setup.opponent.as_deref())?,
        ];
        let player = |side: Side| {
            let usual = || NamedPlayer::plain(PlayerName::usual(scenario.quest(), side));
            (named[side as usize].clone().unwrap_or_else(usual)).player(scenario)
        };
        let (first, second) = (player(Side::Player)?, player(Side::Opponent)?);
        let best = (named.iter().flatten()).rfind(|named| named.name == PlayerName::Best);
        let effort = best.map(|best| best.effort).unwrap_or_default();
        let solver = effort.solver(scenario).progress(progress);
        Ok(match named[Side::Opponent as usize] {
            _ if !scenario.quest().has_opponent() => solver.solve_for(&first)?,
            Some(_) => solver.solve_for(&first.against(&second))?,
            // Set against itself, the best player expects the best.
            None => solver.solve_for(&first.against(&first))?.against(&second),
        })
    }
}
