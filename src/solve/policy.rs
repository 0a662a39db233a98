//! Reads the best play off the explored graph.

use super::Solver;
use super::deadline::Induction;
use super::graph::{Edge, Fork, Id};
use super::search::Search;
use super::store::StateStore;
use super::subgraph::Subgraph;
use crate::odds::Progress;
use crate::player::{Policy, Ruling};

/// With a deadline, an action is replaced only by one that is better by this much. So of equals the
/// first stays, which is the one that could win soonest.
const WORTH_A_CHANGE: f64 = 1e-10;
/// After a stop, only so many of the first nodes are read. They are those nearest the start.
const NODES_AFTER_A_STOP: Id = 200_000;

impl Search {
    /// It has a ruling for each choice from which some win has been found.
    pub async fn policy(&mut self, solver: &Solver) -> Policy {
        let progress = &solver.progress;
        for id in self.nodes_to_read(progress) {
            self.store.graph.redirect(id);
        }
        let StateStore { graph, packer, .. } = &self.store;
        let Some(turns) = solver.within else {
            let rulings = self.choices(progress).map(|(id, actions)| {
                let ruling = Ruling {
                    turns_left: 0,
                    action: self.bounds.best_action(actions) as u32,
                };
                (graph.state(id), vec![ruling])
            });
            return Policy::new(packer, None, rulings);
        };
        let rulings = self.rulings_within(turns, progress).await.into_iter();
        let rulings = rulings.take_while(|&(id, ..)| is_read(id, progress));
        let rulings = rulings.map(|(id, _, rulings)| (graph.state(id), rulings));
        Policy::new(packer, Some(turns), rulings)
    }

    fn nodes_to_read<'p>(&self, progress: &'p Progress) -> impl Iterator<Item = Id> + use<'p> {
        (0..self.store.graph.len() as Id).take_while(|&id| is_read(id, progress))
    }

    /// The choices from which some win has been found, each with its actions.
    fn choices(&self, progress: &Progress) -> impl Iterator<Item = (Id, &[Edge])> {
        let (graph, lower) = (&self.store.graph, &self.bounds.lower);
        let nodes = self.nodes_to_read(progress);
        nodes.filter_map(|id| match graph.fork(id as usize) {
            Fork::Choice(actions) if lower[graph.representative(id) as usize] > 0.0 => {
                Some((id, actions))
            }
            _ => None,
        })
    }

    /// The same choices, each with its rulings for up to so many turns.
    async fn rulings_within(
        &self,
        turns: u32,
        progress: &Progress,
    ) -> Vec<(Id, &[Edge], Vec<Ruling>)> {
        let graph = &self.store.graph;
        let subgraph = Subgraph::new(graph, graph.sweep_order(), progress).await;
        let Some(mut induction) = subgraph.as_ref().and_then(Induction::new) else {
            return Vec::new();
        };
        let choices = self.choices(progress);
        let mut choices = Vec::from_iter(choices.map(|(id, actions)| (id, actions, Vec::new())));
        for turns_left in progress.until_stopped(0..turns) {
            let has_more = induction.allow_a_turn().await;
            for (id, actions, rulings) in progress.until_stopped(&mut choices) {
                let best = induction.bounds(graph.representative(*id))[0];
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
        choices
    }
}

fn is_read(id: Id, progress: &Progress) -> bool {
    !progress.is_stopped() || id < NODES_AFTER_A_STOP
}
