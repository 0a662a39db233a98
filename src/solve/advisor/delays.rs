//! About how many turns a win takes, under the best actions so far.

use crate::odds::Progress;
use crate::solve::graph::{Edge, Fork, Id};
use crate::solve::search::Search;
use crate::solve::step::Step;

const MOST_EDGES: usize = 30_000_000;

/// For each node, the turns to a win times the chance of that win.
#[derive(Default)]
pub(super) struct Delays(Vec<f32>);

impl Delays {
    /// Sweeps the nodes that good play reaches. The objective must be a chance.
    pub fn measure(&mut self, search: &Search, progress: &Progress) {
        let (graph, leader) = (&search.store.graph, search.goal().leader());
        let (bounds, chances) = (&search.bounds, &search.bounds.secured[leader]);
        self.0.resize(graph.len(), 0.0);
        let way_on = |&id: &Id| match graph.fork(id as usize) {
            Fork::Choice(side, actions) => {
                let best = match side == leader {
                    true => bounds.best_action(side, id as usize, actions),
                    false => Step::strict(leader).best_action(side, actions, |e| chances[e.to()]),
                };
                Some((id, &actions[best..=best], &[1.0][..]))
            }
            Fork::Chance(edges, lottery) => Some((id, edges, &lottery.chances[..])),
            Fork::Leaf => None,
        };
        let steps = Vec::from_iter(progress.until_stopped(&search.focus).filter_map(way_on));
        let edges: usize = steps.iter().map(|(_, edges, _)| edges.len()).sum();
        for _ in 0..(MOST_EDGES / (edges + 1)).clamp(5, 2000) {
            let mut change: f32 = 0.0;
            for &(id, edges, weights) in progress.until_stopped(&steps) {
                let terms = (edges.iter().zip(weights)).map(|(&e, p)| p * self.along(e, chances));
                let total = terms.sum::<f64>() as f32;
                change = change.max((total - self.0[id as usize]).abs());
                self.0[id as usize] = total;
            }
            if change < 0.01 {
                break;
            }
        }
    }

    /// The turns that a win takes after `action`, if any has been found.
    pub fn turns(&self, search: &Search, action: Edge) -> Option<f64> {
        let chances = &search.bounds.secured[search.goal().leader()];
        let chance = chances[action.to()];
        (chance > 0.0).then(|| self.along(action, chances) / chance)
    }

    #[inline]
    fn along(&self, edge: Edge, chances: &[f64]) -> f64 {
        let turn = if edge.begins_turn() {
            chances[edge.to()]
        } else {
            0.0
        };
        f64::from(self.0[edge.to()]) + turn
    }
}
