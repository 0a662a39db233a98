//! Improves what one side secures, with no turn limit.
//!
//! A *sweep* takes a [`Step`] at each node. Sweeping true bounds keeps them true, so that may be
//! stopped anywhere. But they can stick: where the other side can wait, each waiting state holds the
//! others down. Then a guess is swept, and it is proved if a whole sweep lowers none of it.

use std::ops::Range;

use super::graph::Edge;
use super::step::{Step, higher, lesser};
use super::subgraph::Subgraph;

/// A finer grain takes less from a guess, and a coarser one settles sooner.
const GRAINS_TO_A_MARGIN: f64 = 2048.0;
/// No guess is infinite, since that would hold itself up in spite of any toll.
const HIGHEST_GUESS: f64 = 1e300;

/// Sweeps some places of a subgraph. The bounds at the others stay as they are.
#[derive(Clone)]
pub(super) struct Sweeper<'s> {
    pub subgraph: &'s Subgraph<'s>,
    pub places: Range<usize>,
    pub step: Step,
    /// For some of the places, a free action that the side is held to in a guess. These are known
    /// not to keep it in one turn for ever, so they need no toll.
    pub held: &'s [Option<Edge>],
}

/// The most that a sweep has moved any value each way.
#[derive(Clone, Copy, Default)]
struct Change {
    rise: f64,
    fall: f64,
}

/// Values for the swept places, which are not known to be bounds.
#[derive(Default)]
pub(super) struct Estimate {
    pub values: Vec<f64>,
    pub sweeps: u64,
    pub has_settled: bool,
    pub is_proved: bool,
}

impl Sweeper<'_> {
    /// Waits for a slice that is not over, and counts a sweep against it. False after a stop.
    pub async fn may_sweep(&self) -> bool {
        let size = self.subgraph.size_of(&self.places);
        self.subgraph.progress.reserve(size).await;
        !self.subgraph.progress.is_stopped()
    }

    /// Sweeps true bounds, and returns the greatest rise.
    pub fn raise(&self, secured: &mut [f64]) -> f64 {
        let (subgraph, mut rise) = (self.subgraph, 0.0);
        let step = Step::new(self.step.side, self.step.toll);
        for place in subgraph.progress.until_stopped(self.places.clone()) {
            let value = step.value(subgraph.fork(place), |edge| secured[edge.to()]);
            rise = higher(value - secured[place], rise);
            secured[place] = higher(value, secured[place]);
        }
        rise
    }

    /// Sweeps the values `start` until none moves by more than `slight`. They take the place of the
    /// bounds if the last sweep happens to prove them.
    pub async fn estimate(
        &self,
        secured: &mut [f64],
        start: &[f64],
        slight: f64,
        most_sweeps: u64,
    ) -> Estimate {
        let (proved, mut estimate) = (self.put(secured, start), Estimate::default());
        while estimate.sweeps < most_sweeps && !estimate.has_settled && self.may_sweep().await {
            let Change { rise, fall } = self.revise(secured, &proved, 0.0, true);
            estimate.sweeps += 1;
            (estimate.has_settled, estimate.is_proved) = (rise.max(fall) <= slight, fall == 0.0);
        }
        estimate.values = secured[self.places.clone()].into();
        estimate.is_proved &= !self.subgraph.progress.is_stopped();
        if !estimate.is_proved {
            secured[self.places.clone()].copy_from_slice(&proved);
        }
        estimate
    }

    /// Tries to prove values up to `margin` below `near`, as [`Self::prove`] does.
    pub async fn try_margin(
        &self,
        secured: &mut [f64],
        near: &[f64],
        margin: f64,
        most_sweeps: u64,
        watched: Option<usize>,
    ) -> bool {
        // A coarse guess is level wherever the truth nearly is, and nothing there has to settle.
        let unit = power_of_two_below(margin / 2.0);
        let guess = Vec::from_iter(near.iter().map(|v| ((v / unit).floor() - 1.0) * unit));
        let grain = unit / GRAINS_TO_A_MARGIN;
        self.prove(secured, &guess, grain, most_sweeps, watched)
            .await
    }

    /// Sweeps `guess` until it is proved, and then takes it for the bounds. It gives up after so
    /// many sweeps, or once the guess is no better than the bound at a `watched` place.
    pub async fn prove(
        &self,
        secured: &mut [f64],
        guess: &[f64],
        grain: f64,
        most_sweeps: u64,
        watched: Option<usize>,
    ) -> bool {
        let proved = self.put(secured, guess);
        for sweep in 0..most_sweeps {
            let is_useless = |place: usize| secured[place] <= proved[place - self.places.start];
            if watched.is_some_and(is_useless) || !self.may_sweep().await {
                break;
            }
            // Two values can follow each other round a loop for ever, so at last none may rise.
            let may_rise = sweep < most_sweeps - most_sweeps / 4;
            let change = self.revise(secured, &proved, grain, may_rise);
            if change.fall == 0.0 && !self.subgraph.progress.is_stopped() {
                return true;
            }
        }
        secured[self.places.clone()].copy_from_slice(&proved);
        false
    }

    /// Puts a guess in the place of the bounds that it is above, and returns the bounds.
    fn put(&self, secured: &mut [f64], guess: &[f64]) -> Vec<f64> {
        let own = &mut secured[self.places.clone()];
        let proved = own.to_vec();
        for (value, &guess) in own.iter_mut().zip(guess) {
            *value = higher(lesser(HIGHEST_GUESS, guess), *value);
        }
        proved
    }

    /// Sweeps a guess, which stays at or above what is `proved`.
    fn revise(&self, guess: &mut [f64], proved: &[f64], grain: f64, may_rise: bool) -> Change {
        let (subgraph, mut change) = (self.subgraph, Change::default());
        let mut step = Step::new(self.step.side, self.step.toll.max(Step::LEAST_TOLL));
        step.grain = grain;
        for (place, &proved) in (subgraph.progress).until_stopped(self.places.clone().zip(proved)) {
            let value = match self.held.get(place - self.places.start) {
                Some(Some(action)) => guess[action.to()],
                _ => step.value(subgraph.fork(place), |edge| guess[edge.to()]),
            };
            let most = if may_rise {
                HIGHEST_GUESS
            } else {
                guess[place]
            };
            let value = higher(lesser(value, most), proved);
            change.rise = higher(value - guess[place], change.rise);
            change.fall = higher(guess[place] - value, change.fall);
            guess[place] = value;
        }
        change
    }
}

/// The highest power of two that is at most a positive `value`.
pub(super) fn power_of_two_below(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits())
}
