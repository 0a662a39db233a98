//! Explores states, a batch at a time, and enters what it finds in the graph.
//!
//! Threads play the steps and look up where they lead. New states are then added in the order of
//! the batch, so the graph never depends on the threads.
//!
//! A state's *distance* from the start is how many of its stats and counters have left their
//! starting values, plus its creatures that are not unique. The nearest are explored first.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::expansion::{Expansion, Shape, Target};
use super::goal::Goal;
use super::graph::{Edge, Graph, Id};
use super::recorded::Recorded;
use super::{SolveError, Solver};
use crate::odds::job_pool::JobPool;

/// About how many branches a batch plays, and a thread takes on at once.
const BATCH_BRANCHES: u64 = 100_000;
const JOB_BRANCHES: u64 = 2_000;
/// A batch is cut short at this size, which it reaches only if its states are large, or have far
/// more branches than the last.
const BATCH_BYTES: u64 = 256 << 20;
/// About the steps that playing a branch takes.
const STEPS_PER_BRANCH: u64 = 200;
/// States at this distance or more share one queue.
const MOST_DISTANCE: usize = 15;

/// The graph, and the states in it that are still to be explored.
pub(super) struct StateStore {
    pub graph: Graph,
    pub goal: Goal,
    /// By distance, each in the order in which they were found. Some have been explored since.
    queues: [VecDeque<Id>; MOST_DISTANCE + 1],
    /// No state before this one is open.
    oldest: Id,
    found: u64,
    pub explored: u64,
    pub too_wide: u64,
    /// Whether the branches of some state did not fit in memory.
    pub is_out_of_room: bool,
    /// How many branches have been played.
    pub played: u64,
    /// The branches of a state in the last batch, on average.
    breadth: u64,
}

impl StateStore {
    pub fn new(goal: Goal) -> Self {
        Self {
            graph: Graph::new(),
            goal,
            queues: Default::default(),
            oldest: 0,
            found: 0,
            explored: 0,
            too_wide: 0,
            is_out_of_room: false,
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
    pub fn enter(&mut self, state: &[u8], distance: u32) -> Id {
        self.graph.find(state).unwrap_or_else(|| {
            let id = self.graph.add_state(state);
            self.queues[MOST_DISTANCE.min(distance as usize)].push_back(id);
            self.found += 1;
            id
        })
    }

    /// Whether every state at distance 0 that has been found has been explored.
    pub fn has_explored_distance_zero(&self) -> bool {
        self.queues[0].is_empty()
    }

    /// Up to `most` open states: the nearest, and a few of the oldest so that none waits for ever.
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

    /// Explores these open states. Some stay open if the work is stopped, or they take much memory.
    pub async fn explore(&mut self, solver: &Solver, batch: &[Id]) -> Result<(), SolveError> {
        self.graph.make_room(&solver.progress);
        let parts = Vec::from_iter(batch.chunks(JOB_BRANCHES.div_ceil(self.breadth) as usize));
        let most_bytes = BATCH_BYTES.min(solver.memory_limit / 4).max(1) as usize;
        let (played, explored, too_wide) = (self.played, self.explored, self.too_wide);
        let mut bytes = 0;
        for (job, mut expansion) in self.play(solver, &parts, most_bytes).await {
            // How many more jobs were begun depends on the threads, so they count for nothing.
            if bytes >= most_bytes || self.is_out_of_room {
                break;
            }
            if let Some(fault) = expansion.fault.take() {
                return Err(SolveError::new(fault));
            }
            bytes += expansion.size();
            self.record(parts[job], expansion);
        }
        // Those that stay open may have left their queues.
        let still_open = batch.iter().filter(|&&id| self.graph.is_open(id));
        self.oldest = still_open.copied().fold(self.oldest, Id::min);
        // The next states may have far more branches than these, so a batch grows only by degrees.
        let states = self.explored - explored + self.too_wide - too_wide;
        let breadth = (self.played - played).div_ceil(states.max(1));
        self.breadth = breadth.max(self.breadth / 2).max(1);
        solver.progress.add(self.explored - explored);
        Ok(())
    }

    /// The expansions of `parts`, each with its place, in order. They end soon after `most_bytes`.
    async fn play(
        &self,
        solver: &Solver,
        parts: &[&[Id]],
        most_bytes: usize,
    ) -> Vec<(usize, Expansion)> {
        let jobs = JobPool::new(0..parts.len() as u64, &solver.progress);
        let (bytes, mut all) = (AtomicUsize::new(0), Vec::new());
        let has_room = || bytes.load(Relaxed) < most_bytes;
        let one_thread = || {
            let (mut explorer, known) = (
                self.goal.explorer(&solver.progress),
                (&self.graph, &self.goal),
            );
            let mut share = Vec::new();
            let mut work = |job: u64| {
                let ids = parts[job as usize];
                let expansion = Expansion::of(ids, most_bytes, &mut explorer, known, solver);
                let size = if expansion.ends_the_work() {
                    most_bytes
                } else {
                    expansion.size()
                };
                bytes.fetch_add(size, Relaxed);
                solver.progress.spend(STEPS_PER_BRANCH * expansion.played);
                share.push((job as usize, expansion));
                Ok::<_, Infallible>(())
            };
            while has_room() && jobs.take(1, &mut work)? {}
            Ok(share)
        };
        while has_room() && jobs.has_jobs() {
            solver.progress.pause().await;
            let Ok(shares) = jobs.share(solver.threads, one_thread);
            all.extend(shares.into_iter().flatten());
        }
        all.sort_unstable_by_key(|&(job, _)| job);
        all
    }

    fn record(&mut self, ids: &[Id], expansion: Expansion) {
        self.played += expansion.played;
        let mut distributions = expansion.distributions.into_iter();
        let mut branches = expansion.branches.into_iter();
        let (mut step, mut actions) = (Recorded::default(), Vec::new());
        let mut read_next = |this: &mut Self, step: &mut Recorded| {
            let distribution = distributions.next().unwrap_or_default();
            let own = branches.by_ref().take(distribution.branches);
            let edges = own.map(|(target, chance, begins_turn)| {
                let to = match target {
                    Target::Known(id) => id,
                    Target::New(place, distance) => this.enter(&expansion.bytes[place], distance),
                };
                (Edge::new(to, begins_turn), chance)
            });
            step.read(&distribution, edges);
        };
        for (&id, shape) in ids.iter().zip(expansion.shapes) {
            match shape {
                Shape::Chance => {
                    read_next(self, &mut step);
                    step.set_state(&mut self.graph, id);
                }
                Shape::Choice(side, count) => {
                    actions.clear();
                    for _ in 0..count {
                        read_next(self, &mut step);
                        actions.push(step.add_action(&mut self.graph));
                    }
                    self.graph.set_choice(id, side, &actions);
                }
                Shape::TooWide => {
                    self.graph.set_too_wide(id);
                    self.too_wide += 1;
                    continue;
                }
                Shape::TooLarge => {
                    self.is_out_of_room = true;
                    continue;
                }
            }
            self.explored += 1;
        }
    }
}
