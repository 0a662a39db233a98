//! Decides how a round's sweeps of the whole graph are spent.
//!
//! The *leader's* bound rises toward the truth by sweeps alone. In a chance of a win it is the lower
//! one. The *follower's* may stick, and is then guessed from the leader's.

use std::thread;

use super::Solver;
use super::bounds::Bounds;
use super::search::Search;
use super::sides::other;
use super::step::Step;
use super::subgraph::Subgraph;
use super::sweeps::Sweeper;
use crate::quest::Side;

/// The most that a turn takes from a value, so that of equal ways the quickest is followed.
const MOST_TOLL: f64 = 1e-7;
/// The sweeps between two looks at how the bounds are coming on.
const SWEEPS_BETWEEN_LOOKS: u64 = 8;
/// A subgraph with this many edges is worth a thread for each bound.
const LARGE: u64 = 50_000;
/// With fewer sweeps than this, a guess is seldom proved.
const SWEEPS_TO_GUESS: u64 = 24;
/// A guess leaves room for the leader's bounds to rise for this many more sweeps.
const SWEEPS_TO_COME: f64 = 100.0;
/// With a gap that is still infinite, the bounds are given up on after so many sweeps in one round.
const ENDLESS_SWEEPS: u64 = 100;

impl Search {
    /// What is lost to it must stay small beside the gap.
    fn toll(&self) -> f64 {
        (self.secured().gap() / 1e4).clamp(Step::LEAST_TOLL, MOST_TOLL)
    }

    /// Sweeps the leader's bounds at the nodes that good play reaches, over up to so many edges.
    pub async fn sweep_focus(&mut self, solver: &Solver, allowance: u64) {
        let focus = self.focus.iter().copied();
        let Some(subgraph) = Subgraph::new(&self.store.graph, focus, &solver.progress).await else {
            return;
        };
        let (leader, floors) = (self.goal().leader(), self.goal().floors);
        let mut bounds = subgraph.gather(&self.bounds, floors);
        let sweeper = whole(&subgraph, leader, self.toll());
        let slight = scale(self.bounds.gap(self.root as usize)) / 1000.0;
        for _ in 0..allowance / subgraph.size() {
            if !sweeper.may_sweep().await || sweeper.raise(&mut bounds.secured[leader]) < slight {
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
            leader: self.goal().leader(),
            toll: self.toll(),
            bounds: subgraph.gather(&self.bounds, self.goal().floors),
            root: subgraph.place(self.root),
            is_partial: self.store.unexplored() > 0,
            sweeps: (allowance / subgraph.size()).max(2),
            wants_every_action: self.weighs_every_action,
            rise: f64::INFINITY,
            is_following: true,
            subgraph: &subgraph,
        };
        work.iterate().await;
        work.guess().await;
        subgraph.scatter(&work.bounds, &mut self.bounds);
        // A bound that rises for ever, as that on a game's turns may, must not keep the work going.
        let is_endless = work.gap().is_infinite() && work.sweeps > ENDLESS_SWEEPS;
        self.store.has_open_states() && (is_endless || !work.is_rising() && !work.is_following)
    }
}

fn whole<'s>(subgraph: &'s Subgraph<'s>, side: Side, toll: f64) -> Sweeper<'s> {
    Sweeper {
        subgraph,
        places: subgraph.swept(),
        step: Step::new(side, toll),
        held: &[],
    }
}

/// What a change is large or small beside.
fn scale(gap: f64) -> f64 {
    if gap.is_finite() { gap } else { 1.0 }
}

/// One round's sweeps of the whole graph.
struct Tightening<'a> {
    solver: &'a Solver,
    subgraph: &'a Subgraph<'a>,
    leader: Side,
    toll: f64,
    /// By place in the subgraph.
    bounds: Bounds,
    root: usize,
    is_partial: bool,
    wants_every_action: bool,
    sweeps: u64,
    /// The most that the last sweep raised any of the leader's bounds.
    rise: f64,
    /// Whether the follower's bound at the root rose much between the last two looks.
    is_following: bool,
}

impl Tightening<'_> {
    fn gap(&self) -> f64 {
        self.bounds.gap(self.root)
    }

    fn is_rising(&self) -> bool {
        let lost_in_the_gap = if self.is_partial {
            scale(self.gap()) / 1e4
        } else {
            0.0
        };
        self.rise >= lost_in_the_gap.max(self.solver.gap / 1000.0)
    }

    /// Sweeps each bound for as long as that helps.
    async fn iterate(&mut self) {
        let (solver, between_looks) = (self.solver, self.sweeps.min(SWEEPS_BETWEEN_LOOKS));
        let (looks, follower) = (self.sweeps / between_looks, other(self.leader));
        for _ in solver.progress.until_stopped(0..looks) {
            let (gap, before) = (self.gap(), self.bounds.secured[follower][self.root]);
            let helps = [self.is_rising(), self.is_following];
            let (mut left, mut followers_rise) = (between_looks, 0.0);
            while left > 0 {
                solver.progress.pause().await;
                let sweeps =
                    (solver.progress.steps_left() / 2 / self.subgraph.size()).clamp(1, left);
                followers_rise = self.sweep(helps.map(|helps| sweeps * u64::from(helps)));
                left -= sweeps;
            }
            // The rise is infinite for as long as more nodes are getting their first bound.
            self.is_following = followers_rise == f64::INFINITY
                || self.bounds.secured[follower][self.root] - before > scale(gap) / 50.0;
            let is_close = self.gap() <= solver.gap && !self.wants_every_action;
            if is_close || !(self.is_rising() || self.is_following) {
                break;
            }
        }
    }

    /// Sweeps the leader's bounds so many times, and the follower's so many. Neither reads the
    /// other. Returns the follower's last rise.
    fn sweep(&mut self, [of_leader, of_follower]: [u64; 2]) -> f64 {
        let (progress, subgraph) = (&self.solver.progress, self.subgraph);
        let has_two_threads = self.solver.threads.get() > 1 && subgraph.size() > LARGE;
        let mut sides = self.bounds.secured.0.each_mut();
        sides.rotate_left(self.leader as usize);
        let raise = |side, secured: &mut [f64], times, last_rise| {
            let sweeper = whole(subgraph, side, self.toll);
            (progress.until_stopped(0..times)).fold(last_rise, |_, _| sweeper.raise(secured))
        };
        let ([leading, following], mut followers_rise) = (sides, 0.0);
        let lead = || raise(self.leader, leading, of_leader, self.rise);
        let follow = || followers_rise = raise(other(self.leader), following, of_follower, 0.0);
        self.rise = both(has_two_threads, lead, follow);
        progress.spend((of_leader + of_follower) * subgraph.size());
        followers_rise
    }

    /// Tries ever closer guesses at the follower's bounds, if those have stuck.
    async fn guess(&mut self) {
        let (solver, follower) = (self.solver, other(self.leader));
        let sweeper = whole(self.subgraph, follower, Step::LEAST_TOLL);
        let (places, root) = (&sweeper.places, Some(self.root));
        while self.sweeps >= SWEEPS_TO_GUESS && !self.is_following && self.gap() > solver.gap {
            let before = self.gap();
            // What is unexplored may well be worth much of the gap.
            let doubt = if self.is_partial { before / 16.0 } else { 0.0 };
            let margin = (0.9 * solver.gap)
                .max(SWEEPS_TO_COME * self.rise)
                .max(doubt);
            if margin >= before || !places.contains(&self.root) {
                break;
            }
            let tries = self.sweeps * if self.is_partial { 1 } else { 4 };
            let leading = &self.bounds.secured[self.leader][places.clone()];
            let near = Vec::from_iter(leading.iter().map(|value| -value));
            let secured = &mut self.bounds.secured[follower];
            let is_proved = sweeper
                .try_margin(secured, &near, margin, tries, root)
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
