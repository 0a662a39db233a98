//! The solver's work, in rounds: explore some more, then tighten the bounds.

use super::graph::Edge;
use super::search::Search;
use super::store::StateStore;
use super::subgraph::Subgraph;
use super::{SolveError, Solver, Stop};
use crate::quest::Side;

/// The edges that a round may sweep for each branch that it played, which takes a little less time.
const SWEEPS_PER_BRANCH: u64 = 40;
/// The edges that a round may sweep at the least.
const LEAST_ALLOWANCE: u64 = 1_000_000;
/// For every node in a subgraph: its row, and a guess or an induction's values.
const SWEEPING_BYTES_PER_NODE: usize = Subgraph::BYTES_PER_ROW + 36;
/// A graph with up to so many edges is solved outright as soon as it is whole. A larger one is
/// first given a round of sweeps, which may well be enough.
const SMALL_GRAPH: u64 = 1_000_000;
/// Up to so many states are explored even when the gap is closed, if a whole graph would say more.
const FEW_STATES: u64 = 20_000;

impl Search {
    /// The first half of a round. Good play raises the lower bound. Breadth finds better play, and
    /// lowers the upper bound.
    pub async fn explore_more(&mut self, solver: &Solver) -> Result<(), SolveError> {
        if !self.weighs_every_action && !self.may_explore(solver) {
            self.focus.clear();
            return Ok(());
        }
        let states =
            (self.store.explored / 2).clamp(*self.round_states.start(), *self.round_states.end());
        let (goal, played) = (self.store.explored + states, self.store.played);
        let has_left_start = self.store.has_explored_distance_zero() || self.weighs_every_action;
        let eighths = if has_left_start { 7 } else { 1 };
        self.focus = self.follow_good_play(solver, states / 8 * eighths).await?;
        // States that have very many branches end a round early.
        let branches = self.round_branches.min(50 * states);
        let is_in_budget =
            |store: &StateStore| store.explored < goal && store.played - played < branches;
        while is_in_budget(&self.store) && self.may_explore(solver) {
            let room = (goal - self.store.explored) as usize;
            let batch = self
                .store
                .next_in_breadth(room.min(self.store.batch_size()));
            self.explore(solver, &batch).await?;
        }
        Ok(())
    }

    /// The second half of a round.
    pub async fn improve_bounds(&mut self, solver: &Solver) -> Option<Stop> {
        let played = self.store.played - self.merged_at;
        self.merge_alike(solver, played > 0).await;
        let limit = self.limit_reached(solver);
        if played > 0 {
            self.attempts = 0;
        }
        let wanted = if played > 0 {
            SWEEPS_PER_BRANCH * played
        } else {
            self.allowance.saturating_mul(2)
        };
        self.allowance = wanted.clamp(LEAST_ALLOWANCE, u64::MAX / 8);
        let has_settled = match self.goal().deadline {
            _ if solver.progress.is_stopped() => false,
            Some(_) if limit.is_none() && self.store.explored < 2 * self.induced_at => false,
            Some(turns) => {
                self.induced_at = self.store.explored;
                self.induce(solver, turns).await
            }
            None if !self.store.has_open_states()
                && (played == 0 || self.store.graph.sweep_size() <= SMALL_GRAPH) =>
            {
                self.solve_outright(solver).await
            }
            None => {
                self.sweep_focus(solver, self.allowance).await;
                self.tighten(solver, self.allowance).await
            }
        };
        let secured = self.secured();
        let is_close = self.solution(None).gap() <= solver.gap && !self.weighs_every_action;
        match limit {
            _ if is_close && secured[Side::Player].is_infinite() => Some(Stop::Unbounded),
            _ if is_close && !(self.may_explore(solver) && self.wants_whole_graph()) => {
                Some(Stop::Gap)
            }
            _ if solver.progress.is_stopped() => Some(Stop::Interrupted),
            limit => limit.filter(|_| has_settled),
        }
    }

    /// Only that can show that a quest cannot be won at all, or give an action for every state.
    fn wants_whole_graph(&self) -> bool {
        let leader = self.goal().leader();
        let has_nothing = self.secured()[leader] <= self.goal().floors[leader];
        self.store.explored < FEW_STATES && (self.guides_play || self.shows_play || has_nothing)
    }

    async fn merge_alike(&mut self, solver: &Solver, has_grown: bool) {
        let graph = &mut self.store.graph;
        if has_grown {
            let merged = |id, representative| self.bounds.merge(id, representative);
            graph.merge_alike(merged, &solver.progress).await;
        }
        self.root = graph.representative(self.root);
        if solver.progress.is_stopped() {
            return;
        }
        self.merged_at = self.store.played;
        let (nodes, edges) = (graph.sweep_order().count(), graph.sweep_size() as usize);
        self.subgraph_bytes = SWEEPING_BYTES_PER_NODE * nodes + size_of::<Edge>() * edges;
        self.focus
            .iter_mut()
            .for_each(|id| *id = graph.representative(*id));
        self.focus.sort_unstable_by(|a, b| b.cmp(a));
        self.focus.dedup();
    }
}
