//! Tightens the bounds, with no turn limit.
//!
//! A *sweep* sets each node from its successors: a choice to their best, a lottery to their mean.
//! The true values are the least that a sweep leaves unchanged. So sweeps that start from 0 and
//! round down never pass them, and any values that no sweep would raise are at least as high.
//! Each node's new bound is true by itself, so a sweep may be stopped anywhere.

use super::bounds::Bounds;
use super::graph::Edge;
use super::sheet::Sheet;

/// Below this a float starts to lose digits, and the bound on rounding would not hold.
const TINY: f64 = 1e-290;
/// The most grains into which the values from 0 to 1 are divided.
pub(super) const FINEST: f64 = (1_u64 << 50) as f64;

/// Finer grains add less to a guess as they are rounded up, and coarser ones settle sooner.
const GRAINS_TO_A_STEP: f64 = 2048.0;

// No value is NaN, and `f64::max` takes time to allow for that.

#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

impl Sheet<'_> {
    /// A node's value from those of its edges, rounded down. A choice keeps `patience` of it.
    #[inline(always)]
    pub fn step_below(&self, place: usize, patience: f64, value: impl Fn(Edge) -> f64) -> f64 {
        let (edges, chances) = self.row(place);
        if chances.is_empty() {
            return patience * edges.iter().map(|&edge| value(edge)).fold(0.0, higher);
        }
        let terms = edges
            .iter()
            .zip(chances)
            .map(|(&edge, chance)| chance * value(edge));
        let mean = terms.sum::<f64>() * (1.0 - self.rounding);
        if mean < TINY { 0.0 } else { mean }
    }

    /// The same, rounded up to a whole number of `grains` in 1, which is a power of two. It is never
    /// above the highest of its edges, so that a lottery among equals keeps their value exactly.
    #[inline(always)]
    pub fn step_above(&self, place: usize, grains: f64, value: impl Fn(Edge) -> f64) -> f64 {
        let (edges, chances) = self.row(place);
        if chances.is_empty() {
            return edges.iter().map(|&edge| value(edge)).fold(0.0, higher);
        }
        let (mut mean, mut highest) = (0.0, 0.0);
        for (&edge, chance) in edges.iter().zip(chances) {
            (mean, highest) = (mean + chance * value(edge), higher(highest, value(edge)));
        }
        let whole_grains = (mean * (1.0 + self.rounding) * grains) as i64 + 1;
        lesser(highest, whole_grains as f64 * grains.recip())
    }

    /// Sweeps the lower bounds, and returns the greatest rise.
    ///
    /// If `patience` is below 1, a nearer win is worth more, so that the favourite actions cannot
    /// go round in circles.
    pub fn raise(&self, lower: &mut [f64], patience: f64) -> f64 {
        let mut rise = 0.0;
        for place in self.progress.until_stopped(self.swept()) {
            let value = self.step_below(place, patience, |edge| lower[edge.to()]);
            rise = higher(rise, value - lower[place]);
            lower[place] = higher(lower[place], value);
        }
        rise
    }

    /// Sweeps the upper bounds. This alone is not enough: where the player can wait for ever, each
    /// of the waiting states holds the others up.
    pub fn press(&self, upper: &mut [f64]) {
        for place in self.progress.until_stopped(self.swept()) {
            let value = self.step_above(place, FINEST, |edge| upper[edge.to()]);
            upper[place] = lesser(upper[place], value);
        }
    }

    /// Guesses that the true values are within `margin` of the lower bounds, and sweeps the guess
    /// for as long as `go_on` allows. If a whole sweep raises none of it, it is proved and kept.
    pub fn try_margin(
        &self,
        bounds: &mut Bounds,
        root: usize,
        margin: f64,
        mut go_on: impl FnMut() -> bool,
    ) -> bool {
        // A coarse guess is level wherever the truth nearly is, and nothing there has to settle.
        let steps = ((2.0 / margin) as u64 + 1).next_power_of_two() as f64;
        let grains = lesser(steps * GRAINS_TO_A_STEP, FINEST);
        let mut guess = bounds.upper.clone();
        for place in self.swept() {
            guess[place] = lesser(
                guess[place],
                ((bounds.lower[place] * steps).ceil() + 1.0) / steps,
            );
        }
        while go_on() && guess[root] < bounds.upper[root] {
            let mut has_risen = false;
            for place in self.progress.until_stopped(self.swept()) {
                let value = self.step_above(place, grains, |edge| guess[edge.to()]);
                let value = lesser(bounds.upper[place], value);
                has_risen |= value > guess[place];
                guess[place] = value;
            }
            if !has_risen && !self.progress.is_stopped() {
                bounds.upper = guess;
                return true;
            }
        }
        false
    }
}
