//! Explores where good play is likely to go, by following its probability from the root.
//!
//! Probability collects on each node, and is passed on once it reaches a threshold. An unexplored
//! state that reaches it is explored. The threshold falls until enough have been.

use std::collections::VecDeque;

use super::graph::{ENDINGS, Edge, Fork, Id};
use super::search::Search;
use super::step::Step;
use super::{SolveError, Solver};
use crate::game::Explorer;
use crate::quest::Side;

/// Each turn loses a little probability, so that none goes round a loop for ever.
const KEPT_EACH_TURN: f32 = 0.999;
/// How many edges may be followed for each state that may be explored.
const PUSHES_PER_STATE: u64 = 60;
/// About the steps that following an edge takes.
const STEPS_PER_PUSH: u64 = 10;

/// In place of an action's place, for a choice that has not been looked at, or has no guide.
const UNDECIDED: u16 = u16::MAX;
const ANY_ACTION: u16 = u16::MAX - 1;

/// The probability that has reached a node and not gone on, and the way that it goes at a choice.
#[derive(Clone, Copy)]
struct NodeFlow {
    mass: f32,
    action: u16,
    is_reached: bool,
    is_queued: bool,
}

const UNREACHED: NodeFlow = NodeFlow {
    mass: 0.0,
    action: UNDECIDED,
    is_reached: false,
    is_queued: false,
};

/// Probability on its way from the root.
struct Flow {
    nodes: Vec<NodeFlow>,
    reached: Vec<Id>,
    queue: VecDeque<Id>,
    threshold: f32,
    pushes: u64,
}

impl Flow {
    #[inline]
    fn push(&mut self, edge: Edge, mass: f32) {
        let (id, node) = (edge.to() as Id, &mut self.nodes[edge.to()]);
        node.mass += if edge.begins_turn() {
            mass * KEPT_EACH_TURN
        } else {
            mass
        };
        self.pushes += 1;
        if !node.is_reached && id >= ENDINGS {
            node.is_reached = true;
            self.reached.push(id);
        }
        if node.mass >= self.threshold && !node.is_queued && id >= ENDINGS {
            node.is_queued = true;
            self.queue.push_back(id);
        }
    }

    /// False if too little is left to matter.
    fn lower_threshold(&mut self, negligible: f64) -> bool {
        self.threshold /= 4.0;
        let mut left = 0.0;
        for &id in &self.reached {
            let node = &mut self.nodes[id as usize];
            if node.is_queued {
                continue;
            }
            left += f64::from(node.mass);
            node.is_queued = node.mass >= self.threshold;
            self.queue.extend(node.is_queued.then_some(id));
        }
        left > negligible
    }
}

impl Search {
    /// Explores about `most` states, and returns the nodes that the probability reached.
    pub async fn follow_good_play(
        &mut self,
        solver: &Solver,
        most: u64,
    ) -> Result<Vec<Id>, SolveError> {
        let own_goal = self.goal().clone();
        let mut explorer = own_goal.explorer(&solver.progress);
        let mut flow = Flow {
            nodes: vec![UNREACHED; self.store.graph.len()],
            reached: Vec::new(),
            queue: VecDeque::new(),
            threshold: 0.01,
            pushes: 0,
        };
        if self.weighs_every_action {
            flow.nodes[self.root as usize].action = ANY_ACTION;
        }
        flow.push(Edge::new(self.root, false), 1.0);
        let (goal, mut batch) = (self.store.explored + most, Vec::new());
        // Until a win is found there is little to follow, and it is not worth following far.
        let crossings = if self.is_promising(own_goal.leader(), self.root) {
            10
        } else {
            0
        };
        let most_pushes = PUSHES_PER_STATE * most + crossings * self.store.graph.sweep_size();
        let played = self.store.played;
        while self.store.explored < goal
            && self.store.played - played < self.round_branches
            && flow.pushes < most_pushes
            && !solver.progress.is_stopped()
        {
            solver.progress.pause().await;
            self.fill_batch(solver, &mut flow, &mut batch, &mut explorer);
            if !batch.is_empty() && !self.may_explore(solver) {
                // They stay marked as queued, and so hold their probability from now on.
                batch.clear();
            } else if !batch.is_empty() {
                self.explore(solver, &batch).await?;
                flow.nodes.resize(self.store.graph.len(), UNREACHED);
                flow.queue.extend(batch.drain(..));
            } else if flow.queue.is_empty() && !flow.lower_threshold(solver.gap / 10.0) {
                break;
            }
        }
        Ok(flow.reached)
    }

    /// Passes probability on for a while, and adds to `batch` the open states that it reaches.
    fn fill_batch(
        &self,
        solver: &Solver,
        flow: &mut Flow,
        batch: &mut Vec<Id>,
        explorer: &mut Explorer<'_>,
    ) {
        const MOST_PUSHES: u64 = 1_000_000;
        let before = flow.pushes;
        while batch.len() < self.store.batch_size()
            && flow.pushes - before < MOST_PUSHES
            && !solver.progress.is_stopped()
            && let Some(id) = flow.queue.pop_front()
        {
            if self.store.graph.is_open(id) {
                batch.push(id);
            } else {
                self.pass_on(flow, id, explorer);
            }
        }
        let pushes = flow.pushes - before;
        solver.progress.spend(STEPS_PER_PUSH * pushes);
    }

    #[inline]
    fn pass_on(&self, flow: &mut Flow, id: Id, explorer: &mut Explorer<'_>) {
        let node = &mut flow.nodes[id as usize];
        let mass = std::mem::take(&mut node.mass);
        node.is_queued = false;
        match self.store.graph.fork(id as usize) {
            Fork::Leaf => {}
            Fork::Chance(edges, lottery) => {
                for (&edge, &chance) in edges.iter().zip(&lottery.chances) {
                    flow.push(edge, mass * chance as f32);
                }
            }
            Fork::Choice(side, actions) => {
                if node.action == UNDECIDED {
                    let action = self
                        .guide(id, side, actions, explorer)
                        .and_then(|place| place.try_into().ok());
                    node.action = action.map_or(ANY_ACTION, |place: u16| place.min(ANY_ACTION));
                }
                match actions.get(usize::from(node.action)) {
                    Some(&action) => flow.push(action, mass),
                    None => actions
                        .iter()
                        .for_each(|&action| flow.push(action, mass / actions.len() as f32)),
                }
            }
        }
    }

    /// The action to follow: that of the state's twin, which has the starting stats and counters, if
    /// far more is known of that; else the best so far; else the script's.
    fn guide(
        &self,
        id: Id,
        side: Side,
        actions: &[Edge],
        explorer: &mut Explorer<'_>,
    ) -> Option<usize> {
        const WELL_KNOWN: f64 = 0.95;
        let (graph, goal) = (&self.store.graph, self.goal());
        let (step, known) = (
            Step::strict(goal.leader()),
            &self.bounds.secured[goal.leader()],
        );
        let best = |actions| Some(step.best_action(side, actions, |edge| known[edge.to()]));
        let own = known[id as usize];
        if own > WELL_KNOWN {
            return best(actions);
        }
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Step);
        let (mut view, mut twin) = (explorer.view(graph.state(id))?, Vec::new());
        goal.packer.pack_undamaged(view.world(), &mut twin);
        if let Some(twin) = graph.find(&twin).map(|twin| twin as usize)
            && goal.is_chance
            && own < WELL_KNOWN * known[twin]
            && graph.edges(twin).len() == actions.len()
        {
            return best(graph.edges(twin));
        }
        if self.is_promising(step.side, id) {
            return best(actions);
        }
        let scripted = view.scripted_choice()?;
        let offers = view.offers(&view.rules().controls.variants);
        offers.iter().position(|&offer| offer == scripted)
    }
}
