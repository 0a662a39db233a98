//! The solver's work, in rounds: explore some more, then tighten the bounds.

use super::atlas::Atlas;
use super::bounds::Bounds;
use super::graph::{Edge, Id};
use super::sheet::Sheet;
use super::{Solution, SolveError, Solver, Stop};
use crate::game::{Game, Packer};

/// A round explores half as many states again as there are, within these limits.
const ROUND_STATES: std::ops::RangeInclusive<u64> = 1_000..=1_000_000;
/// The edges that a round may sweep for each branch that it played, which takes a little less time.
const SWEEPS_PER_BRANCH: u64 = 40;
/// The edges that a round may sweep at the least.
const LEAST_ALLOWANCE: u64 = 1_000_000;
/// For every node: its bounds, and its pool in a flow or its place on a sheet.
const WORKING_BYTES_PER_NODE: usize = 24;
/// For every node on a sheet: its row, and a guess or an induction's values.
const SWEEPING_BYTES_PER_NODE: usize = Sheet::BYTES_PER_ROW + 36;

/// All that is known of one scenario.
pub(super) struct Search {
    pub atlas: Atlas,
    pub bounds: Bounds,
    pub root: Id,
    /// Whether the bounds of every action at the root are wanted, and not only of the best.
    pub weighs_every_action: bool,
    /// Whether the favourite actions are to be played.
    pub guides_play: bool,
    /// The fewest and the most states that a round explores.
    pub round_states: std::ops::RangeInclusive<u64>,
    /// The nodes that good play reached in the last round, the latest first.
    pub focus: Vec<Id>,
    /// The root's bounds with a deadline.
    pub within: [f64; 2],
    /// How many states had been explored when those were worked out.
    induced_at: u64,
    /// How many branches had been played when alike nodes were last merged.
    merged_at: u64,
    /// The edges that the last round was allowed to sweep.
    allowance: u64,
    /// The memory that a sheet of the whole graph took after the last round.
    sheet_bytes: usize,
}

impl Search {
    /// With the start of a game as its root.
    pub fn new(solver: &Solver) -> Self {
        let mut search = Self {
            atlas: Atlas::new(Packer::new(&solver.scenario)),
            bounds: Bounds::new(),
            root: 0,
            weighs_every_action: false,
            guides_play: false,
            round_states: ROUND_STATES,
            focus: Vec::new(),
            within: [0.0, 1.0],
            induced_at: 0,
            merged_at: 0,
            allowance: 0,
            sheet_bytes: 0,
        };
        search.start_from(&Game::new(&solver.scenario, 0, 0));
        search
    }

    pub fn start_from(&mut self, game: &Game) {
        self.root = self.atlas.enter(&game.packed(&self.atlas.packer), 0);
        self.bounds.cover(&self.atlas.graph);
    }

    /// The bounds now, as they stand if the work ends for this reason.
    pub fn solution(&self, solver: &Solver, stop: Option<Stop>) -> Solution {
        let root = self.root as usize;
        let unlimited = [self.bounds.lower[root], self.bounds.upper[root]];
        let [lower, upper] = solver.within.map_or(unlimited, |_| self.within);
        Solution {
            lower,
            upper,
            states: self.atlas.explored,
            unexplored: self.atlas.unexplored(),
            too_wide: self.atlas.too_wide,
            stop,
        }
    }

    /// Does one round, and tells why there should be no other, if so.
    pub fn round(&mut self, solver: &Solver) -> Result<Option<Stop>, SolveError> {
        self.explore_more(solver)?;
        Ok(self.improve_bounds(solver))
    }

    /// The second half of a round.
    pub fn improve_bounds(&mut self, solver: &Solver) -> Option<Stop> {
        let played = self.atlas.played - self.merged_at;
        self.merge_alike(solver, played > 0);
        let limit = self.limit_reached(solver);
        let wanted = if played > 0 {
            SWEEPS_PER_BRANCH * played
        } else {
            self.allowance.saturating_mul(2)
        };
        self.allowance = wanted.clamp(LEAST_ALLOWANCE, u64::MAX / 8);
        let has_settled = match solver.within {
            _ if solver.progress.is_stopped() => false,
            Some(_) if limit.is_none() && self.atlas.explored < 2 * self.induced_at => false,
            Some(turns) => {
                self.induced_at = self.atlas.explored;
                self.induce(solver, turns)
            }
            None => {
                self.sweep_focus(solver, self.allowance);
                self.tighten(solver, self.allowance)
            }
        };
        let is_close = self.solution(solver, None).gap() <= solver.gap;
        match limit {
            _ if is_close && !self.weighs_every_action => Some(Stop::Gap),
            _ if solver.progress.is_stopped() => Some(Stop::Interrupted),
            limit => limit.filter(|_| has_settled),
        }
    }

    /// Why nothing more can be explored, if so.
    pub fn limit_reached(&self, solver: &Solver) -> Option<Stop> {
        let working = WORKING_BYTES_PER_NODE * self.atlas.graph.len() + self.sheet_bytes;
        if !self.atlas.has_open_states() {
            Some(if self.atlas.too_wide > 0 {
                Stop::TooWide
            } else {
                Stop::Rounding
            })
        } else if self.atlas.explored + self.atlas.too_wide >= solver.most_states {
            Some(Stop::States)
        } else if (self.atlas.bytes() + working) as u64 >= solver.memory_limit
            || self.atlas.graph.is_full()
            || self.atlas.is_out_of_room
        {
            Some(Stop::Memory)
        } else {
            None
        }
    }

    pub fn may_explore(&self, solver: &Solver) -> bool {
        !solver.progress.is_stopped() && self.limit_reached(solver).is_none()
    }

    pub fn explore(&mut self, solver: &Solver, batch: &[Id]) -> Result<(), SolveError> {
        self.atlas.explore(solver, batch)?;
        self.bounds.cover(&self.atlas.graph);
        Ok(())
    }

    /// The first half of a round. Good play raises the lower bound. Breadth finds better play, and
    /// lowers the upper bound.
    pub fn explore_more(&mut self, solver: &Solver) -> Result<(), SolveError> {
        if !self.weighs_every_action && !self.may_explore(solver) {
            self.focus.clear();
            return Ok(());
        }
        let states =
            (self.atlas.explored / 2).clamp(*self.round_states.start(), *self.round_states.end());
        let (goal, played) = (self.atlas.explored + states, self.atlas.played);
        let is_worn = self.atlas.is_past_the_pristine() || self.weighs_every_action;
        self.focus =
            self.follow_good_play(solver, if is_worn { states / 8 * 7 } else { states / 8 })?;
        // States that have very many branches end a round early.
        let is_in_budget =
            |atlas: &Atlas| atlas.explored < goal && atlas.played - played < 50 * states;
        while is_in_budget(&self.atlas) && self.may_explore(solver) {
            let room = (goal - self.atlas.explored) as usize;
            let batch = self
                .atlas
                .next_in_breadth(room.min(self.atlas.batch_size()));
            self.explore(solver, &batch)?;
        }
        Ok(())
    }

    fn merge_alike(&mut self, solver: &Solver, has_grown: bool) {
        let graph = &mut self.atlas.graph;
        if has_grown {
            graph.merge_alike(
                |id, delegate| self.bounds.merge(id, delegate),
                &solver.progress,
            );
        }
        self.root = graph.delegate(self.root);
        if solver.progress.is_stopped() {
            return;
        }
        self.merged_at = self.atlas.played;
        let (nodes, edges) = (graph.sweep_order().count(), graph.sweep_size() as usize);
        self.sheet_bytes = SWEEPING_BYTES_PER_NODE * nodes + size_of::<Edge>() * edges;
        self.focus
            .iter_mut()
            .for_each(|id| *id = graph.delegate(*id));
        self.focus.sort_unstable_by(|a, b| b.cmp(a));
        self.focus.dedup();
    }
}
