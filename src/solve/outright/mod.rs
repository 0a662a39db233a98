//! Solves a graph that is fully explored, one component at a time, from the endings back.
//!
//! A node that lies on no loop takes one step. A component with loops is given each method in turn,
//! until its bounds are as close as those of the nodes that it leads to.

mod elimination;
mod iteration;
mod proof;
mod strategies;
mod sure;
mod wide;

use std::ops::Range;

use super::Solver;
use super::bounds::Bounds;
use super::goal::Goal;
use super::search::Search;
use super::sides::{BySide, other};
use super::step::Step;
use super::subgraph::Subgraph;
use super::sweeps::Sweeper;
use crate::quest::Side;

/// The sweeps that a component may take in the first attempt. Each later one allows four times more.
const FIRST_SWEEPS: u64 = 1024;
/// From this many attempts on, one that gains little is the last.
const ATTEMPTS: u32 = 4;
/// A best player has no time limit, so an attempt for one sweeps at most so many edges.
const MOST_EDGES_FOR_PLAY: u64 = 4_000_000_000;
/// The first toll of a best player takes the whole gap from a game of so many turns.
const LONG_GAME: f64 = 1000.0;
/// About the steps that sorting an edge into components takes.
const STEPS_TO_SORT: u64 = 10;

/// How hard one attempt tries.
#[derive(Clone, Copy)]
struct Effort {
    sweeps: u64,
    toll: f64,
    /// How much a component may add to the gap, for each of its edges.
    tolerance: f64,
    /// The side whose bounds are found first.
    first: Side,
    /// Whether actions that look alike are told apart by trial, which is slow.
    tries_ties: bool,
}

/// Nodes that can all reach each other. The bounds of all else that they lead to have been found.
struct Component<'a> {
    subgraph: &'a Subgraph<'a>,
    goal: &'a Goal,
    places: Range<usize>,
    bounds: &'a mut Bounds,
    effort: Effort,
    /// Where iteration has got to, for each of the places.
    estimates: BySide<Vec<f64>>,
}

impl Search {
    /// Makes one attempt. True if another would do no good.
    pub async fn solve_outright(&mut self, solver: &Solver) -> bool {
        let (graph, goal, progress) = (&self.store.graph, &self.store.goal, &solver.progress);
        progress.reserve(STEPS_TO_SORT * graph.sweep_size()).await;
        let Some(components) = graph.components(progress) else {
            return false;
        };
        let order = components.order.into_iter();
        let Some(subgraph) = Subgraph::new(graph, order, progress).await else {
            return false;
        };
        let (effort, before) = (self.effort(solver, subgraph.size()), self.secured().gap());
        let mut bounds = subgraph.gather(&self.bounds, goal.floors);
        let (mut start, mut is_all_solved) = (subgraph.swept().start, true);
        for size in progress.until_stopped(components.sizes) {
            let mut component = Component {
                subgraph: &subgraph,
                goal,
                places: start..start + size as usize,
                bounds: &mut bounds,
                effort,
                estimates: BySide::default(),
            };
            start = component.places.end;
            match component.has_loops() {
                true => is_all_solved &= component.solve().await,
                false => component.take_one_step(),
            }
        }
        subgraph.scatter(&bounds, &mut self.bounds);
        if progress.is_stopped() {
            return false;
        }
        self.attempts += 1;
        let has_gained = self.secured().gap() < 0.9 * before;
        !has_gained && (self.attempts >= ATTEMPTS || is_all_solved && !self.guides_play)
    }

    fn effort(&self, solver: &Solver, edges: u64) -> Effort {
        let (growth, leader) = (1 << (2 * self.attempts.min(16)), self.goal().leader());
        let (mut sweeps, mut toll) = (FIRST_SWEEPS * growth, 0.0);
        if self.guides_play {
            sweeps = sweeps.min(MOST_EDGES_FOR_PLAY / edges).max(64);
            toll = (solver.gap / LONG_GAME / (growth as f64).powi(3)).max(Step::LEAST_TOLL);
        }
        Effort {
            sweeps,
            toll,
            tolerance: solver.gap / 2.0 / edges as f64 / growth as f64,
            first: if self.attempts.is_multiple_of(2) {
                leader
            } else {
                other(leader)
            },
            tries_ties: self.attempts > 0,
        }
    }
}

impl<'a> Component<'a> {
    fn has_loops(&self) -> bool {
        let place = self.places.start;
        self.places.len() > 1 || (self.subgraph.fork(place).edges().iter()).any(|e| e.to() == place)
    }

    fn take_one_step(&mut self) {
        for side in Side::BOTH {
            self.sweeper(side).raise(&mut self.bounds.secured[side]);
        }
    }

    /// True if more effort would bring its bounds no closer.
    async fn solve(&mut self) -> bool {
        let sides = [self.effort.first, other(self.effort.first)];
        if self.widest_gap() <= self.tolerance() {
            return true;
        }
        self.find_sure_values().await;
        let mut has_settled = true;
        for side in sides {
            has_settled &= self.iterate(side).await;
        }
        if has_settled && self.is_tight() {
            return true;
        }
        for side in sides {
            self.find_endless_gains(side).await;
        }
        for side in sides {
            if self.widest_gap() > self.tolerance() {
                self.improve_strategies(side).await;
            }
        }
        self.is_tight()
    }

    fn sweeper(&self, side: Side) -> Sweeper<'a> {
        Sweeper {
            subgraph: self.subgraph,
            places: self.places.clone(),
            step: Step::new(side, self.effort.toll),
            held: &[],
        }
    }

    fn size(&self) -> u64 {
        self.subgraph.size_of(&self.places)
    }

    fn tolerance(&self) -> f64 {
        self.effort.tolerance * self.size() as f64
    }

    fn widest_gap(&self) -> f64 {
        let gaps = self.places.clone().map(|place| self.bounds.gap(place));
        gaps.fold(0.0, f64::max)
    }

    /// Whether its gaps are no more than it takes over from the nodes that it leads to, and tolls.
    fn is_tight(&self) -> bool {
        let places = self.subgraph.progress.until_stopped(self.places.clone());
        let edges = places.flat_map(|place| self.subgraph.fork(place).edges());
        let exits = edges
            .map(|edge| edge.to())
            .filter(|to| !self.places.contains(to));
        let inherited = exits.map(|to| self.bounds.gap(to)).fold(0.0, f64::max);
        let values =
            Side::BOTH.map(|side| largest(&self.bounds.secured[side][self.places.clone()]));
        let tolls = self.effort.toll * LONG_GAME * values[0].max(values[1]);
        self.widest_gap() <= inherited + tolls + self.tolerance()
    }
}

/// The size of the largest that is finite.
fn largest(values: &[f64]) -> f64 {
    let sizes = values.iter().map(|value| value.abs());
    sizes.filter(|size| size.is_finite()).fold(0.0, f64::max)
}
