//! Bounds a component in which iteration crawls or sticks, by strategy iteration.
//!
//! With an action fixed at every choice, the component is a Markov chain, which elimination solves.
//! Each side then changes the actions that it can better, until neither can.

use super::Component;
use super::elimination::{HUGE, Row, STEPS_PER_ENTRY, Totals, eliminate};
use super::wide::Wide;
use crate::quest::Side;
use crate::solve::graph::{Edge, Fork};
use crate::solve::sides::other;
use crate::solve::step::{Step, TINY};

/// A larger component is left to iteration.
const MOST_NODES: usize = 200_000;
/// The entries that even the smallest may write.
const LEAST_BUDGET: u64 = 100_000;
/// An action is changed only for one that is better by this part of its value.
const WORTH_A_CHANGE: f64 = 1e-14;
/// More than a total can lose when it is made a float.
const UNDERFLOW: f64 = 1e-230;

/// The action at each place. With none at a choice, its side takes the 0 that it is known to secure.
pub(super) type Strategies = Vec<Option<usize>>;

/// What a node is worth to one side under some strategies.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub near: f64,
    pub low: f64,
    pub high: f64,
    pub steps: f64,
}

impl Worth {
    fn exactly(value: f64) -> Self {
        Self {
            near: value.clamp(-HUGE, HUGE),
            low: value,
            high: value,
            steps: 0.0,
        }
    }

    /// `error` is the most by which a total can be out, as a part of it.
    fn new(totals: &Totals, error: f64) -> Self {
        let [gains, losses] = [totals.gains, totals.losses].map(|all| all.to_float().min(HUGE));
        let doubt = match gains + losses {
            size if size >= HUGE || !totals.doubt.is_zero() => f64::INFINITY,
            _ if totals.gains.is_zero() && totals.losses.is_zero() => 0.0,
            size => size * (error + 4.0 * f64::EPSILON) * 1.01 + UNDERFLOW,
        };
        Self {
            near: gains - losses,
            low: gains - losses - doubt,
            high: gains - losses + doubt,
            steps: totals.steps.to_float(),
        }
    }
}

impl Component<'_> {
    pub(super) async fn improve_strategies(&mut self, side: Side) {
        if self.places.len() > MOST_NODES {
            return;
        }
        let progress = self.subgraph.progress;
        let mut budget = (self.effort.sweeps * self.size() / 8).max(LEAST_BUDGET);
        let mut strategies = self.first_strategies(side);
        let worths = loop {
            progress.pause().await;
            let Some(worths) = self.evaluate(side, &strategies, &mut budget) else {
                return;
            };
            // A side's own actions are judged only against the best reply to them.
            let mut improves = |chooser| self.improve(side, chooser, &worths, &mut strategies);
            let has_changed = improves(other(side))
                || improves(side)
                || self.effort.tries_ties
                    && self.improve_by_trial(side, &worths, &mut strategies, &mut budget);
            if !has_changed {
                break worths;
            }
        };
        self.prove_worths(side, &worths, &strategies).await;
    }

    /// The places with a choice whose value is still open, each with its side and its actions.
    pub(super) fn open_choices(&self) -> impl Iterator<Item = (usize, Side, &[Edge])> {
        let places = self.subgraph.progress.until_stopped(self.places.clone());
        places.filter_map(|place| match self.subgraph.fork(place) {
            Fork::Choice(by, actions) if self.bounds.gap(place) > 0.0 => Some((place, by, actions)),
            _ => None,
        })
    }

    fn first_strategies(&self, side: Side) -> Strategies {
        let (start, secured) = (self.places.start, &self.bounds.secured[side]);
        let estimate = |edge: Edge| {
            let inside = self.estimates[side].get(edge.to().wrapping_sub(start));
            *inside.unwrap_or(&secured[edge.to()])
        };
        let mut strategies = vec![None; self.places.len()];
        for (place, by, actions) in self.open_choices() {
            strategies[place - start] = Some(Step::strict(side).best_action(by, actions, estimate));
        }
        strategies
    }

    fn evaluate(
        &self,
        side: Side,
        strategies: &Strategies,
        budget: &mut u64,
    ) -> Option<Vec<Worth>> {
        let (progress, mut error) = (self.subgraph.progress, 0.0);
        let places = progress.until_stopped(self.places.clone().zip(strategies));
        let rows = places.map(|(place, &action)| self.row(side, place, action, &mut error));
        let rows = Some(Vec::from_iter(rows)).filter(|_| !progress.is_stopped())?;
        let before = *budget;
        let eliminated = eliminate(rows, budget, progress);
        progress.spend(STEPS_PER_ENTRY * (before - *budget));
        let (totals, added) = eliminated?;
        Some(Vec::from_iter(
            totals.iter().map(|all| Worth::new(all, error + added)),
        ))
    }

    /// Adds to `error` the part by which the rounding of this row can change a total.
    fn row(&self, side: Side, place: usize, action: Option<usize>, error: &mut f64) -> Row {
        let (secured, mut row) = (&self.bounds.secured[side], Row::default());
        let (edges, chances) = match (self.subgraph.fork(place), action) {
            (Fork::Chance(edges, lottery), _) if self.bounds.gap(place) > 0.0 => {
                row.totals = Totals::of_pay(lottery.pay.whole[side]);
                row.totals.turns = Wide::new(lottery.passes_time.into());
                row.totals.doubt = Wide::new(lottery.chances.iter().any(|&p| p < TINY).into());
                *error += 2.0 * lottery.mean_rounding;
                (edges, &lottery.chances[..])
            }
            (Fork::Choice(by, actions), Some(action)) => {
                let edge = actions[action];
                row.totals.turns = Wide::new(edge.begins_turn().into());
                row.totals.own_free_actions = Wide::new((edge.is_free() && by == side).into());
                (&actions[action..=action], &[1.0][..])
            }
            _ => {
                let is_open = self.bounds.gap(place) > 0.0;
                row.totals = Totals::of_leaving(if is_open { 0.0 } else { secured[place] });
                return row;
            }
        };
        row.totals.steps = Wide::new(1.0);
        for (edge, &chance) in edges.iter().zip(chances) {
            let (to, chance) = (edge.to(), Wide::new(chance.max(TINY)));
            if !self.places.contains(&to) {
                row.totals.add(chance, &Totals::of_leaving(secured[to]));
            } else if to != place {
                *row.next.entry((to - self.places.start) as u32).or_default() += chance;
            }
        }
        row
    }

    pub(super) fn worth(&self, side: Side, worths: &[Worth], place: usize) -> Worth {
        let inside = worths.get(place.wrapping_sub(self.places.start)).copied();
        inside.unwrap_or_else(|| Worth::exactly(self.bounds.secured[side][place]))
    }

    /// Lets `chooser` better its actions, by what they are worth to `side`. True if it does.
    fn improve(
        &self,
        side: Side,
        chooser: Side,
        worths: &[Worth],
        strategies: &mut Strategies,
    ) -> bool {
        let (sign, mut has_changed) = (if chooser == side { 1.0 } else { -1.0 }, false);
        let value = |place| sign * self.worth(side, worths, place).near;
        for (place, _, actions) in self.open_choices().filter(|&(_, by, _)| by == chooser) {
            let taken = &mut strategies[place - self.places.start];
            let mut best = taken.map_or(0.0, |action| value(actions[action].to()));
            let stop = (self.bounds.secured[chooser][place] == 0.0).then_some((None, 0.0));
            let options = (0..)
                .zip(actions)
                .map(|(action, edge)| (Some(action), value(edge.to())));
            for (option, value) in options.chain(stop) {
                if value - best > WORTH_A_CHANGE * best.abs() {
                    (*taken, best, has_changed) = (option, value, true);
                }
            }
        }
        has_changed
    }

    /// In a very long game, an action can look no better for one visit and yet be far better when it
    /// is taken at every visit. So each that looks alike is evaluated. True if one is surely better.
    fn improve_by_trial(
        &self,
        side: Side,
        worths: &[Worth],
        strategies: &mut Strategies,
        budget: &mut u64,
    ) -> bool {
        for (place, chooser, actions) in self.open_choices() {
            let index = place - self.places.start;
            let (taken, now) = (strategies[index], worths[index]);
            for (action, edge) in actions.iter().enumerate() {
                let next = self.worth(side, worths, edge.to());
                let is_alike = next.low <= now.high && now.low <= next.high;
                if !is_alike || Some(action) == taken || edge.to() == place {
                    continue;
                }
                strategies[index] = Some(action);
                let tried = self.evaluate(side, strategies, budget);
                match tried.map(|worths| worths[index]) {
                    Some(new) if chooser == side && new.low > now.high => return true,
                    Some(new) if chooser != side && new.high < now.low => return true,
                    _ => strategies[index] = taken,
                }
                if *budget == 0 {
                    return false;
                }
            }
        }
        false
    }
}
