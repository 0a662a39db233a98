//! The value and the best action of each square of a small world.

use super::reach_a_choice;
use crate::game::{Fault, Game, Scenario};
use crate::grid::{Direction, Square};
use crate::quest::Side;
use crate::solve::Solver;
use crate::solve::bounds::Bounds;
use crate::solve::search::Search;

/// A world is small up to so many states, and so many rows and columns.
const MOST_STATES: u64 = 50_000;
const LONGEST_SIDE: usize = 40;
/// With fewer squares than this, there is nothing to draw.
const FEWEST_SQUARES: usize = 3;

/// The first choice of the game with seed 0, and the same with its chooser on each other square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValueMap {
    /// The game at that choice.
    pub game: Game,
    /// In reading order. A square is left out if no game has the chooser there with all else the same.
    pub squares: Vec<SquareValue>,
}

/// What is still to come from a choice on one square.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquareValue {
    /// Where the chooser stands.
    pub square: Square,
    /// The objective is at least this.
    pub lower: f64,
    /// It is at most this.
    pub upper: f64,
    /// The name of the best action. There is none where nothing can be gained.
    pub action: Option<String>,
    /// The direction of that action, if it has one.
    pub direction: Option<Direction>,
}

impl ValueMap {
    /// The rows and the columns of the quest's map.
    pub fn size(&self) -> (usize, usize) {
        let layout = &self.game.scenario().rules().map.layout;
        (layout.height, layout.width)
    }

    /// The value of a square, if it has one.
    pub fn at(&self, square: Square) -> Option<&SquareValue> {
        self.squares.iter().find(|value| value.square == square)
    }
}

impl Search {
    /// It leaves the bounds as a best player would have them.
    pub(super) async fn value_map(&mut self, solver: &Solver) -> Result<Option<ValueMap>, Fault> {
        let layout = &solver.scenario.rules().map.layout;
        let (height, width) = (layout.height, layout.width);
        let is_small = self.store.explored <= MOST_STATES && height.max(width) <= LONGEST_SIDE;
        let scenario = (solver.scenario.clone()).with_max_turns(Some(Scenario::DEFAULT_MAX_TURNS));
        let mut game = Game::new(&scenario, 0, 0);
        let is_whole = self.store.unexplored() == 0 && solver.within.is_none();
        if !is_small || !is_whole || !reach_a_choice(&mut game)? {
            return Ok(None);
        }
        let all = (0..height).flat_map(|row| (0..width).map(move |col| Square::new(row, col)));
        let found = Vec::from_iter(all.filter_map(|square| {
            let state = game.packed_with_chooser_on(square, &self.goal().packer);
            let id = self.store.graph.find(&state)?;
            Some((
                square,
                state,
                id,
                self.goal().figures(self.bounds.at(id as usize)),
            ))
        }));
        if found.len() < FEWEST_SQUARES {
            return Ok(None);
        }
        self.bound_for_play(solver).await;
        let mut explorer = self.goal().explorer(&solver.progress);
        let squares = Vec::from_iter(found.into_iter().filter_map(
            |(square, state, id, [lower, upper])| {
                let mut view = explorer.view(&state)?;
                let offers = view.offers(&view.rules().controls.variants);
                let actions = self.store.graph.edges(id as usize);
                let best = offers.get(self.bounds.best_action(Side::Player, id as usize, actions));
                let best =
                    best.filter(|_| self.is_promising(Side::Player, id) && lower.is_finite());
                Some(SquareValue {
                    square,
                    lower,
                    upper,
                    action: best.map(|&choice| view.choice_name(choice)),
                    direction: best.and_then(|choice| choice.direction()),
                })
            },
        ));
        Ok((!solver.progress.is_stopped()).then_some(ValueMap { game, squares }))
    }

    /// Exact values do not tell an action that gets on from one that waits, as tolls do.
    async fn bound_for_play(&mut self, solver: &Solver) {
        (self.bounds, self.guides_play, self.attempts) = (Bounds::new(self.goal()), true, 0);
        self.bounds.cover(&self.store.graph, self.store.goal.floors);
        while !self.solve_outright(solver).await
            && self.secured().gap() > solver.gap
            && !solver.progress.is_stopped()
        {}
    }
}
