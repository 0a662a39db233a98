//! Explores where good play is likely to go, by following its probability from the root.
//!
//! Probability collects on each node, and is passed on once it reaches a threshold. An unexplored
//! state that reaches it is explored. The threshold falls until enough have been.

use std::collections::VecDeque;

use super::graph::{Edge, Fork, Id, WON};
use super::search::Search;
use super::{SolveError, Solver};
use crate::game::Explorer;
use crate::player::script;

/// Each turn loses a little probability, so that none goes round a loop for ever.
const KEPT_EACH_TURN: f32 = 0.999;
/// How many edges may be followed for each state that may be explored.
const PUSHES_PER_STATE: u64 = 60;

/// In place of an action's place, for a choice that has not been looked at, or has no guide.
const UNDECIDED: u16 = u16::MAX;
const ANY_ACTION: u16 = u16::MAX - 1;

/// The probability that has reached a node and not gone on, and the way that it goes at a choice.
#[derive(Clone, Copy)]
struct Pool {
    mass: f32,
    action: u16,
    is_reached: bool,
    is_queued: bool,
}

const DRY: Pool = Pool {
    mass: 0.0,
    action: UNDECIDED,
    is_reached: false,
    is_queued: false,
};

/// One pouring of probability.
struct Flow {
    pools: Vec<Pool>,
    reached: Vec<Id>,
    queue: VecDeque<Id>,
    threshold: f32,
    pushes: u64,
}

impl Flow {
    #[inline]
    fn pour(&mut self, edge: Edge, mass: f32) {
        let (id, pool) = (edge.to() as Id, &mut self.pools[edge.to()]);
        pool.mass += if edge.begins_turn() {
            mass * KEPT_EACH_TURN
        } else {
            mass
        };
        self.pushes += 1;
        if !pool.is_reached && id > WON {
            pool.is_reached = true;
            self.reached.push(id);
        }
        if pool.mass >= self.threshold && !pool.is_queued && id > WON {
            pool.is_queued = true;
            self.queue.push_back(id);
        }
    }

    /// False if too little is left to matter.
    fn lower_threshold(&mut self, negligible: f64) -> bool {
        self.threshold /= 4.0;
        let mut left = 0.0;
        for &id in &self.reached {
            let pool = &mut self.pools[id as usize];
            if pool.is_queued {
                continue;
            }
            left += f64::from(pool.mass);
            pool.is_queued = pool.mass >= self.threshold;
            self.queue.extend(pool.is_queued.then_some(id));
        }
        left > negligible
    }
}

impl Search {
    /// Explores about `most` states, and returns the nodes that the probability reached.
    pub fn follow_good_play(&mut self, solver: &Solver, most: u64) -> Result<Vec<Id>, SolveError> {
        let packer = self.atlas.packer.clone();
        let mut explorer = Explorer::new(&solver.scenario, &packer);
        let mut flow = Flow {
            pools: vec![DRY; self.atlas.graph.len()],
            reached: Vec::new(),
            queue: VecDeque::new(),
            threshold: 0.01,
            pushes: 0,
        };
        if self.weighs_every_action {
            flow.pools[self.root as usize].action = ANY_ACTION;
        }
        flow.pour(Edge::new(self.root, false), 1.0);
        let (goal, mut batch) = (self.atlas.explored + most, Vec::new());
        // Until a win is found there is little to follow, and it is not worth following far.
        let crossings = if self.bounds.lower[self.root as usize] > 0.0 {
            10
        } else {
            0
        };
        let most_pushes = PUSHES_PER_STATE * most + crossings * self.atlas.graph.sweep_size();
        while self.atlas.explored < goal
            && flow.pushes < most_pushes
            && !solver.progress.is_stopped()
        {
            let pause = flow.pushes + 1_000_000;
            while batch.len() < self.atlas.batch_size()
                && flow.pushes < pause
                && !solver.progress.is_stopped()
                && let Some(id) = flow.queue.pop_front()
            {
                if self.atlas.graph.is_open(id) {
                    batch.push(id);
                } else {
                    self.pass_on(&mut flow, id, &mut explorer);
                }
            }
            if !batch.is_empty() && !self.may_explore(solver) {
                // They stay marked as queued, and so hold their probability from now on.
                batch.clear();
            } else if !batch.is_empty() {
                self.explore(solver, &batch)?;
                flow.pools.resize(self.atlas.graph.len(), DRY);
                flow.queue.extend(batch.drain(..));
            } else if flow.queue.is_empty() && !flow.lower_threshold(solver.gap / 10.0) {
                break;
            }
        }
        Ok(flow.reached)
    }

    #[inline]
    fn pass_on(&self, flow: &mut Flow, id: Id, explorer: &mut Explorer<'_>) {
        let pool = &mut flow.pools[id as usize];
        let mass = std::mem::take(&mut pool.mass);
        pool.is_queued = false;
        match self.atlas.graph.fork(id as usize) {
            Fork::Leaf => {}
            Fork::Lottery(edges, chances) => {
                for (&edge, &chance) in edges.iter().zip(chances) {
                    flow.pour(edge, mass * chance as f32);
                }
            }
            Fork::Choice(actions) => {
                if pool.action == UNDECIDED {
                    let action = self
                        .guide(id, actions, explorer)
                        .and_then(|place| place.try_into().ok());
                    pool.action = action.map_or(ANY_ACTION, |place: u16| place.min(ANY_ACTION));
                }
                match actions.get(usize::from(pool.action)) {
                    Some(&action) => flow.pour(action, mass),
                    None => actions
                        .iter()
                        .for_each(|&action| flow.pour(action, mass / actions.len() as f32)),
                }
            }
        }
    }

    /// The action to follow: that of the state's unworn twin, if far more is known of that; else
    /// the best so far; else the script's.
    fn guide(&self, id: Id, actions: &[Edge], explorer: &mut Explorer<'_>) -> Option<usize> {
        const WELL_KNOWN: f64 = 0.95;
        let (graph, lower) = (&self.atlas.graph, &self.bounds.lower);
        let own = lower[id as usize];
        if own > WELL_KNOWN {
            return Some(self.bounds.favourite(actions));
        }
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Step);
        let (mut view, mut twin) = (explorer.view(graph.state(id))?, Vec::new());
        self.atlas.packer.pack_pristine(view.world, &mut twin);
        if let Some(twin) = graph.find(&twin).map(|twin| twin as usize)
            && own < WELL_KNOWN * lower[twin]
            && graph.edges(twin).len() == actions.len()
        {
            return Some(self.bounds.favourite(graph.edges(twin)));
        }
        if own > 0.0 {
            return Some(self.bounds.favourite(actions));
        }
        let scripted = script::choose(&mut view, &mut Vec::new())?;
        let offers = view.offers(&view.rules.controls.variants);
        offers.iter().position(|&offer| offer == scripted)
    }
}
