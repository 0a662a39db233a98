//! Tightens the bounds, with no turn limit.
//!
//! A *sweep* sets each node from its successors: a choice to their best, and chance to their mean.
//! The true values are the least that a sweep leaves unchanged. So sweeps that start from 0 and
//! round down never pass them, and any values that no sweep would raise are at least as high.
//! Each node's new bound is true by itself, so a sweep may be stopped anywhere.

use super::bounds::Bounds;
use super::graph::Edge;
use super::subgraph::Subgraph;

/// Below this a float starts to lose digits, and the bound on rounding would not hold.
const TINY: f64 = 1e-290;
/// The most levels into which the values from 0 to 1 are divided.
pub(super) const FINEST: f64 = (1_u64 << 50) as f64;

/// Finer levels add less to a guess as they are rounded up, and coarser ones settle sooner.
const LEVELS_TO_A_STEP: f64 = 2048.0;

// No value is NaN, and `f64::max` takes time to allow for that.

#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

impl Subgraph<'_> {
    /// A node's value from those of its edges, rounded down. A choice multiplies it by `discount`.
    #[inline(always)]
    pub fn step_below(&self, place: usize, discount: f64, value: impl Fn(Edge) -> f64) -> f64 {
        let (edges, chances) = self.row(place);
        if chances.is_empty() {
            return discount * edges.iter().map(|&edge| value(edge)).fold(0.0, higher);
        }
        let terms = edges
            .iter()
            .zip(chances)
            .map(|(&edge, chance)| chance * value(edge));
        let mean = terms.sum::<f64>() * (1.0 - self.rounding);
        if mean < TINY { 0.0 } else { mean }
    }

    /// The same, rounded up to a multiple of 1 / `levels`, which is a power of two. It is never
    /// above the highest of its edges, so that a draw among equals keeps their value exactly.
    #[inline(always)]
    pub fn step_above(&self, place: usize, levels: f64, value: impl Fn(Edge) -> f64) -> f64 {
        let (edges, chances) = self.row(place);
        if chances.is_empty() {
            return edges.iter().map(|&edge| value(edge)).fold(0.0, higher);
        }
        let (mut mean, mut highest) = (0.0, 0.0);
        for (&edge, chance) in edges.iter().zip(chances) {
            (mean, highest) = (mean + chance * value(edge), higher(highest, value(edge)));
        }
        let whole_levels = (mean * (1.0 + self.rounding) * levels) as i64 + 1;
        lesser(highest, whole_levels as f64 * levels.recip())
    }

    /// Sweeps the lower bounds, and returns the greatest rise.
    ///
    /// If `discount` is below 1, a nearer win is worth more, so that the best actions so far cannot
    /// go round in circles.
    pub fn sweep_lower(&self, lower: &mut [f64], discount: f64) -> f64 {
        let mut rise = 0.0;
        for place in self.progress.until_stopped(self.swept()) {
            let value = self.step_below(place, discount, |edge| lower[edge.to()]);
            rise = higher(rise, value - lower[place]);
            lower[place] = higher(lower[place], value);
        }
        rise
    }

    /// Sweeps the upper bounds. This alone is not enough: where the player can wait for ever, each
    /// of the waiting states holds the others up.
    pub fn sweep_upper(&self, upper: &mut [f64]) {
        for place in self.progress.until_stopped(self.swept()) {
            let value = self.step_above(place, FINEST, |edge| upper[edge.to()]);
            upper[place] = lesser(upper[place], value);
        }
    }

    /// Guesses that the true values are within `margin` of the lower bounds, and sweeps the guess
    /// up to `most_sweeps` times. If a whole sweep raises none of it, it is proved and kept.
    pub async fn try_margin(
        &self,
        bounds: &mut Bounds,
        root: usize,
        margin: f64,
        most_sweeps: u64,
    ) -> bool {
        // A coarse guess is level wherever the truth nearly is, and nothing there has to settle.
        let steps = ((2.0 / margin) as u64 + 1).next_power_of_two() as f64;
        let levels = lesser(steps * LEVELS_TO_A_STEP, FINEST);
        let mut guess = bounds.upper.clone();
        for place in self.swept() {
            guess[place] = lesser(
                guess[place],
                ((bounds.lower[place] * steps).ceil() + 1.0) / steps,
            );
        }
        for _ in 0..most_sweeps {
            if self.progress.is_stopped() || guess[root] >= bounds.upper[root] {
                break;
            }
            self.reserve_a_sweep().await;
            if !self.sweep_guess(&mut guess, &bounds.upper, levels) && !self.progress.is_stopped() {
                bounds.upper = guess;
                return true;
            }
        }
        false
    }

    /// True if any of the guess has risen.
    fn sweep_guess(&self, guess: &mut [f64], upper: &[f64], levels: f64) -> bool {
        let mut has_risen = false;
        for place in self.progress.until_stopped(self.swept()) {
            let value = self.step_above(place, levels, |edge| guess[edge.to()]);
            let value = lesser(upper[place], value);
            has_risen |= value > guess[place];
            guess[place] = value;
        }
        has_risen
    }
}
