//! Who chooses when no person does.

mod policy;
mod random;

use std::fmt;
use std::sync::Arc;

use crate::game::chance::{Chance, Keyed};
use crate::game::{Choice, Chooser, Fault, Game, Listener, Observer, Reader, Scenario, Status};
use crate::quest::{Quest, Side};

pub use policy::Policy;
pub(crate) use policy::Ruling;

/// A way to choose actions. It displays as its name on the command line.
///
/// It steers the first side, and leaves any opponent to [`Player::Script`], unless it is set
/// [against](Player::against) another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Player {
    /// Draws evenly among the actions on offer.
    Random,
    /// Follows the quest's script, and plays at random where that has nothing to say.
    Script,
    /// Follows a solved policy, and plays as `Script` does where that has nothing to say.
    Best(Policy),
    /// One player for each side, as [`Player::against`] makes it. It displays as the first.
    #[non_exhaustive]
    Pair(Arc<[Player; 2]>),
}

impl Player {
    /// The script if the quest has one, or else the random player.
    pub fn default_for(quest: &Quest) -> Self {
        if quest.has_script() {
            Self::Script
        } else {
            Self::Random
        }
    }

    /// This player on the first side, and `opponent` on the second.
    #[must_use]
    pub fn against(&self, opponent: &Self) -> Self {
        let first = |player: &Self| player.on(Side::Player).clone();
        Self::Pair(Arc::new([first(self), first(opponent)]))
    }

    /// The one that steers this side. It is never a pair.
    pub fn on(&self, side: Side) -> &Self {
        match (self, side) {
            (Self::Pair(both), _) => &both[side as usize],
            (_, Side::Player) => self,
            (_, Side::Opponent) => &Self::Script,
        }
    }

    /// Makes the choice that `game` awaits, as one act. Does nothing if it awaits none.
    pub fn choose(&self, game: &mut Game, observer: &mut impl Observer) -> Result<Status, Fault> {
        self.choose_for(game, observer)
    }

    /// Plays `game` to its end.
    pub fn finish(&self, game: &mut Game, observer: &mut impl Observer) -> Result<(), Fault> {
        self.finish_for(game, observer).map(drop)
    }

    /// Refuses to play `scenario`, in this turn, seed and run, with the policy of another quest.
    pub(crate) fn check(
        &self,
        scenario: &Scenario,
        turn: u32,
        seed: u64,
        run: u64,
    ) -> Result<(), Fault> {
        const REASON: &str = "the best player was solved for another quest or other settings";
        let is_astray =
            |side| matches!(self.on(side), Self::Best(policy) if !policy.is_for(scenario));
        match Side::BOTH.into_iter().any(is_astray) {
            true => Err(Fault::new(REASON, turn, seed, run)),
            false => Ok(()),
        }
    }

    // These two are not generic, so that no caller compiles the engine again.

    fn choose_for(&self, game: &mut Game, observer: &mut dyn Observer) -> Result<Status, Fault> {
        self.check(game.scenario(), game.turn(), game.seed(), game.run())?;
        game.let_choose(&mut Pilot::new(self), observer)
    }

    fn finish_for(&self, game: &mut Game, observer: &mut dyn Observer) -> Result<Status, Fault> {
        self.check(game.scenario(), game.turn(), game.seed(), game.run())?;
        let pilot = &mut Pilot::new(self);
        if observer.is_listening() {
            game.play_out(pilot, Listener(observer))
        } else {
            game.play_out(pilot, ())
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Random => "random",
            Self::Script => "script",
            Self::Best(_) => "best",
            Self::Pair(both) => return both[0].fmt(f),
        })
    }
}

/// A [`Player`] at work, with a buffer for the choices on offer.
#[derive(Debug)]
pub(crate) struct Pilot<'a> {
    /// By [`Side`].
    players: [&'a Player; 2],
    offers: Vec<Choice>,
}

impl<'a> Pilot<'a> {
    pub fn new(player: &'a Player) -> Self {
        let (players, offers) = (Side::BOTH.map(|side| player.on(side)), Vec::new());
        Self { players, offers }
    }
}

impl Chooser for Pilot<'_> {
    #[inline(always)]
    fn choose<C: Chance, O: Observer>(
        &mut self,
        view: &mut Reader<'_, C, O>,
        luck: &mut Keyed,
    ) -> Option<Choice> {
        let scripted = match self.players[view.side() as usize] {
            Player::Random | Player::Pair(_) => None,
            Player::Script => view.scripted_choice(),
            Player::Best(policy) => policy
                .choose(&mut view.lend())
                .or_else(|| view.scripted_choice()),
        };
        if scripted.is_some() {
            return scripted;
        }
        random::choose(view, luck, &mut self.offers)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::game::Runner;
    use crate::quest::QuestFile;

    #[test]
    fn a_stop_is_heeded_in_the_middle_of_a_slow_turn() {
        let rows = vec![".".repeat(300); 300].join("\\n");
        for effect in [
            "{ times = 10000, do = { times = 10000, do = [] } }",
            "{ times = 100000, do = 'self.n = 1000d6' }",
            "{ each = 'rat', do = 'it.n = count(rat where count(rat where it.n > 0) > it.n)' }",
            "{ seek = 'rat where it.row > self.row + 200' }",
        ] {
            let text = format!(
                "format = 1\ntitle = 'Slow'\nmap.rows = \"{rows}\"\n[creatures.rat]\nglyph = 'r'\n\
                 start = 'floor'\ncount = 1000\nstats.n = 0\nturn = {effect}"
            );
            let scenario = Scenario::new(&QuestFile::new("slow", &text).load().unwrap());
            let (mut runner, stop) = (Runner::new(&scenario, 1, ()), AtomicBool::new(true));
            let ending = runner.play(0, &mut Pilot::new(&Player::Random), &Arc::new(stop));
            assert_eq!((ending, runner.turns()), (Ok(None), 1), "{effect}");
            assert!(runner.effort() < 300_000, "{effect}: {}", runner.effort());
        }
    }
}
