//! Bounds for a game that ends after so many turns, by backward induction.

use super::Solver;
use super::goal::Goal;
use super::graph::{Edge, Id};
use super::search::Search;
use super::sides::{BySide, other};
use super::step::{Step, higher, lesser};
use super::subgraph::{Subgraph, UNKNOWN};
use crate::quest::Side;

impl Search {
    /// Works out the bounds for a deadline afresh. True unless it was stopped.
    pub async fn induce(&mut self, solver: &Solver, turns: u32) -> bool {
        let (graph, goal, progress) = (&self.store.graph, &self.store.goal, &solver.progress);
        let subgraph = Subgraph::new(graph, graph.sweep_order(), progress).await;
        let Some(mut induction) = subgraph.as_ref().and_then(|all| Induction::new(all, goal))
        else {
            return false;
        };
        for _ in progress.until_stopped(0..=turns) {
            if !induction.allow_a_turn().await {
                break;
            }
        }
        let is_whole = !progress.is_stopped();
        // Fewer turns than are allowed give a bound only to a side that never loses by a turn.
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| is_whole || goal.floors[side] >= 0.0)
        {
            self.within[side] = self.within[side].max(induction.secured(side, self.root));
            for id in progress.until_stopped(graph.sweep_order()) {
                self.bounds.secured[side][id as usize] = induction.secured(side, id);
            }
        }
        is_whole
    }
}

/// For each node of a subgraph, both bounds with some number of turns still to begin.
pub(super) struct Induction<'s> {
    subgraph: &'s Subgraph<'s>,
    goal: &'s Goal,
    /// Each place comes after all that it leads to within a turn.
    order: Vec<u32>,
    /// For each place, the bounds now and with one turn fewer.
    values: Vec<[BySide<f64>; 2]>,
    has_begun: bool,
}

impl<'s> Induction<'s> {
    /// Starts with the turns all gone, so that nothing more is paid. `subgraph` has every explored
    /// node. There is none if the work is stopped.
    pub fn new(subgraph: &'s Subgraph<'s>, goal: &'s Goal) -> Option<Self> {
        Some(Self {
            order: within_a_turn_order(subgraph)?,
            values: vec![Default::default(); subgraph.swept().end],
            has_begun: false,
            subgraph,
            goal,
        })
    }

    /// Allows one more turn: at first, only the rest of the one in hand. False if no further turn
    /// would change anything. If the work is stopped, some nodes are left a turn short.
    pub async fn allow_a_turn(&mut self) -> bool {
        let subgraph = self.subgraph;
        // One sweep for each bound.
        subgraph.progress.reserve(subgraph.size()).await;
        subgraph.progress.reserve(subgraph.size()).await;
        self.sweep()
    }

    fn sweep(&mut self) -> bool {
        let is_last_turn = !std::mem::replace(&mut self.has_begun, true);
        let (subgraph, floors, values) = (self.subgraph, self.goal.floors, &mut self.values[..]);
        values.iter_mut().for_each(|[now, before]| *before = *now);
        for (place, value) in self.goal.ending_values().into_iter().enumerate() {
            values[place][0] = BySide::between(value, value);
        }
        values[UNKNOWN][0] = floors;
        for &place in subgraph.progress.until_stopped(&self.order) {
            let (fork, before) = (subgraph.fork(place as usize), values[place as usize][1]);
            values[place as usize][0] = BySide::new(
                #[inline(always)]
                |side| {
                    let step = Step {
                        is_last_turn,
                        ..Step::new(side, 0.0)
                    };
                    let next =
                        |edge: Edge| values[edge.to()][usize::from(edge.begins_turn())][side];
                    // Where the truth moves only one way, rounding must not keep the bounds moving.
                    match step.value(fork, next) {
                        value if floors[side] >= 0.0 => higher(value, before[side]),
                        value if floors[other(side)] >= 0.0 => lesser(value, before[side]),
                        value => value,
                    }
                },
            );
        }
        is_last_turn || values.iter().any(|[now, before]| now != before)
    }

    /// What `side` secures at a node of the graph.
    pub fn secured(&self, side: Side, id: Id) -> f64 {
        self.values[self.subgraph.place(id)][0][side]
    }

    /// What it secures by an action of the graph.
    pub fn secured_by(&self, side: Side, action: Edge) -> f64 {
        self.values[self.subgraph.place(action.to() as Id)][usize::from(action.begins_turn())][side]
    }
}

/// With no free actions every act moves a turn on, so the steps within one form no cycle.
fn within_a_turn_order(subgraph: &Subgraph<'_>) -> Option<Vec<u32>> {
    let mut is_met = Vec::from_iter((0..subgraph.swept().end).map(|place| place <= UNKNOWN));
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for start in subgraph.swept() {
        if !std::mem::replace(&mut is_met[start], true) {
            path.push((start, subgraph.fork(start).edges().iter()));
        }
        while let Some((place, edges)) = path.last_mut() {
            if subgraph.progress.is_stopped() {
                return None;
            }
            if let Some(edge) = edges.find(|edge| !edge.begins_turn() && !is_met[edge.to()]) {
                is_met[edge.to()] = true;
                path.push((edge.to(), subgraph.fork(edge.to()).edges().iter()));
            } else {
                order.push(*place as u32);
                path.pop();
            }
        }
    }
    Some(order)
}
