//! Puts the actions of a hint in order, by their bounds or by sampled games.

use crate::player::Trials;

/// Bounds this close to the best are alike, or a quarter of the best's own gap, up to the most.
const ALIKE: std::ops::RangeInclusive<f64> = 0.000_5..=0.01;

/// One action, by what it is worth to the side that chooses.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// Its place among the actions on offer.
    pub place: usize,
    pub least: f64,
    pub most: f64,
    pub turns: Option<f64>,
}

impl Candidate {
    /// Whether it can be no better than some other, and may be worse.
    fn is_outdone(&self, all: &[Self]) -> bool {
        (all.iter()).any(|other| self.most <= other.least && self.least < other.most)
    }
}

/// The surest first, and those that are alike by the turns that they need. `solved` is the place of
/// the best player's action, if the position is solved.
pub(super) fn by_bounds(candidates: &[Candidate], solved: Option<usize>) -> Vec<Candidate> {
    let mut ranked = candidates.to_vec();
    ranked.sort_by(|a, b| b.least.total_cmp(&a.least).then(b.most.total_cmp(&a.most)));
    let Candidate { least, most, .. } = ranked[0];
    let room = ((most - least) / 4.0).clamp(*ALIKE.start(), *ALIKE.end()) * least.abs();
    let alike = ranked.partition_point(|one| one.least >= least - room);
    let turns = |one: &Candidate| one.turns.unwrap_or(f64::INFINITY);
    ranked[..alike].sort_by(|a, b| turns(a).total_cmp(&turns(b)));
    ranked.sort_by_key(|one| (one.is_outdone(candidates), Some(one.place) != solved));
    ranked
}

/// The searching player's choice first, if it has one, and then the best in the sampled games.
pub(super) fn by_trials(candidates: &[Candidate], trials: &Trials) -> Option<Vec<Candidate>> {
    let best = trials.best_among(|place| !candidates[place].is_outdone(candidates))?;
    let mut ranked = candidates.to_vec();
    ranked.sort_by(|a, b| trials.total(b.place).total_cmp(&trials.total(a.place)));
    ranked.sort_by_key(|one| (one.is_outdone(candidates), one.place != best));
    Some(ranked)
}
