//! The fewest moves that reach the best value with no help from chance.

use std::collections::VecDeque;

use super::reach_a_choice;
use crate::game::{ActionError, Game};
use crate::quest::{OUT_OF_TURNS, Side};
use crate::solve::Solver;
use crate::solve::graph::{ENDINGS, Edge, Fork, Id, ONE};
use crate::solve::search::Search;

/// Actions that end the game in the best way there is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// Their names, as [`Game::choose`] takes them.
    pub actions: Vec<String>,
    /// Whether it is proved that no fewer would do.
    pub are_fewest: bool,
}

/// How a node was first reached: from which, and by the action at which place.
type Arrival = (Id, Option<u32>);

impl Search {
    pub(super) fn moves(&self, solver: &Solver) -> Result<Option<Moves>, ActionError> {
        let Some((places, are_fewest)) = self.shortest_way(solver) else {
            return Ok(None);
        };
        let scenario = (solver.scenario.clone()).with_max_turns(solver.within.or(Some(u32::MAX)));
        let (mut game, mut actions) = (Game::new(&scenario, 0, 0), Vec::new());
        for place in places {
            if !reach_a_choice(&mut game)? {
                return Ok(None);
            }
            let name = game.actions()?.swap_remove(place as usize).name;
            game.choose(&name, &mut ())?;
            actions.push(name);
        }
        reach_a_choice(&mut game)?;
        let is_in_time = game
            .ending()
            .is_some_and(|ending| ending.name != OUT_OF_TURNS);
        Ok((is_in_time && !actions.is_empty()).then_some(Moves {
            actions,
            are_fewest,
        }))
    }

    /// The places of the actions, by breadth-first search, and whether nothing unexplored was nearer.
    fn shortest_way(&self, solver: &Solver) -> Option<(Vec<u32>, bool)> {
        let (graph, goal) = (&self.store.graph, self.goal());
        let seeks_an_ending = goal.is_probability() && !goal.is_minimised;
        if !seeks_an_ending && goal.deadline.is_some() {
            return None;
        }
        let secured = &self.bounds.secured[Side::Player];
        let mut arrivals: Vec<Option<Arrival>> = vec![None; graph.len()];
        let (mut queue, mut are_fewest) = (VecDeque::from([(self.root, (self.root, None))]), true);
        let mut id = loop {
            let (id, arrival) = queue
                .pop_front()
                .filter(|_| !solver.progress.is_stopped())?;
            if arrivals[id as usize].is_some() {
                continue;
            }
            arrivals[id as usize] = Some(arrival);
            let keeps_the_value = |edge: Edge, pay: f64| match seeks_an_ending {
                true => edge.to() >= ENDINGS as usize || edge.to() == ONE as usize,
                false => pay + secured[edge.to()] >= secured[id as usize] - solver.gap,
            };
            match graph.fork(id as usize) {
                Fork::Leaf if id < ENDINGS => break id,
                Fork::Leaf => are_fewest = false,
                Fork::Choice(Side::Player, actions) => {
                    let good = (0..)
                        .zip(actions)
                        .filter(|&(_, &edge)| keeps_the_value(edge, 0.0));
                    queue.extend(good.map(|(place, edge)| (edge.to() as Id, (id, Some(place)))));
                }
                Fork::Chance(&[only], lottery)
                    if keeps_the_value(only, lottery.pay.whole[Side::Player]) =>
                {
                    queue.push_front((only.to() as Id, (id, None)));
                }
                _ => {}
            }
        };
        let mut places = Vec::new();
        while id != self.root {
            let (from, place) = arrivals[id as usize]?;
            places.extend(place);
            id = from;
        }
        places.reverse();
        Some((places, are_fewest))
    }
}
