//! What each side is known to secure from each node.
//!
//! What the player secures is the lower bound. The opponent is paid the opposite, so what it
//! secures is minus the upper bound. So one piece of code finds both, and both sides' best play.

use foldhash::HashMap;

use super::goal::Goal;
use super::graph::{Edge, Graph, Id};
use super::sides::BySide;
use super::step::Step;
use crate::quest::Side;

/// Both bounds, by node. From an unexplored state a side secures only its floor.
pub(super) struct Bounds {
    pub secured: BySide<Vec<f64>>,
    /// For a choice whose bound did not come from sweeps: the action that secures it, and the bound.
    pub actions: HashMap<usize, (usize, f64)>,
}

impl Bounds {
    pub fn new(goal: &Goal) -> Self {
        let values = goal.ending_values();
        Self {
            secured: BySide([values.into(), values.map(|value| -value).into()]),
            actions: HashMap::default(),
        }
    }

    /// Makes room for nodes that are new.
    pub fn cover(&mut self, graph: &Graph, floors: BySide<f64>) {
        for side in Side::BOTH {
            self.secured[side].resize(graph.len(), floors[side]);
        }
    }

    #[inline]
    pub fn at(&self, place: usize) -> BySide<f64> {
        BySide::new(|side| self.secured[side][place])
    }

    pub fn gap(&self, place: usize) -> f64 {
        self.at(place).gap()
    }

    /// Keeps the better bounds of two nodes that are alike, for the second.
    pub fn merge(&mut self, id: Id, representative: Id) {
        let (id, representative) = (id as usize, representative as usize);
        for secured in &mut self.secured.0 {
            secured[representative] = secured[representative].max(secured[id]);
        }
    }

    /// Raises what `side` secures at `place` to `value`, by the action given if it chooses there.
    pub fn raise(&mut self, side: Side, place: usize, value: f64, action: Option<usize>) {
        if value > self.secured[side][place] {
            self.secured[side][place] = value;
            (self.actions).extend(action.map(|action| (place, (action, value))));
        }
    }

    /// The place, among the `actions` of its choice at `place`, of one that secures `side` its bound.
    pub fn best_action(&self, side: Side, place: usize, actions: &[Edge]) -> usize {
        let secured = &self.secured[side];
        match self.actions.get(&place) {
            Some(&(action, value)) if value == secured[place] => action,
            _ => Step::strict(side).best_action(side, actions, |edge| secured[edge.to()]),
        }
    }
}
