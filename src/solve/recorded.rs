//! One step's branches, on their way into the graph.

use foldhash::HashMap;

use super::expansion::Distribution;
use super::graph::{Edge, Graph, Id, Lottery, Pay};

/// It is filled again for each step, in the same memory.
#[derive(Default)]
pub(super) struct Recorded {
    branches: Vec<(Edge, f64)>,
    lottery: Lottery,
    is_free: bool,
}

impl Recorded {
    pub fn read(&mut self, step: &Distribution, branches: impl Iterator<Item = (Edge, f64)>) {
        self.branches.clear();
        self.branches.extend(branches);
        merge_equal_edges(&mut self.branches);
        let roundings = step.roundings + step.branches - self.branches.len();
        let chances = self.branches.iter().map(|&(_, chance)| chance);
        self.lottery.set_chances(chances, roundings);
        self.lottery.passes_time = self.branches.iter().any(|(edge, _)| edge.begins_turn());
        (self.lottery.pay, self.is_free) = (step.pay, step.is_free);
    }

    /// Makes it the way that a state without a choice goes on.
    pub fn set_state(&mut self, graph: &mut Graph, id: Id) {
        self.lottery.passes_time |= self.is_free;
        graph.set_lottery(id, &self.branches, &self.lottery);
    }

    /// Makes it an action. One that pays nothing and can go only one way needs no node of its own.
    pub fn add_action(&self, graph: &mut Graph) -> Edge {
        let edge = match self.branches[..] {
            [(only, _)] if self.lottery.pay == Pay::default() => only,
            _ => {
                let id = graph.add_node();
                graph.set_lottery(id, &self.branches, &self.lottery);
                Edge::new(id, false)
            }
        };
        edge.free_if(self.is_free)
    }
}

/// The branches keep their order, so that distributions that are alike look alike.
fn merge_equal_edges(distribution: &mut Vec<(Edge, f64)>) {
    const FEW: usize = 24;
    let (mut places, mut kept) = (HashMap::default(), 0);
    for index in 0..distribution.len() {
        let (edge, chance) = distribution[index];
        let place = match distribution.len() {
            ..=FEW => distribution[..kept]
                .iter()
                .take_while(|(known, _)| *known != edge)
                .count(),
            _ => *places.entry(edge).or_insert(kept),
        };
        if place < kept {
            distribution[place].1 += chance;
        } else {
            (distribution[kept], kept) = ((edge, chance), kept + 1);
        }
    }
    distribution.truncate(kept);
}
