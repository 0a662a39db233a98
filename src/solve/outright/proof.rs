//! Turns the worth of two strategies into bounds, which hold however the other side plays.

use super::strategies::{Strategies, Worth};
use super::{Component, largest};
use crate::quest::Side;
use crate::solve::graph::Edge;
use crate::solve::step::Step;
use crate::solve::sweeps::{Sweeper, power_of_two_below};

/// The room that a guess leaves for rounding at each step, in units of the last digit. Each is tried.
const ROOM: [f64; 4] = [32.0, 256.0, 4096.0, 65536.0];

impl Component<'_> {
    pub(super) async fn prove_worths(
        &mut self,
        side: Side,
        worths: &[Worth],
        strategies: &Strategies,
    ) {
        if !self.is_sure_of_the_reply(side, worths, strategies) {
            return self.prove_near(side, worths, strategies).await;
        }
        for ((place, worth), action) in self.places.clone().zip(worths).zip(strategies) {
            let is_own = self.subgraph.chooser(place) == Some(side);
            (self.bounds).raise(side, place, worth.low, action.filter(|_| is_own));
        }
    }

    /// Whether it is certain, in spite of rounding, that the other side has no better actions.
    fn is_sure_of_the_reply(&self, side: Side, worths: &[Worth], strategies: &Strategies) -> bool {
        let mut theirs = self.open_choices().filter(|&(_, by, _)| by != side);
        let is_sure = theirs.all(|(place, _, actions)| {
            let taken = strategies[place - self.places.start].map(|action| actions[action].to());
            let Worth { low, high, .. } = self.worth(side, worths, place);
            let is_no_better = |edge: &Edge| match self.worth(side, worths, edge.to()).low {
                _ if Some(edge.to()) == taken => true,
                // To wait for ever holds a side to 0, and nobody may wait within a turn.
                _ if edge.to() == place => edge.is_free() || high <= 0.0,
                next => next > high || next == high && high <= 0.0,
            };
            low == f64::NEG_INFINITY || actions.iter().all(is_no_better)
        });
        is_sure && !self.subgraph.progress.is_stopped()
    }

    /// Tries to prove the values less a little for each step still to come, which a sweep restores.
    async fn prove_near(&mut self, side: Side, worths: &[Worth], strategies: &Strategies) {
        let is_sound = |worth: &&Worth| worth.low.is_finite();
        let values = Vec::from_iter(worths.iter().filter(is_sound).map(|worth| worth.near));
        let last_digit = power_of_two_below(largest(&values).max(1.0)) * f64::EPSILON;
        let held = self.free_actions(side, strategies);
        let sweeper = Sweeper {
            step: Step::strict(side),
            held: &held,
            ..self.sweeper(side)
        };
        let mut secured = self.bounds.secured[side][self.places.clone()].to_vec();
        for room in ROOM.map(|digits| digits * last_digit) {
            let guess = Vec::from_iter(worths.iter().map(|worth| match is_sound(&worth) {
                true => worth.near - room * worth.steps,
                false => f64::NEG_INFINITY,
            }));
            let (bounds, sweeps) = (&mut self.bounds.secured[side], self.effort.sweeps / 4);
            if (sweeper.prove(bounds, &guess, room / 4.0, sweeps, None)).await {
                break;
            }
        }
        // The bounds are raised afresh, so as to note each action that the side was held to.
        secured.swap_with_slice(&mut self.bounds.secured[side][self.places.clone()]);
        for (index, place) in self.places.clone().enumerate() {
            let action = held[index].and(strategies[index]);
            self.bounds.raise(side, place, secured[index], action);
        }
    }

    /// The actions in a side's strategy that do not end its turn. A toll on them would drag down
    /// every loop in which the other side can wait, and a strategy with a sound worth needs none.
    fn free_actions(&self, side: Side, strategies: &Strategies) -> Vec<Option<Edge>> {
        let mut held = vec![None; self.places.len()];
        for (place, _, actions) in self.open_choices().filter(|&(_, by, _)| by == side) {
            let index = place - self.places.start;
            held[index] = (strategies[index].map(|action| actions[action]))
                .filter(|action| action.is_free() && !action.begins_turn());
        }
        held
    }
}
