//! What one thread finds by playing every step from some states.

use std::ops::Range;

use super::Solver;
use super::graph::{Graph, Id, LOST, WON};
use crate::game::{Explorer, RawFault, Successor, Transition};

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
    Choice(usize),
    TooWide,
    /// Its branches would take too much of the memory that is allowed.
    TooLarge,
}

/// The steps from some states in a row.
#[derive(Default)]
pub(super) struct Expansion {
    pub shapes: Vec<Shape>,
    /// The number of branches of each.
    pub distributions: Vec<usize>,
    /// Each with its chance, and whether it begins a turn.
    pub branches: Vec<(Target, f64, bool)>,
    pub bytes: Vec<u8>,
    /// The most roundings that the mean of any of the distributions can take.
    pub roundings: usize,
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
        graph: &Graph,
        solver: &Solver,
    ) -> Self {
        let mut expansion = Self::default();
        for &id in ids {
            match expansion.add(id, explorer, graph, solver) {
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
        graph: &Graph,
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
        let choices = offers.iter().copied().map(Some);
        for choice in choices.chain(offers.is_empty().then_some(None)) {
            let (start, mut factors) = (self.branches.len(), 0);
            let is_whole = explorer.steps(state, choice, |step| {
                factors = step.factors.max(factors);
                self.add_branch(graph, &step);
                self.branches.len() <= most_branches
                    && self.size() as u64 <= most_bytes
                    && !solver.progress.is_stopped()
            })?;
            if !is_whole {
                let is_too_wide = self.branches.len() > most_branches;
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
            let branches = self.branches.len() - start;
            self.roundings = self.roundings.max(4 * factors + 2 * branches);
            self.distributions.push(branches);
        }
        Ok(if offers.is_empty() {
            Shape::Chance
        } else {
            Shape::Choice(offers.len())
        })
    }

    #[inline]
    fn add_branch(&mut self, graph: &Graph, step: &Transition<'_>) {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Step);
        let target = match step.successor {
            Successor::Won => Target::Known(WON),
            Successor::Lost => Target::Known(LOST),
            Successor::State(state, distance) => graph.find(state).map_or_else(
                || {
                    self.bytes.extend_from_slice(state);
                    Target::New(self.bytes.len() - state.len()..self.bytes.len(), distance)
                },
                Target::Known,
            ),
        };
        self.played += 1;
        self.branches.push((target, step.chance, step.begins_turn));
    }
}
