//! How to get what the bounds promise: a puzzle's moves, and a small world's best action by square.

mod moves;
mod squares;

use super::search::Search;
use super::{Solution, SolveError, Solver, Stop};
use crate::game::{Fault, Game, Status};
use crate::odds::task::finish;
use crate::player::Player;
use crate::quest::Side;

pub use moves::Moves;
pub use squares::{SquareValue, ValueMap};

/// The best play, in the forms that fit the quest. It has none unless the gap was closed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// There are some if they reach the best value whatever chance does, as in a puzzle.
    pub moves: Option<Moves>,
    /// There is one for a small world that was explored whole, with no deadline.
    pub map: Option<ValueMap>,
}

impl Solver {
    /// As [`Solver::run_watched`], and also tells how to play.
    ///
    /// ```
    /// use gridquest::{QuestFile, Scenario, Solver};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let (_, answer) = Solver::new(&scenario).run_with_answer(|_| {})?;
    /// assert_eq!(answer.map.unwrap().squares[0].action.as_deref(), Some("west"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_with_answer(
        &self,
        watch: impl FnMut(&Solution),
    ) -> Result<(Solution, Answer), SolveError> {
        let mut search = Search::new(self, false)?;
        search.shows_play = self.scenario.quest().has_player();
        let solution = self.work_in_time(&mut search, watch)?;
        if solution.stop != Some(Stop::Gap) || !search.shows_play {
            return Ok((solution, Answer::default()));
        }
        let moves = search.moves(self).map_err(SolveError::new)?;
        let map = finish(search.value_map(self)).map_err(SolveError::new)?;
        Ok((solution, Answer { moves, map }))
    }
}

/// Plays on to the first side's next choice. False if the game ends first.
fn reach_a_choice(game: &mut Game) -> Result<bool, Fault> {
    loop {
        match game.side() {
            Some(Side::Player) => return Ok(true),
            Some(Side::Opponent) => Player::Script.choose(game, &mut ())?,
            None if game.status() == Status::Over => return Ok(false),
            None => game.advance(&mut ())?,
        };
    }
}
