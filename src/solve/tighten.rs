//! Decides how a round's sweeps are spent.

use super::Solver;
use super::deadline::Induction;
use super::search::Search;
use super::sheet::Sheet;

/// What a choice loses of its value while it guides play: see [`Sheet::raise`].
const IMPATIENCE: f64 = 1e-7;
/// With fewer sweeps than this, a guess is seldom proved.
const SWEEPS_TO_GUESS: u64 = 8;
/// A guess leaves room for the lower bounds to rise for this many more sweeps.
const SWEEPS_TO_COME: f64 = 100.0;
/// With every state explored, the bounds are given up on after this many sweeps in one round.
const HOPELESS_SWEEPS: u64 = 1 << 16;

impl Search {
    /// While it only guides the search, what is lost must stay small beside the gap.
    fn patience(&self, solver: &Solver) -> f64 {
        match self.guides_play {
            true => 1.0 - IMPATIENCE,
            false if self.atlas.has_open_states() => {
                1.0 - IMPATIENCE.min(self.solution(solver, None).gap() / 1e4)
            }
            false => 1.0,
        }
    }

    /// Sweeps the lower bounds of the nodes that good play reaches, over up to so many edges.
    pub fn sweep_focus(&mut self, solver: &Solver, allowance: u64) {
        let mut sheet = Sheet::new(&self.atlas.graph, &self.bounds, self.focus.iter().copied());
        let slight = self.solution(solver, None).gap() / 1000.0;
        for _ in solver.unless_stopped(allowance / sheet.size()) {
            if sheet.raise(self.patience(solver)) < slight {
                break;
            }
        }
        sheet.store(&mut self.bounds);
    }

    /// Sweeps both bounds of every node, over about so many edges. True if more would do no good.
    pub fn tighten(&mut self, solver: &Solver, allowance: u64) -> bool {
        let graph = &self.atlas.graph;
        let mut sheet = Sheet::new(graph, &self.bounds, graph.sweep_order());
        let (root, sweeps) = (sheet.place(self.root), (allowance / sheet.size()).max(2));
        let gap = |sheet: &Sheet<'_>| sheet.upper[root] - sheet.lower[root];
        let is_partial = self.atlas.unexplored() > 0;
        let slight = |sheet: &Sheet<'_>| {
            if is_partial { gap(sheet) / 1e4 } else { 0.0 }.max(solver.gap / 1000.0)
        };
        let mut rise = 1.0;
        for _ in solver.unless_stopped(sweeps) {
            rise = sheet.raise(self.patience(solver));
            if rise < slight(&sheet) {
                break;
            }
        }
        let mut is_falling = false;
        for sweep in solver.unless_stopped(sweeps) {
            let (before, fall) = (gap(&sheet), sheet.press());
            is_falling = before - gap(&sheet) > before / 100.0;
            if fall == 0.0 || (sweep >= 2 && !is_falling) {
                break;
            }
        }
        while sweeps >= SWEEPS_TO_GUESS && gap(&sheet) > solver.gap {
            let before = gap(&sheet);
            // What is unexplored may well be worth much of the gap.
            let doubt = if is_partial { before / 16.0 } else { 0.0 };
            let margin = (0.9 * solver.gap).max(SWEEPS_TO_COME * rise).max(doubt);
            let mut tries = solver.unless_stopped(if is_partial { sweeps } else { 4 * sweeps });
            let is_proved =
                margin < before && sheet.try_margin(root, margin, || tries.next().is_some());
            if !is_proved || gap(&sheet) > before / 2.0 {
                break;
            }
        }
        sheet.store(&mut self.bounds);
        match is_partial || self.guides_play {
            true => rise < slight(&sheet) && !is_falling,
            false => rise == 0.0 && sweeps > HOPELESS_SWEEPS,
        }
    }

    /// Works out the bounds for a deadline afresh. True unless it was stopped.
    pub fn induce(&mut self, solver: &Solver, turns: u32) -> bool {
        let graph = &self.atlas.graph;
        let sheet = Sheet::new(graph, &self.bounds, graph.sweep_order());
        let mut induction = Induction::new(&sheet);
        let has_settled = solver
            .unless_stopped(u64::from(turns) + 1)
            .any(|_| !induction.allow_a_turn());
        let [lower, upper] = induction.bounds(self.root);
        // Fewer turns than are allowed give a lower bound, but no upper one.
        let is_whole = has_settled || !solver.progress.is_stopped();
        self.within = [
            lower.max(self.within[0]),
            if is_whole { upper } else { self.within[1] },
        ];
        for id in graph.sweep_order() {
            self.bounds.lower[id as usize] = induction.bounds(id)[0];
        }
        is_whole
    }
}
