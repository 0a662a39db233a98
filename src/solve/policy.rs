//! Reads the best play off the explored graph.

use super::Solver;
use super::deadline::Induction;
use super::graph::{Edge, Fork, Id};
use super::search::Search;
use super::step::Step;
use super::subgraph::Subgraph;
use crate::odds::Progress;
use crate::player::{Policy, Ruling};
use crate::quest::Side;

/// With a deadline, an action is replaced only by one that is better by this much. So of equals the
/// first stays, which is the one that could win soonest.
const WORTH_A_CHANGE: f64 = 1e-10;
/// After a stop, only so many of the first nodes are read. They are those nearest the start.
const NODES_AFTER_A_STOP: Id = 200_000;

impl Search {
    /// It has a ruling for each choice, of either side, at which it knows better than to play anyhow.
    pub async fn policy(&mut self, solver: &Solver) -> Policy {
        let progress = &solver.progress;
        for id in self.nodes_to_read(progress) {
            self.store.graph.redirect(id);
        }
        let (graph, packer) = (&self.store.graph, &self.goal().packer);
        let Some(turns) = self.goal().deadline else {
            let rulings = self.choices(progress).map(|(id, side, actions)| {
                let place = graph.representative(id) as usize;
                let ruling = Ruling {
                    turns_left: 0,
                    action: self.bounds.best_action(side, place, actions) as u32,
                };
                (graph.state(id), vec![ruling])
            });
            return Policy::new(&solver.objective, packer, None, rulings);
        };
        let rulings = self.rulings_within(turns, progress).await.into_iter();
        let rulings = rulings.take_while(|&(id, ..)| is_read(id, progress));
        let rulings = rulings.map(|(id, rulings)| (graph.state(id), rulings));
        Policy::new(&solver.objective, packer, Some(turns), rulings)
    }

    fn nodes_to_read<'p>(&self, progress: &'p Progress) -> impl Iterator<Item = Id> + use<'p> {
        (0..self.store.graph.len() as Id).take_while(|&id| is_read(id, progress))
    }

    /// The choices that get a ruling, each with its side and its actions.
    fn choices(&self, progress: &Progress) -> impl Iterator<Item = (Id, Side, &[Edge])> {
        let (graph, goal) = (&self.store.graph, self.goal());
        // Where a turn can cost something, the bound for all the turns tells nothing of fewer.
        let may_gain_late = |side| goal.deadline.is_some() && goal.floors[side] < 0.0;
        let nodes = self.nodes_to_read(progress);
        nodes.filter_map(move |id| match graph.fork(id as usize) {
            Fork::Choice(side, actions)
                if may_gain_late(side) || self.is_promising(side, graph.representative(id)) =>
            {
                Some((id, side, actions))
            }
            _ => None,
        })
    }

    /// The same choices, each with its rulings for up to so many turns.
    async fn rulings_within(&self, turns: u32, progress: &Progress) -> Vec<(Id, Vec<Ruling>)> {
        let (graph, goal) = (&self.store.graph, self.goal());
        let subgraph = Subgraph::new(graph, graph.sweep_order(), progress).await;
        let Some(mut induction) = subgraph.as_ref().and_then(|all| Induction::new(all, goal))
        else {
            return Vec::new();
        };
        let mut choices = Vec::from_iter(self.choices(progress).map(|choice| (choice, Vec::new())));
        for turns_left in progress.until_stopped(0..turns) {
            let has_more = induction.allow_a_turn().await;
            for ((id, side, actions), rulings) in progress.until_stopped(&mut choices) {
                let best = induction.secured(*side, graph.representative(*id));
                let value = |action: Edge| induction.secured_by(*side, action);
                let kept = rulings.last().map_or(goal.floors[*side], |last: &Ruling| {
                    value(actions[last.action as usize]) + WORTH_A_CHANGE
                });
                if best > kept {
                    let action = Step::new(*side, 0.0).best_action(*side, actions, value) as u32;
                    rulings.push(Ruling { turns_left, action });
                }
            }
            if !has_more {
                break;
            }
        }
        Vec::from_iter(choices.into_iter().map(|((id, ..), rulings)| (id, rulings)))
    }
}

fn is_read(id: Id, progress: &Progress) -> bool {
    !progress.is_stopped() || id < NODES_AFTER_A_STOP
}
