//! Reads the best play off the explored graph.

use super::Solver;
use super::deadline::Induction;
use super::graph::{Fork, Id};
use super::search::Search;
use super::sheet::Sheet;
use crate::player::{Policy, Ruling};

/// With a deadline, an action is replaced only by one that is better by this much. So of equals the
/// first stays, which is the one that could win soonest.
const WORTH_A_CHANGE: f64 = 1e-10;

impl Search {
    /// It has a ruling for each choice from which some win has been found.
    pub fn policy(&mut self, solver: &Solver) -> Policy {
        (0..self.atlas.graph.len() as Id).for_each(|id| self.atlas.graph.redirect(id));
        let graph = &self.atlas.graph;
        let choices = (0..graph.len() as Id).filter_map(|id| match graph.fork(id as usize) {
            Fork::Choice(actions) if self.bounds.lower[graph.delegate(id) as usize] > 0.0 => {
                Some((id, actions))
            }
            _ => None,
        });
        let mut choices = Vec::from_iter(choices.map(|(id, actions)| (id, actions, Vec::new())));
        let Some(turns) = solver.within else {
            let ruling = |actions| {
                vec![Ruling {
                    turns_left: 0,
                    action: self.bounds.favourite(actions) as u32,
                }]
            };
            let rulings = choices
                .iter()
                .map(|(id, actions, _)| (graph.state(*id), ruling(actions)));
            return Policy::new(&self.atlas.packer, None, rulings);
        };
        let sheet = Sheet::new(graph, graph.sweep_order());
        let mut induction = Induction::new(&sheet);
        for turns_left in (0..turns).take_while(|_| !solver.progress.is_stopped()) {
            let has_more = induction.allow_a_turn();
            for (id, actions, rulings) in &mut choices {
                let best = induction.bounds(graph.delegate(*id))[0];
                let kept = rulings.last().map_or(0.0, |last: &Ruling| {
                    induction.lower(actions[last.action as usize]) + WORTH_A_CHANGE
                });
                if best > kept
                    && let Some(action) = actions
                        .iter()
                        .position(|&action| induction.lower(action) == best)
                {
                    rulings.push(Ruling {
                        turns_left,
                        action: action as u32,
                    });
                }
            }
            if !has_more {
                break;
            }
        }
        let rulings = choices
            .into_iter()
            .map(|(id, _, rulings)| (graph.state(id), rulings));
        Policy::new(&self.atlas.packer, Some(turns), rulings)
    }
}
