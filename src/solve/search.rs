//! All that a solver knows so far.

use super::bounds::Bounds;
use super::goal::Goal;
use super::graph::{Edge, Fork, Id};
use super::sides::BySide;
use super::store::StateStore;
use super::{Solution, SolveError, Solver, Stop};
use crate::game::Game;
use crate::quest::Side;

/// A round explores half as many states again as there are, within these limits.
const ROUND_STATES: std::ops::RangeInclusive<u64> = 1_000..=1_000_000;
/// For every node: its bounds, and its part of a flow or its place in a subgraph.
const WORKING_BYTES_PER_NODE: usize = 24;

/// All that is known of one scenario.
pub(super) struct Search {
    pub store: StateStore,
    pub bounds: Bounds,
    pub root: Id,
    /// Whether the bounds of every action at the root are wanted, and not only of the best.
    pub weighs_every_action: bool,
    /// Whether the best actions so far are to be played.
    pub guides_play: bool,
    /// Whether they are to be shown.
    pub shows_play: bool,
    /// The fewest and the most states that a round explores.
    pub round_states: std::ops::RangeInclusive<u64>,
    /// About the most branches that a round plays.
    pub round_branches: u64,
    /// The nodes that good play reached in the last round, the latest first.
    pub focus: Vec<Id>,
    /// The root's bounds with a deadline.
    pub within: BySide<f64>,
    /// How many states had been explored when those were worked out.
    pub induced_at: u64,
    /// How many branches had been played when alike nodes were last merged.
    pub merged_at: u64,
    /// The edges that the last round was allowed to sweep.
    pub allowance: u64,
    /// How often the graph has been solved outright since it last grew.
    pub attempts: u32,
    /// The memory that a subgraph of the whole graph took after the last round.
    pub subgraph_bytes: usize,
}

impl Search {
    /// With the start of a game as its root.
    pub fn new(solver: &Solver, guides_play: bool) -> Result<Self, SolveError> {
        let goal = Goal::new(solver, guides_play)?;
        let mut search = Self {
            bounds: Bounds::new(&goal),
            within: goal.floors,
            store: StateStore::new(goal),
            root: 0,
            weighs_every_action: false,
            guides_play,
            shows_play: false,
            round_states: ROUND_STATES,
            round_branches: u64::MAX,
            focus: Vec::new(),
            induced_at: 0,
            merged_at: 0,
            allowance: 0,
            attempts: 0,
            subgraph_bytes: 0,
        };
        search.start_from(&Game::new(&solver.scenario, 0, 0));
        Ok(search)
    }

    pub fn goal(&self) -> &Goal {
        &self.store.goal
    }

    pub fn start_from(&mut self, game: &Game) {
        self.root = self.store.enter(&game.packed(&self.goal().packer), 0);
        self.bounds.cover(&self.store.graph, self.store.goal.floors);
    }

    /// What each side secures from the root.
    pub fn secured(&self) -> BySide<f64> {
        match self.goal().deadline {
            Some(_) => self.within,
            None => self.bounds.at(self.root as usize),
        }
    }

    /// The actions at the root, once it has been explored, if it is a choice that is solved for.
    pub fn actions_at_root(&self) -> Option<&[Edge]> {
        match self.store.graph.fork(self.root as usize) {
            Fork::Choice(_, actions) => Some(actions),
            _ => None,
        }
    }

    /// Whether `side` is known to secure more at a node than it would by playing anyhow.
    pub fn is_promising(&self, side: Side, id: Id) -> bool {
        self.bounds.secured[side][id as usize] > self.goal().floors[side]
    }

    /// The bounds now, as they stand if the work ends for this reason.
    pub fn solution(&self, stop: Option<Stop>) -> Solution {
        let [lower, upper] = self.goal().figures(self.secured());
        Solution {
            lower,
            upper,
            states: self.store.explored,
            unexplored: self.store.unexplored(),
            too_wide: self.store.too_wide,
            stop,
        }
    }

    /// Why nothing more can be explored, if so.
    pub fn limit_reached(&self, solver: &Solver) -> Option<Stop> {
        let working = WORKING_BYTES_PER_NODE * self.store.graph.len() + self.subgraph_bytes;
        if !self.store.has_open_states() {
            Some(if self.store.too_wide > 0 {
                Stop::TooWide
            } else {
                Stop::Rounding
            })
        } else if self.store.explored + self.store.too_wide >= solver.most_states {
            Some(Stop::States)
        } else if (self.store.bytes() + working) as u64 >= solver.memory_limit
            || self.store.graph.is_full()
            || self.store.is_out_of_room
        {
            Some(Stop::Memory)
        } else {
            None
        }
    }

    pub fn may_explore(&self, solver: &Solver) -> bool {
        !solver.progress.is_stopped() && self.limit_reached(solver).is_none()
    }

    pub async fn explore(&mut self, solver: &Solver, batch: &[Id]) -> Result<(), SolveError> {
        self.store.explore(solver, batch).await?;
        self.bounds.cover(&self.store.graph, self.store.goal.floors);
        Ok(())
    }
}
