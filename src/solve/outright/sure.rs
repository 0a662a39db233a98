//! Finds by search alone, with no arithmetic, where a side is sure to win, or sure not to lose.

use std::collections::VecDeque;

use super::Component;
use crate::quest::Side;
use crate::solve::graph::{Edge, Fork};
use crate::solve::sides::other;

/// About the steps that the searches take for each edge.
const STEPS_PER_EDGE: u64 = 30;

/// A component's edges turned round, as pairs of an end and a start, in order.
struct Predecessors(Vec<(u32, u32)>);

impl Component<'_> {
    pub(super) async fn find_sure_values(&mut self) {
        let progress = self.subgraph.progress;
        progress.reserve(STEPS_PER_EDGE * self.size()).await;
        let mut pairs = Vec::new();
        for place in progress.until_stopped(self.places.clone()) {
            let ends = self
                .subgraph
                .fork(place)
                .edges()
                .iter()
                .map(|edge| edge.to());
            let inside = ends.filter(|end| self.places.contains(end));
            pairs.extend(inside.map(|end| (end as u32, place as u32)));
        }
        pairs.sort_unstable();
        let predecessors = Predecessors(pairs);
        for side in Side::BOTH {
            let most = -self.goal.floors[other(side)];
            if self.goal.floors[side] < 0.0 {
                self.secure(side, 0.0, &predecessors);
            }
            // A search finds some way to win, but a player should take the quickest.
            if most > 0.0 && most.is_finite() && self.effort.toll == 0.0 {
                self.secure(side, most, &predecessors);
            }
        }
    }

    /// Finds the places among which `side` can stay at no cost, and from each of which it has some
    /// chance of getting on: to a node that is worth `level`, or if that is 0 to another turn.
    fn secure(&mut self, side: Side, level: f64, predecessors: &Predecessors) {
        let (subgraph, start) = (self.subgraph, self.places.start);
        let secured = &self.bounds.secured[side];
        let is_there = |edge: Edge| secured[edge.to()] >= level;
        let is_among =
            |set: &[bool], edge: Edge| set.get(edge.to().wrapping_sub(start)) == Some(&true);
        let mut is_safe = Vec::from_iter(self.places.clone().map(|place| secured[place] < level));
        let mut actions = vec![None; is_safe.len()];
        loop {
            self.spread(predecessors, |place| {
                let stays = |&edge: &Edge| is_there(edge) || is_among(&is_safe, edge);
                let can_stay = match subgraph.fork(place) {
                    Fork::Choice(chooser, edges) if chooser == side => edges.iter().any(stays),
                    Fork::Chance(_, lottery) if lottery.pay.whole[side] < 0.0 => false,
                    fork => fork.edges().iter().all(stays),
                };
                !can_stay && std::mem::take(&mut is_safe[place - start])
            });
            let mut gets_on = vec![false; is_safe.len()];
            self.spread(predecessors, |place| {
                if gets_on[place - start] || !is_safe[place - start] {
                    return false;
                }
                let passes_a_turn =
                    |e: Edge| level == 0.0 && e.begins_turn() && is_among(&is_safe, e);
                let leads_on = |&e: &Edge| is_there(e) || is_among(&gets_on, e) || passes_a_turn(e);
                gets_on[place - start] = match subgraph.fork(place) {
                    Fork::Choice(chooser, edges) if chooser == side => {
                        actions[place - start] = edges.iter().position(leads_on);
                        actions[place - start].is_some()
                    }
                    // The other side cannot stay in its turn for ever.
                    Fork::Choice(_, edges) if level == 0.0 => {
                        edges.iter().all(|edge| edge.is_free() || leads_on(edge))
                    }
                    Fork::Choice(_, edges) => edges.iter().all(leads_on),
                    fork => fork.edges().iter().any(leads_on),
                };
                gets_on[place - start]
            });
            if subgraph.progress.is_stopped() {
                return;
            } else if gets_on == is_safe {
                break;
            }
            is_safe = gets_on;
        }
        for place in self.places.clone().filter(|place| is_safe[place - start]) {
            self.bounds
                .raise(side, place, level, actions[place - start]);
        }
    }

    /// Calls `changes` for every place, and again for each that leads to one at which it was true.
    fn spread(&self, Predecessors(pairs): &Predecessors, mut changes: impl FnMut(usize) -> bool) {
        let (mut queue, start) = (VecDeque::from_iter(self.places.clone()), self.places.start);
        let mut is_queued = vec![true; queue.len()];
        while let Some(place) = queue.pop_front()
            && !self.subgraph.progress.is_stopped()
        {
            is_queued[place - start] = false;
            if changes(place) {
                let first = pairs.partition_point(|&(end, _)| (end as usize) < place);
                let own = pairs[first..]
                    .iter()
                    .take_while(|&&(end, _)| end as usize == place);
                let starts = own.map(|&(_, from)| from as usize);
                queue.extend(
                    starts.filter(|from| !std::mem::replace(&mut is_queued[from - start], true)),
                );
            }
        }
    }
}
