//! Bounds a component by value iteration, or proves that a side can gain without end in it.

use super::{Component, largest};
use crate::quest::Side;
use crate::solve::graph::Edge;
use crate::solve::sides::other;
use crate::solve::step::Step;

/// A small component is cheap to bound closely, whatever gap was asked for.
const WIDEST_FIRST_MARGIN: f64 = 1e-9;
/// A margin that cannot be proved is widened by this factor, so many times.
const WIDENING: f64 = 16.0;
const MARGINS: usize = 4;
/// How often the places that may gain without end are narrowed down.
const NARROWINGS: u64 = 8;

impl Component<'_> {
    /// Estimates what `side` can secure, and proves a little less. True if the estimate has settled.
    pub(super) async fn iterate(&mut self, side: Side) -> bool {
        self.spread_bounds(side).await;
        let (sweeper, start) = (self.sweeper(side), self.first_estimate(side));
        let noise = 8.0 * f64::EPSILON * largest(&start).max(1.0);
        let margin = (self.tolerance() / 4.0).min(WIDEST_FIRST_MARGIN);
        let (secured, sweeps) = (&mut self.bounds.secured[side], self.effort.sweeps);
        let slight = (margin / sweeps as f64).max(noise);
        let estimate = sweeper.estimate(secured, &start, slight, sweeps).await;
        if estimate.has_settled && !estimate.is_proved {
            let mut margin = margin.max(16.0 * f64::EPSILON * largest(&estimate.values).max(1.0));
            let (near, tries) = (&estimate.values, (sweeps / 16).max(estimate.sweeps));
            for _ in 0..MARGINS {
                if sweeper.try_margin(secured, near, margin, tries, None).await {
                    break;
                }
                margin *= WIDENING;
            }
        }
        self.estimates[side] = estimate.values;
        self.spread_bounds(side).await;
        estimate.has_settled
    }

    /// The second side starts from the first one's bounds. The first starts as near 0 as it can,
    /// and in every other attempt from its own bounds, since loops hold up different starts.
    fn first_estimate(&self, side: Side) -> Vec<f64> {
        let start = |place| {
            let secured = self.bounds.at(place);
            let (least, most) = (secured[side], -secured[other(side)]);
            match side == self.effort.first {
                false if most.is_finite() => most,
                true if side != self.goal.leader() && least.is_finite() => least,
                _ => most.min(0.0).max(least),
            }
        };
        self.places.clone().map(start).collect()
    }

    /// Sweeps for as long as some bound becomes finite, or infinite.
    async fn spread_bounds(&mut self, side: Side) {
        let (sweeper, secured) = (self.sweeper(side), &mut self.bounds.secured[side]);
        while sweeper.may_sweep().await && sweeper.raise(secured) == f64::INFINITY {}
    }

    /// If some sweeps that keep within a set of places raise every one of them, then as many again
    /// raise them as much again, and so on for ever.
    pub(super) async fn find_endless_gains(&mut self, side: Side) {
        if self.goal.floors[other(side)].is_finite() {
            return;
        }
        let (sweeper, start) = (self.sweeper(side), self.places.start);
        let finite = |&value: &f64| if value.is_finite() { value } else { 0.0 };
        let mut values = Vec::from_iter(self.estimates[side].iter().map(finite));
        for _ in 0..NARROWINGS {
            // An infinite value may have come from a place that has since been left out.
            let infinite = values.iter_mut().filter(|value| **value == f64::INFINITY);
            infinite.for_each(|value| *value = 0.0);
            let before = values.clone();
            for _ in 0..self.effort.sweeps / NARROWINGS {
                if !sweeper.may_sweep().await {
                    return;
                }
                self.sweep_within(side, &mut values);
            }
            let mut has_all_risen = !self.subgraph.progress.is_stopped();
            for (value, before) in values.iter_mut().zip(before) {
                if *value <= before && before.is_finite() {
                    (*value, has_all_risen) = (f64::NEG_INFINITY, false);
                }
            }
            if has_all_risen {
                for (place, _) in (start..)
                    .zip(values)
                    .filter(|&(_, v)| v > f64::NEG_INFINITY)
                {
                    self.bounds.raise(side, place, f64::INFINITY, None);
                }
                return self.spread_bounds(side).await;
            }
        }
    }

    /// Sweeps the places that have finite `values`, as if all others were the worst there could be,
    /// but for those already known to gain without end.
    fn sweep_within(&self, side: Side, values: &mut [f64]) {
        let (start, secured) = (self.places.start, &self.bounds.secured[side]);
        for place in self.subgraph.progress.until_stopped(self.places.clone()) {
            if values[place - start].is_finite() {
                let is_theirs = self.subgraph.chooser(place) == Some(other(side));
                let inside = |edge: Edge| values.get(edge.to().wrapping_sub(start)).copied();
                let next = |edge: Edge| match secured[edge.to()] {
                    f64::INFINITY => f64::INFINITY,
                    // Nobody may wait within a turn.
                    _ if is_theirs && edge.is_free() && edge.to() == place => f64::INFINITY,
                    _ => inside(edge).unwrap_or(f64::NEG_INFINITY),
                };
                values[place - start] = Step::new(side, 0.0).value(self.subgraph.fork(place), next);
            }
        }
    }
}
