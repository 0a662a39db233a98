//! Bounds on the best chance of a win within so many turns, by backward induction.

use super::graph::{Edge, Id, WON};
use super::subgraph::{Subgraph, UNKNOWN};
use super::sweeps::FINEST;

/// For each node of a subgraph, both bounds with some number of turns still to begin.
pub(super) struct Induction<'s> {
    subgraph: &'s Subgraph<'s>,
    /// Each place comes after all that it leads to within a turn.
    order: Vec<u32>,
    /// For each place, the bounds now and with one turn fewer.
    values: Vec<[[f64; 2]; 2]>,
}

impl<'s> Induction<'s> {
    /// Starts with the turns all gone, so that nothing can be won. `subgraph` has every explored node.
    /// There is none if the work is stopped.
    pub fn new(subgraph: &'s Subgraph<'s>) -> Option<Self> {
        Some(Self {
            order: within_a_turn_order(subgraph)?,
            values: vec![[[0.0; 2]; 2]; subgraph.swept().end],
            subgraph,
        })
    }

    /// Allows one more turn: at first, only the rest of the one in hand. False if nothing changed,
    /// so that no further turn would change anything either. If the work is stopped, some nodes are
    /// left a turn short: only the lower bounds then hold, and the answer tells nothing.
    pub async fn allow_a_turn(&mut self) -> bool {
        // One for each bound.
        self.subgraph.reserve_a_sweep().await;
        self.subgraph.reserve_a_sweep().await;
        self.sweep()
    }

    fn sweep(&mut self) -> bool {
        let (subgraph, values) = (self.subgraph, &mut self.values[..]);
        values.iter_mut().for_each(|[now, before]| *before = *now);
        (values[WON as usize][0], values[UNKNOWN][0]) = ([1.0, 1.0], [0.0, 1.0]);
        for &place in subgraph.progress.until_stopped(&self.order) {
            let place = place as usize;
            let bounds = |edge: Edge| values[edge.to()][usize::from(edge.begins_turn())];
            values[place][0] = [
                subgraph.step_below(place, 1.0, |edge| bounds(edge)[0]),
                subgraph.step_above(place, FINEST, |edge| bounds(edge)[1]),
            ];
        }
        values.iter().any(|[now, before]| now != before)
    }

    /// The lower and upper bound of a node of the graph.
    pub fn bounds(&self, id: Id) -> [f64; 2] {
        self.values[self.subgraph.place(id)][0]
    }

    /// The lower bound of taking an action of the graph.
    pub fn lower(&self, action: Edge) -> f64 {
        self.values[self.subgraph.place(action.to() as Id)][usize::from(action.begins_turn())][0]
    }
}

/// Every act moves a turn on, so the steps within one form no cycle.
fn within_a_turn_order(subgraph: &Subgraph<'_>) -> Option<Vec<u32>> {
    let mut is_met = Vec::from_iter((0..subgraph.swept().end).map(|place| place <= UNKNOWN));
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for start in subgraph.swept() {
        if !std::mem::replace(&mut is_met[start], true) {
            path.push((start, subgraph.row(start).0.iter()));
        }
        while let Some((place, edges)) = path.last_mut() {
            if subgraph.progress.is_stopped() {
                return None;
            }
            if let Some(edge) = edges.find(|edge| !edge.begins_turn() && !is_met[edge.to()]) {
                is_met[edge.to()] = true;
                path.push((edge.to(), subgraph.row(edge.to()).0.iter()));
            } else {
                order.push(*place as u32);
                path.pop();
            }
        }
    }
    Some(order)
}
