//! What one thread finds by playing every step from some states.

use std::ops::Range;

use super::Solver;
use super::goal::Goal;
use super::graph::{Graph, Id, Pay, ZERO, rounding};
use super::sides::BySide;
use super::step::mean_below;
use crate::game::{Explorer, Interval, RawFault, Successor, Transition};
use crate::quest::Side;

/// A state with more branches than this is left unexplored.
const MOST_BRANCHES: usize = 1 << 17;
/// About the memory that a branch takes here and then in the graph, besides its packed state.
const BYTES_PER_BRANCH: usize = 128;

/// Where a branch leads.
pub(super) enum Target {
    Known(Id),
    /// Its place among the expansion's bytes, and its distance from the start.
    New(Range<usize>, u32),
}

/// How one state goes on, in the next so many distributions of the expansion.
pub(super) enum Shape {
    Chance,
    Choice(Side, usize),
    TooWide,
    /// Its branches would take too much of the memory that is allowed.
    TooLarge,
}

/// The next so many branches of the expansion, which are all the ways that one step can go.
#[derive(Clone, Copy, Default)]
pub(super) struct Distribution {
    pub branches: usize,
    /// The most times that any of their chances has been rounded.
    pub roundings: usize,
    pub pay: Pay,
    /// Whether the same creature chooses again after any of them.
    pub is_free: bool,
}

/// The steps from some states in a row.
#[derive(Default)]
pub(super) struct Expansion {
    pub shapes: Vec<Shape>,
    pub distributions: Vec<Distribution>,
    /// Each with its chance, and whether it begins a turn.
    pub branches: Vec<(Target, f64, bool)>,
    pub bytes: Vec<u8>,
    /// The chance and the [pay](Goal::pay) of each branch of the step in hand.
    payments: Vec<(f64, [Interval; 2])>,
    pub played: u64,
    /// The fault in the state after the last.
    pub fault: Option<Box<RawFault>>,
}

impl Expansion {
    /// That of `ids`, up to a fault, a stop, or the state with which it reaches `most_bytes`.
    pub fn of(
        ids: &[Id],
        most_bytes: usize,
        explorer: &mut Explorer<'_>,
        (graph, goal): (&Graph, &Goal),
        solver: &Solver,
    ) -> Self {
        let mut expansion = Self::default();
        for &id in ids {
            match expansion.add(id, explorer, (graph, goal), solver) {
                // Some of this state's branches may be missing.
                _ if solver.progress.is_stopped() => break,
                Ok(shape) => expansion.shapes.push(shape),
                Err(fault) => expansion.fault = Some(fault),
            }
            if expansion.ends_the_work() || expansion.size() >= most_bytes {
                break;
            }
        }
        expansion
    }

    /// Whether there is no use in exploring any further state.
    pub fn ends_the_work(&self) -> bool {
        self.fault.is_some() || matches!(self.shapes.last(), Some(Shape::TooLarge))
    }

    /// About the bytes that it takes.
    pub fn size(&self) -> usize {
        self.bytes.len() + BYTES_PER_BRANCH * self.branches.len()
    }

    fn add(
        &mut self,
        id: Id,
        explorer: &mut Explorer<'_>,
        (graph, goal): (&Graph, &Goal),
        solver: &Solver,
    ) -> Result<Shape, Box<RawFault>> {
        let before = (
            self.distributions.len(),
            self.branches.len(),
            self.bytes.len(),
        );
        let most_branches = self.branches.len() + MOST_BRANCHES;
        let most_bytes = self.size() as u64 + solver.memory_limit / 2;
        let state = graph.state(id);
        let offers = explorer.offers(state)?;
        let choices = offers
            .iter()
            .flat_map(|offers| &offers.choices)
            .copied()
            .map(Some);
        for choice in choices.chain(offers.is_none().then_some(None)) {
            let (start, mut distribution) = (self.branches.len(), Distribution::default());
            self.payments.clear();
            let is_whole = explorer.steps(state, choice, |step| {
                // A discount takes two roundings more.
                distribution.roundings = distribution.roundings.max(step.reach.roundings + 2);
                distribution.is_free |= step.is_free;
                self.add_branch(graph, goal, &step);
                self.branches.len() <= most_branches
                    && self.size() as u64 <= most_bytes
                    && !solver.progress.is_stopped()
            })?;
            if !is_whole {
                let is_too_wide = self.size() as u64 <= most_bytes;
                self.distributions.truncate(before.0);
                self.branches.truncate(before.1);
                self.bytes.truncate(before.2);
                self.bytes.shrink_to_fit();
                return Ok(if is_too_wide {
                    Shape::TooWide
                } else {
                    Shape::TooLarge
                });
            }
            distribution.branches = self.branches.len() - start;
            if !goal.is_chance {
                distribution.pay = self.expected_pay(distribution.roundings);
            }
            self.distributions.push(distribution);
        }
        Ok(offers.map_or(Shape::Chance, |offers| {
            Shape::Choice(offers.side, offers.choices.len())
        }))
    }

    #[inline]
    fn add_branch(&mut self, graph: &Graph, goal: &Goal, step: &Transition<'_>) {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Step);
        let (chance, kept) = (step.reach.chance, goal.discount(step));
        self.played += 1;
        if !goal.is_chance {
            self.payments.push((chance, goal.pay(step)));
        }
        if kept < 1.0 {
            (self.branches).push((Target::Known(ZERO), chance * (1.0 - kept), true));
        }
        if kept > 0.0 {
            let target = self.target(graph, goal, &step.successor);
            (self.branches).push((target, chance * kept, step.new_turn.is_some()));
        }
    }

    #[inline]
    fn target(&mut self, graph: &Graph, goal: &Goal, successor: &Successor<'_>) -> Target {
        match *successor {
            Successor::Ending(index, _) => Target::Known(goal.ending(index)),
            Successor::State(state, distance) => graph.find(state).map_or_else(
                || {
                    self.bytes.extend_from_slice(state);
                    Target::New(self.bytes.len() - state.len()..self.bytes.len(), distance)
                },
                Target::Known,
            ),
        }
    }

    fn expected_pay(&self, roundings: usize) -> Pay {
        let rounding = rounding(roundings + self.payments.len() + 4);
        let [early, whole] = [0, 1].map(|part| {
            BySide::new(|side| {
                let least = |pay: Interval| BySide::between(pay.low, pay.high)[side];
                let terms = self.payments.iter().map(|(p, pay)| (*p, least(pay[part])));
                mean_below(terms, rounding, 0.0)
            })
        });
        Pay { whole, early }
    }
}
