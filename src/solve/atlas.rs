//! Explores states, a batch at a time, and enters what it finds in the graph.
//!
//! Threads play the steps and look up where they lead. New states are then added in the order of
//! the batch, so the graph never depends on the threads.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::HashMap;

use super::graph::{Edge, Graph, Id, LOST, WON};
use super::{SolveError, Solver};
use crate::game::{Explorer, Packer, Sequel, Step, Trouble};
use crate::odds::crew::Jobs;

/// A state with more branches than this is left unexplored.
pub(super) const MOST_BRANCHES: usize = 1 << 17;
/// About how many branches a batch plays, and a thread takes on at once.
const BATCH_BRANCHES: u64 = 100_000;
const JOB_BRANCHES: u64 = 2_000;
/// States with this much wear or more share one queue.
const MOST_WEAR: usize = 15;

/// Where a branch leads, as a thread found it.
enum Target {
    Known(Id),
    /// Its place among the findings' bytes, and its wear.
    New(Range<usize>, u32),
}

/// How one state goes on, in the next so many lotteries of the findings.
enum Shape {
    Chance,
    Choice(usize),
    TooWide,
}

/// What one thread found for some states in a row.
#[derive(Default)]
struct Findings {
    shapes: Vec<Shape>,
    /// The number of branches of each.
    lotteries: Vec<usize>,
    /// Each with its chance, and whether it begins a turn.
    branches: Vec<(Target, f64, bool)>,
    bytes: Vec<u8>,
    /// The most roundings that the mean of any of the lotteries can take.
    roundings: usize,
    played: u64,
}

impl Findings {
    fn add(
        &mut self,
        explorer: &mut Explorer<'_>,
        graph: &Graph,
        id: Id,
    ) -> Result<(), Box<Trouble>> {
        let (state, before) = (graph.state(id), (self.lotteries.len(), self.branches.len()));
        let offers = explorer.offers(state)?;
        let choices = offers.iter().copied().map(Some);
        for choice in choices.chain(offers.is_empty().then_some(None)) {
            let (start, mut factors) = (self.branches.len(), 0);
            let is_whole = explorer.steps(state, choice, |step| {
                factors = step.factors.max(factors);
                self.add_branch(graph, &step);
                self.branches.len() - before.1 <= MOST_BRANCHES
            })?;
            if !is_whole {
                self.lotteries.truncate(before.0);
                self.branches.truncate(before.1);
                self.shapes.push(Shape::TooWide);
                return Ok(());
            }
            let branches = self.branches.len() - start;
            self.roundings = self.roundings.max(4 * factors + 2 * branches);
            self.lotteries.push(branches);
        }
        self.shapes.push(if offers.is_empty() {
            Shape::Chance
        } else {
            Shape::Choice(offers.len())
        });
        Ok(())
    }

    #[inline]
    fn add_branch(&mut self, graph: &Graph, step: &Step<'_>) {
        let target = match step.sequel {
            Sequel::Won => Target::Known(WON),
            Sequel::Lost => Target::Known(LOST),
            Sequel::State(state, wear) => graph.find(state).map_or_else(
                || {
                    self.bytes.extend_from_slice(state);
                    Target::New(self.bytes.len() - state.len()..self.bytes.len(), wear)
                },
                Target::Known,
            ),
        };
        self.played += 1;
        self.branches.push((target, step.chance, step.begins_turn));
    }
}

/// The graph, and the states in it that are still to be explored.
pub(super) struct Atlas {
    pub graph: Graph,
    pub packer: Packer,
    /// By wear, each in the order in which they were found. Some have been explored since.
    queues: [VecDeque<Id>; MOST_WEAR + 1],
    /// No state before this one is open.
    oldest: Id,
    found: u64,
    pub explored: u64,
    pub too_wide: u64,
    /// How many branches have been played.
    pub played: u64,
    /// The branches of a state in the last batch, on average.
    breadth: u64,
}

impl Atlas {
    pub fn new(packer: Packer) -> Self {
        Self {
            graph: Graph::new(),
            packer,
            queues: Default::default(),
            oldest: 0,
            found: 0,
            explored: 0,
            too_wide: 0,
            played: 0,
            breadth: BATCH_BRANCHES,
        }
    }

    pub fn has_open_states(&self) -> bool {
        self.found > self.explored + self.too_wide
    }

    pub fn unexplored(&self) -> u64 {
        self.found - self.explored
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes()
            + self.queues.iter().map(VecDeque::capacity).sum::<usize>() * size_of::<Id>()
    }

    /// How many states to explore at once.
    pub fn batch_size(&self) -> usize {
        BATCH_BRANCHES.div_ceil(self.breadth) as usize
    }

    /// The node of a state, which is added if it is new.
    pub fn enter(&mut self, state: &[u8], wear: u32) -> Id {
        self.graph.find(state).unwrap_or_else(|| {
            let id = self.graph.add_state(state);
            self.queues[MOST_WEAR.min(wear as usize)].push_back(id);
            self.found += 1;
            id
        })
    }

    /// Whether every state without wear that has been found has been explored.
    pub fn is_past_the_pristine(&self) -> bool {
        self.queues[0].is_empty()
    }

    /// Up to `most` open states: the least worn, and a few of the oldest so that none waits for ever.
    pub fn next_in_breadth(&mut self, most: usize) -> Vec<Id> {
        let (graph, mut batch) = (&self.graph, Vec::new());
        while batch.len() < most.div_ceil(16) && (self.oldest as usize) < graph.len() {
            batch.extend(graph.is_open(self.oldest).then_some(self.oldest));
            self.oldest += 1;
        }
        let is_waiting = |id: &Id| *id >= self.oldest && graph.is_open(*id);
        // A batch stays within one queue, since exploring it may refill that queue.
        for queue in &mut self.queues {
            let (room, before) = (most - batch.len(), batch.len());
            batch.extend(
                std::iter::from_fn(|| queue.pop_front())
                    .filter(is_waiting)
                    .take(room),
            );
            if batch.len() > before || room == 0 {
                break;
            }
        }
        batch
    }

    /// Explores these open states, or some of them if the work is stopped.
    pub fn explore(&mut self, solver: &Solver, batch: &[Id]) -> Result<(), SolveError> {
        let parts = Vec::from_iter(batch.chunks(JOB_BRANCHES.div_ceil(self.breadth) as usize));
        let jobs = Jobs::new(0..parts.len() as u64, &solver.progress);
        let shares = jobs.share(solver.threads, |jobs| {
            let (mut explorer, mut share) =
                (Explorer::new(&solver.scenario, &self.packer), Vec::new());
            let mut work = |job: u64| {
                let mut findings = Findings::default();
                for &id in parts[job as usize]
                    .iter()
                    .take_while(|_| !solver.progress.is_stopped())
                {
                    findings.add(&mut explorer, &self.graph, id)?;
                }
                share.push((job, findings));
                Ok::<_, Box<Trouble>>(())
            };
            while jobs.take(1, &mut work)? {}
            Ok(share)
        });
        let mut all = Vec::from_iter(shares.map_err(SolveError::new)?.into_iter().flatten());
        all.sort_unstable_by_key(|&(job, _)| job);
        let (played, explored) = (self.played, self.explored);
        for (job, findings) in all {
            self.record(parts[job as usize], findings);
        }
        // The next states may have far more branches than these, so a batch grows only by degrees.
        let breadth = (self.played - played).div_ceil(batch.len().max(1) as u64);
        self.breadth = breadth.max(self.breadth / 2).max(1);
        solver.progress.add(self.explored - explored);
        Ok(())
    }

    fn record(&mut self, ids: &[Id], findings: Findings) {
        let rounding = (findings.roundings + 8) as f64 * f64::EPSILON;
        self.graph.rounding = self.graph.rounding.max(rounding);
        self.played += findings.played;
        let (mut lotteries, mut branches) = (
            findings.lotteries.into_iter(),
            findings.branches.into_iter(),
        );
        let (mut lottery, mut actions, mut bits) = (Vec::new(), Vec::new(), Vec::new());
        let mut next_lottery = |this: &mut Self, lottery: &mut Vec<(Edge, f64)>| {
            lottery.clear();
            for (target, chance, begins_turn) in
                branches.by_ref().take(lotteries.next().unwrap_or(0))
            {
                let to = match target {
                    Target::Known(id) => id,
                    Target::New(place, wear) => this.enter(&findings.bytes[place], wear),
                };
                lottery.push((Edge::new(to, begins_turn), chance));
            }
            merge_equal_edges(lottery);
        };
        for (&id, shape) in ids.iter().zip(findings.shapes) {
            match shape {
                Shape::Chance => {
                    next_lottery(self, &mut lottery);
                    self.graph.set_lottery(id, &lottery, &mut bits);
                }
                Shape::Choice(count) => {
                    actions.clear();
                    for _ in 0..count {
                        next_lottery(self, &mut lottery);
                        actions.push(self.edge_to(&lottery, &mut bits));
                    }
                    self.graph.set_choice(id, &actions);
                }
                Shape::TooWide => {
                    self.graph.set_too_wide(id);
                    self.too_wide += 1;
                    continue;
                }
            }
            self.explored += 1;
        }
    }

    /// An action that can go only one way needs no node of its own.
    fn edge_to(&mut self, lottery: &[(Edge, f64)], bits: &mut Vec<u64>) -> Edge {
        if let [(only, _)] = lottery {
            return *only;
        }
        let id = self.graph.add_node();
        self.graph.set_lottery(id, lottery, bits);
        Edge::new(id, false)
    }
}

/// The branches keep their order, so that lotteries that are alike look alike.
fn merge_equal_edges(lottery: &mut Vec<(Edge, f64)>) {
    const FEW: usize = 24;
    let (mut places, mut kept) = (HashMap::default(), 0);
    for index in 0..lottery.len() {
        let (edge, chance) = lottery[index];
        let place = match lottery.len() {
            ..=FEW => lottery[..kept]
                .iter()
                .take_while(|(known, _)| *known != edge)
                .count(),
            _ => *places.entry(edge).or_insert(kept),
        };
        if place < kept {
            lottery[place].1 += chance;
        } else {
            (lottery[kept], kept) = ((edge, chance), kept + 1);
        }
    }
    lottery.truncate(kept);
}
