//! Solves a Markov chain by taking out one node after another, however slowly it mixes.
//!
//! A node's loop back to itself is dropped, and its other chances are divided by their sum. Nothing
//! is ever subtracted (Grassmann, Taksar and Heyman, 1985), so every total keeps its relative
//! accuracy: to change one node's chances by some part changes a total by twice that part at most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::wide::Wide;
use crate::odds::Progress;
use crate::solve::graph::rounding;

/// Stands for an infinite gain or loss, so that a smaller chance of one still looks better.
pub(super) const HUGE: f64 = 1e100;
/// The most entries that one elimination may write, which limits its memory too.
const MOST_ENTRIES: u64 = 8_000_000;
/// About the steps that writing an entry takes.
pub(super) const STEPS_PER_ENTRY: u64 = 30;

/// What can be expected from a node, until the chain is left.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub gains: Wide,
    pub losses: Wide,
    pub steps: Wide,
    pub turns: Wide,
    pub own_free_actions: Wide,
    /// The chance of coming to something whose value is infinite, or has no meaning.
    pub doubt: Wide,
    /// The chance of leaving the chain, or of staying in it for good.
    pub exit: Wide,
}

impl Totals {
    /// Those of leaving the chain at once, for this value.
    pub fn of_leaving(value: f64) -> Self {
        Self {
            doubt: Wide::new((value.abs() >= HUGE).into()),
            exit: Wide::new(1.0),
            ..Self::of_pay(value.clamp(-HUGE, HUGE))
        }
    }

    pub fn of_pay(amount: f64) -> Self {
        Self {
            gains: Wide::new(amount.max(0.0)),
            losses: Wide::new((-amount).max(0.0)),
            ..Self::default()
        }
    }

    pub fn add(&mut self, weight: Wide, more: &Self) {
        self.gains += weight * more.gains;
        self.losses += weight * more.losses;
        self.steps += weight * more.steps;
        self.turns += weight * more.turns;
        self.own_free_actions += weight * more.own_free_actions;
        self.doubt += weight * more.doubt;
        self.exit += weight * more.exit;
    }

    /// Those of going round a loop with these totals for ever.
    fn for_ever(&self) -> Self {
        let is_good = match self.turns.is_zero() {
            // It is the worse for whoever stays in one turn.
            true => self.own_free_actions.is_zero(),
            false if self.gains.is_zero() && self.losses.is_zero() => return Self::of_leaving(0.0),
            false => self.gains.to_float() > self.losses.to_float(),
        };
        Self::of_leaving(if is_good { HUGE } else { -HUGE })
    }
}

/// One node: the weights of the others that it leads to, and what comes on the way.
#[derive(Default)]
pub(super) struct Row {
    pub next: BTreeMap<u32, Wide>,
    pub totals: Totals,
}

impl Row {
    /// Makes its weights add up to 1.
    fn normalise(&mut self) {
        let all = (self.next.values()).fold(self.totals.exit, |sum, &weight| sum + weight);
        if all.is_zero() {
            self.totals = self.totals.for_ever();
            return;
        }
        let (share, totals) = (Wide::new(1.0) / all, std::mem::take(&mut self.totals));
        self.next
            .values_mut()
            .for_each(|weight| *weight = *weight * share);
        self.totals.add(share, &totals);
    }
}

/// The totals of every node, and the most by which this work has changed one, as a part of it.
/// There are none if it is stopped, or would write more entries than `budget` has left.
pub(super) fn eliminate(
    mut rows: Vec<Row>,
    budget: &mut u64,
    progress: &Progress,
) -> Option<(Vec<Totals>, f64)> {
    let mut before = vec![BTreeSet::new(); rows.len()];
    for (node, row) in (0..).zip(&rows) {
        row.next
            .keys()
            .for_each(|&to| _ = before[to as usize].insert(node));
    }
    // The node that adds the fewest entries goes first.
    let cost = |node: usize, rows: &[Row], before: &[BTreeSet<u32>]| {
        Reverse((before[node].len() * rows[node].next.len(), node))
    };
    let mut queue = BinaryHeap::from_iter((0..rows.len()).map(|node| cost(node, &rows, &before)));
    let (mut order, mut entries, mut roundings) = (Vec::new(), 0, 0);
    while let Some(queued @ Reverse((_, node))) = queue.pop() {
        let now = cost(node, &rows, &before);
        if now < queued {
            queue.push(now);
            continue;
        }
        let (mut row, sources) = (
            std::mem::take(&mut rows[node]),
            std::mem::take(&mut before[node]),
        );
        let written = ((sources.len() + 1) * (row.next.len() + 1)) as u64;
        (entries, *budget) = (entries + written, budget.saturating_sub(written));
        if *budget == 0 || entries > MOST_ENTRIES || progress.is_stopped() {
            return None;
        }
        row.normalise();
        roundings += 2 * (sources.len() + 1) * (row.next.len() + 4);
        for &to in row.next.keys() {
            before[to as usize].remove(&(node as u32));
            before[to as usize].extend(sources.iter().filter(|&&from| from != to));
        }
        for from in sources {
            let source = &mut rows[from as usize];
            let weight = source.next.remove(&(node as u32)).unwrap_or_default();
            source.totals.add(weight, &row.totals);
            for (&to, &onward) in row.next.iter().filter(|&(&to, _)| to != from) {
                *source.next.entry(to).or_default() += weight * onward;
            }
        }
        order.push((node, row));
    }
    let mut all = vec![Totals::default(); rows.len()];
    for (node, Row { next, mut totals }) in order.into_iter().rev() {
        (next.into_iter()).for_each(|(to, weight)| totals.add(weight, &all[to as usize]));
        all[node] = totals;
    }
    Some((all, rounding(roundings)))
}
