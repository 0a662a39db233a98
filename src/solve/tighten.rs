//! Decides how a round's sweeps are spent.

use std::thread;

use super::Solver;
use super::bounds::Bounds;
use super::deadline::Induction;
use super::search::Search;
use super::subgraph::Subgraph;

/// What a choice loses of its value while it guides play: see [`Subgraph::sweep_lower`].
const COST_OF_A_CHOICE: f64 = 1e-7;
/// The sweeps between two looks at how the bounds are coming on.
const SWEEPS_BETWEEN_LOOKS: u64 = 8;
/// A subgraph with this many edges is worth a thread for each bound.
const LARGE: u64 = 50_000;
/// With fewer sweeps than this, a guess is seldom proved.
const SWEEPS_TO_GUESS: u64 = 24;
/// A guess leaves room for the lower bounds to rise for this many more sweeps.
const SWEEPS_TO_COME: f64 = 100.0;
/// With every state explored, the bounds are given up on after this many sweeps in one round.
const HOPELESS_SWEEPS: u64 = 1 << 16;

impl Search {
    /// While it only guides the search, what is lost must stay small beside the gap.
    fn discount(&self, solver: &Solver) -> f64 {
        match self.guides_play {
            true => 1.0 - COST_OF_A_CHOICE,
            false if self.store.has_open_states() => {
                1.0 - COST_OF_A_CHOICE.min(self.solution(solver, None).gap() / 1e4)
            }
            false => 1.0,
        }
    }

    /// Sweeps the lower bounds of the nodes that good play reaches, over up to so many edges.
    pub async fn sweep_focus(&mut self, solver: &Solver, allowance: u64) {
        let focus = self.focus.iter().copied();
        let Some(subgraph) = Subgraph::new(&self.store.graph, focus, &solver.progress).await else {
            return;
        };
        let (mut bounds, discount) = (subgraph.gather(&self.bounds), self.discount(solver));
        let slight = self.bounds.gap(self.root as usize) / 1000.0;
        let sweeps = allowance / subgraph.size();
        for _ in solver.progress.until_stopped(0..sweeps) {
            subgraph.reserve_a_sweep().await;
            if subgraph.sweep_lower(&mut bounds.lower, discount) < slight {
                break;
            }
        }
        subgraph.scatter(&bounds, &mut self.bounds);
    }

    /// Sweeps both bounds of every node, over about so many edges. True if more would do no good.
    pub async fn tighten(&mut self, solver: &Solver, allowance: u64) -> bool {
        let graph = &self.store.graph;
        let Some(subgraph) = Subgraph::new(graph, graph.sweep_order(), &solver.progress).await
        else {
            return false;
        };
        let mut work = Tightening {
            solver,
            bounds: subgraph.gather(&self.bounds),
            root: subgraph.place(self.root),
            is_partial: self.store.unexplored() > 0,
            sweeps: (allowance / subgraph.size()).max(2),
            wants_every_action: self.weighs_every_action,
            rise: 1.0,
            is_falling: true,
            subgraph: &subgraph,
        };
        work.iterate(self.discount(solver)).await;
        work.guess().await;
        subgraph.scatter(&work.bounds, &mut self.bounds);
        match work.is_partial || self.guides_play {
            true => !work.is_rising() && !work.is_falling,
            false => work.rise == 0.0 && work.sweeps > HOPELESS_SWEEPS,
        }
    }

    /// Works out the bounds for a deadline afresh. True unless it was stopped.
    pub async fn induce(&mut self, solver: &Solver, turns: u32) -> bool {
        let (graph, progress) = (&self.store.graph, &solver.progress);
        let subgraph = Subgraph::new(graph, graph.sweep_order(), progress).await;
        let Some(mut induction) = subgraph.as_ref().and_then(Induction::new) else {
            return false;
        };
        for _ in progress.until_stopped(0..=turns) {
            if !induction.allow_a_turn().await {
                break;
            }
        }
        let [lower, upper] = induction.bounds(self.root);
        // Fewer turns than are allowed give a lower bound, but no upper one.
        let is_whole = !progress.is_stopped();
        self.within = [
            lower.max(self.within[0]),
            if is_whole { upper } else { self.within[1] },
        ];
        for id in progress.until_stopped(graph.sweep_order()) {
            self.bounds.lower[id as usize] = induction.bounds(id)[0];
        }
        is_whole
    }
}

/// One round's sweeps of the whole graph.
struct Tightening<'a> {
    solver: &'a Solver,
    subgraph: &'a Subgraph<'a>,
    /// By place in the subgraph.
    bounds: Bounds,
    root: usize,
    is_partial: bool,
    wants_every_action: bool,
    sweeps: u64,
    /// The most that the last sweep raised any lower bound.
    rise: f64,
    /// Whether the root's upper bound fell much between the last two looks.
    is_falling: bool,
}

impl Tightening<'_> {
    fn gap(&self) -> f64 {
        self.bounds.gap(self.root)
    }

    fn is_rising(&self) -> bool {
        let lost_in_the_gap = if self.is_partial {
            self.gap() / 1e4
        } else {
            0.0
        };
        self.rise >= lost_in_the_gap.max(self.solver.gap / 1000.0)
    }

    /// Sweeps each bound for as long as that helps.
    async fn iterate(&mut self, discount: f64) {
        let (solver, between_looks) = (self.solver, self.sweeps.min(SWEEPS_BETWEEN_LOOKS));
        let looks = self.sweeps / between_looks;
        for _ in solver.progress.until_stopped(0..looks) {
            let (gap, upper_before) = (self.gap(), self.bounds.upper[self.root]);
            let helps = [self.is_rising(), self.is_falling];
            let mut left = between_looks;
            while left > 0 {
                solver.progress.pause().await;
                let sweeps =
                    (solver.progress.steps_left() / 2 / self.subgraph.size()).clamp(1, left);
                self.sweep(helps.map(|helps| sweeps * u64::from(helps)), discount);
                left -= sweeps;
            }
            self.is_falling = upper_before - self.bounds.upper[self.root] > gap / 50.0;
            let is_close = self.gap() <= solver.gap && !self.wants_every_action;
            if is_close || !(self.is_rising() || self.is_falling) {
                break;
            }
        }
    }

    /// Sweeps the lower bounds so many times, and the upper bounds so many. Neither reads the other.
    fn sweep(&mut self, [of_lower, of_upper]: [u64; 2], discount: f64) {
        let (progress, subgraph) = (&self.solver.progress, self.subgraph);
        let has_two_threads = self.solver.threads.get() > 1 && subgraph.size() > LARGE;
        let Bounds { lower, upper } = &mut self.bounds;
        let times = |count: u64| progress.until_stopped(0..count);
        let below =
            || times(of_lower).fold(self.rise, |_, _| subgraph.sweep_lower(lower, discount));
        let above = || times(of_upper).for_each(|_| subgraph.sweep_upper(upper));
        self.rise = both(has_two_threads, below, above);
        progress.spend((of_lower + of_upper) * subgraph.size());
    }

    /// Tries ever closer guesses at the upper bounds, if those have stopped falling by themselves.
    async fn guess(&mut self) {
        let solver = self.solver;
        while self.sweeps >= SWEEPS_TO_GUESS && !self.is_falling && self.gap() > solver.gap {
            let before = self.gap();
            // What is unexplored may well be worth much of the gap.
            let doubt = if self.is_partial { before / 16.0 } else { 0.0 };
            let margin = (0.9 * solver.gap)
                .max(SWEEPS_TO_COME * self.rise)
                .max(doubt);
            let tries = self.sweeps * if self.is_partial { 1 } else { 4 };
            let is_proved = margin < before
                && self
                    .subgraph
                    .try_margin(&mut self.bounds, self.root, margin, tries)
                    .await;
            if !is_proved || self.gap() > before / 2.0 {
                break;
            }
        }
    }
}

/// Does two things, side by side if `at_once`, and returns what the first gives.
fn both<T>(at_once: bool, first: impl FnOnce() -> T, second: impl FnOnce() + Send) -> T {
    let mut second = Some(second);
    let mut finish = || second.take().into_iter().for_each(|second| second());
    let result = thread::scope(|scope| {
        if at_once {
            // If no thread can be started, the work is still there afterward.
            thread::Builder::new().spawn_scoped(scope, &mut finish).ok();
        }
        first()
    });
    finish();
    result
}
