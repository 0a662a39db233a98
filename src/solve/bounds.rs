//! A lower and an upper bound on the best chance of a win from each node.

use super::graph::{Edge, Graph, Id, WON};

/// Both bounds, by node. An unexplored state counts as lost for one, and as won for the other.
pub(super) struct Bounds {
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

impl Bounds {
    pub fn new() -> Self {
        let mut endings = vec![0.0; 2];
        endings[WON as usize] = 1.0;
        Self {
            lower: endings.clone(),
            upper: endings,
        }
    }

    /// Makes room for nodes that are new.
    pub fn cover(&mut self, graph: &Graph) {
        self.lower.resize(graph.len(), 0.0);
        self.upper.resize(graph.len(), 1.0);
    }

    pub fn gap(&self, place: usize) -> f64 {
        self.upper[place] - self.lower[place]
    }

    /// Keeps the better bounds of two nodes that are alike, for the second.
    pub fn merge(&mut self, id: Id, representative: Id) {
        let (id, representative) = (id as usize, representative as usize);
        self.lower[representative] = self.lower[representative].max(self.lower[id]);
        self.upper[representative] = self.upper[representative].min(self.upper[id]);
    }

    /// The place of the first action that has the highest lower bound.
    pub fn best_action(&self, actions: &[Edge]) -> usize {
        let lower = |&place: &usize| self.lower[actions[place].to()];
        let last_first = (0..actions.len()).rev();
        last_first
            .max_by(|a, b| lower(a).total_cmp(&lower(b)))
            .unwrap_or(0)
    }
}
