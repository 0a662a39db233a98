//! Who chooses when no person does.

mod policy;
mod random;
mod search;

use std::fmt;
use std::sync::Arc;

use crate::game::chance::Keyed;
use crate::game::{
    Choice, Chooser, Fault, Game, Listener, Memory, Observer, Position, Scenario, Status,
};
use crate::quest::{Objective, Quest, Side};

pub use policy::Policy;
pub(crate) use policy::Ruling;
pub use search::Searcher;
pub(crate) use search::Trials;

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
    /// Looks ahead by playing games on from the position.
    Search(Searcher),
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

    /// Whether the best player steers either side.
    pub fn has_best(&self) -> bool {
        (Side::BOTH.iter()).any(|&side| matches!(self.on(side), Self::Best(_)))
    }

    /// What it aims at on the first side, if it is the best player or the searching one.
    pub fn objective(&self) -> Option<&Objective> {
        match self.on(Side::Player) {
            Self::Best(policy) => Some(policy.objective()),
            Self::Search(searcher) => Some(&searcher.objective),
            Self::Random | Self::Script | Self::Pair(_) => None,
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

    /// Refuses to play `scenario`, in this turn, seed and run, with the policy of another quest or
    /// for an objective that it lacks.
    pub(crate) fn check(
        &self,
        scenario: &Scenario,
        turn: u32,
        seed: u64,
        run: u64,
    ) -> Result<(), Fault> {
        let reason = |side| match self.on(side) {
            Self::Best(policy) if !policy.is_for(scenario) => {
                Some("the best player was solved for another quest or other settings".into())
            }
            Self::Search(searcher) => {
                (searcher.objective.quantity(scenario.rules()).err()).map(|error| error.to_string())
            }
            _ => None,
        };
        let reason: Option<String> = Side::BOTH.into_iter().find_map(reason);
        reason.map_or(Ok(()), |reason| Err(Fault::new(reason, turn, seed, run)))
    }

    /// Words that tell it from every player that may choose otherwise on the first side of a quest.
    pub(crate) fn identity(&self) -> String {
        match self {
            Self::Random | Self::Script => self.to_string(),
            Self::Best(policy) => format!("best {:x}", policy.digest()),
            Self::Search(Searcher { objective, effort }) => {
                let aim = if objective.is_minimised() {
                    "least"
                } else {
                    "most"
                };
                format!("search of {effort} steps for the {aim} {objective}")
            }
            Self::Pair(both) => both[0].identity(),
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
            Self::Search(_) => "search",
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
    memory: Option<Box<Memory>>,
}

impl<'a> Pilot<'a> {
    pub fn new(player: &'a Player) -> Self {
        Self {
            players: Side::BOTH.map(|side| player.on(side)),
            offers: Vec::new(),
            memory: None,
        }
    }
}

impl Chooser for Pilot<'_> {
    #[inline(always)]
    fn choose<O: Observer>(
        &mut self,
        mut position: Position<'_, '_, O>,
        luck: &mut Keyed,
    ) -> Option<Choice> {
        let scripted = match self.players[position.view().side() as usize] {
            Player::Random | Player::Pair(_) => None,
            Player::Script => position.view().scripted_choice(),
            Player::Best(policy) => {
                (policy.choose(&mut position.view())).or_else(|| position.view().scripted_choice())
            }
            Player::Search(searcher) => {
                searcher.choose(&mut position, luck, self.memory.get_or_insert_default())
            }
        };
        if scripted.is_some() {
            return scripted;
        }
        random::choose(&mut position.view(), luck, &mut self.offers)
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
