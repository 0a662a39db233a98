//! Which way to step to get somewhere, for a person who points at a square.

use super::play::Game;
use crate::grid::{Direction, Routes, Square};

impl Game {
    /// The one of `ways` that starts a shortest walk round the walls from `from` to `goal`, if any
    /// gets closer. Of equally short walks it takes the straightest. Creatures are not in the way,
    /// and `goal` may be a wall.
    ///
    /// ```
    /// use gridquest::{Direction, Game, QuestFile, Scenario, Square};
    ///
    /// let quest = QuestFile::bundled("starter")?.load()?;
    /// let game = Game::new(&Scenario::new(&quest), 1, 0);
    /// // A wall stands at (1, 4), between these two squares.
    /// let (from, goal) = (Square::new(1, 3), Square::new(1, 5));
    /// assert_eq!(game.step_toward(from, goal, quest.directions()), Some(Direction::SouthEast));
    /// assert_eq!(game.step_toward(from, goal, &[Direction::West]), None);
    /// assert_eq!(game.step_toward(from, Square::new(9, 99), quest.directions()), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_toward(&self, from: Square, goal: Square, ways: &[Direction]) -> Option<Direction> {
        let map = &self.scenario().rules().map;
        let (layout, terrain) = (&map.layout, &self.world().ground.terrain);
        let on_map = |square| Some(layout.spot(square)).filter(|spot| spot.is_somewhere());
        let (start, mut routes) = (on_map(from)?, Routes::new(layout));
        let is_walkable = |spot| !map.blocks(terrain[spot]);
        routes.start(&[on_map(goal)?], is_walkable);
        routes.reach(start, is_walkable);
        let now = routes.steps_from(start)?;
        let rated = ways.iter().filter_map(|&way| {
            let next = from.step(way)?;
            let is_clear = |&to: &_| layout.lets_step(start, to, |spot| !is_walkable(spot));
            let steps = routes.steps_from(on_map(next).filter(is_clear)?)?;
            let squared = next.row.abs_diff(goal.row).pow(2) + next.col.abs_diff(goal.col).pow(2);
            (steps < now).then_some(((steps, squared), way))
        });
        rated.min_by_key(|&(rating, _)| rating).map(|(_, way)| way)
    }
}
