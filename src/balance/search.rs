//! Decides which value a tuning tries next, and with how many runs.
//!
//! A first pass looks at the whole range with few runs. Each later step either tries a new value
//! with few runs, or gives more to one that luck leaves in doubt. All values play the same runs.

use super::trial::{Reach, SURE, Trend, Trial};
use super::value_range::ValueRange;

/// A value in doubt gets this many times the runs that it had. Two such steps bring it to the full.
const GROWTH: u64 = 4;
/// A value that is within this many standard errors of the target, in full, ends the search.
const CLOSE_ENOUGH: f64 = 1.5;
/// What a search usually takes, and the most that it takes after its first pass, in full trials.
const USUAL_COST: u64 = 6;
const MOST_COST: u64 = 16;
/// A peak or a trough is followed down to this part of the range.
const PEAK_PARTS: u64 = 200;

/// A trial, and the index of its value.
pub(super) struct Probe {
    pub index: u64,
    pub trial: Trial,
}

/// A search in progress.
pub(super) struct Search<'a> {
    range: &'a ValueRange,
    target: f64,
    full_runs: u64,
    /// In order of index.
    probes: Vec<Probe>,
    games: u64,
    /// The indices that the first pass has still to try.
    untried: std::vec::IntoIter<u64>,
    /// The games after which it ends. That is set when the first pass is over.
    most_games: Option<u64>,
    is_finished: bool,
}

impl<'a> Search<'a> {
    pub fn new(range: &'a ValueRange, target: f64, full_runs: u64) -> Self {
        Self {
            range,
            target,
            full_runs,
            probes: Vec::new(),
            games: 0,
            untried: range.first_pass().into_iter(),
            most_games: None,
            is_finished: false,
        }
    }

    /// The index and the runs of the next trial: a new value, or an old one with more runs. There is
    /// none once the search is finished.
    pub fn next_trial(&mut self) -> Option<(u64, u64)> {
        let full = self.full_runs;
        let index = self.untried.next().or_else(|| {
            let most_games = *self.most_games.get_or_insert(self.games + MOST_COST * full);
            self.next_index().filter(|_| self.games < most_games)
        });
        self.is_finished = index.is_none();
        let runs = match self.place_of(index?) {
            Ok(place) => full.min(self.probes[place].trial.odds.runs * GROWTH),
            Err(_) => full.div_ceil(GROWTH * GROWTH),
        };
        Some((index?, runs))
    }

    /// A trial that was stopped is kept only if there is no other.
    pub fn add(&mut self, index: u64, trial: Trial) {
        self.games += trial.odds.runs;
        if !trial.odds.partial || self.probes.is_empty() {
            match self.place_of(index) {
                Ok(place) => self.probes[place].trial = trial,
                Err(place) => self.probes.insert(place, Probe { index, trial }),
            }
        }
    }

    /// About how many games are left, with a trial of so many `runs` to come next.
    pub fn games_to_come(&self, runs: u64) -> u64 {
        let usual = (USUAL_COST * self.full_runs).saturating_sub(self.games);
        usual.max(runs + self.full_runs)
    }

    fn place_of(&self, index: u64) -> Result<usize, usize> {
        self.probes
            .binary_search_by_key(&index, |probe| probe.index)
    }

    fn next_index(&self) -> Option<u64> {
        let nearest = self.nearest();
        if self.is_in_doubt(nearest) {
            return Some(nearest.index);
        }
        if nearest.trial.miss(self.target) <= self.tolerance() {
            return None;
        }
        (self.toward_crossing())
            .or_else(|| self.toward_peak())
            .or_else(|| self.among_rivals())
    }

    /// Narrows a gap over which the objective passes the target, once the sides of its ends are sure.
    fn toward_crossing(&self) -> Option<u64> {
        let (a, b) = self
            .gaps()
            .find(|&(a, b)| self.is_above(a) != self.is_above(b))?;
        let doubtful = [a, b].into_iter().find(|end| self.is_in_doubt(end));
        Some(doubtful.map_or_else(|| self.split(a, b), |end| end.index))
    }

    /// Looks beside the nearest value, where a curve that turns may come nearer still.
    fn toward_peak(&self) -> Option<u64> {
        if self.trend() != Some(Trend::Mixed) {
            return None;
        }
        let (nearest, narrow) = (self.nearest().index, self.range.count() / PEAK_PARTS);
        let mut beside = (self.gaps()).filter(|(a, b)| a.index == nearest || b.index == nearest);
        let (a, b) = beside.find(|(a, b)| b.index - a.index > narrow)?;
        Some(self.split(a, b))
    }

    /// Gives more runs to the values that may yet be nearer than the nearest, and to that one.
    fn among_rivals(&self) -> Option<u64> {
        let (nearest, target) = (self.nearest(), self.target);
        let to_beat = nearest.trial.miss(target) + SURE * nearest.trial.error() - self.tolerance();
        // Equal counts of the same runs most likely mean that the setting changed nothing.
        let is_rival = |Probe { trial, .. }: &&Probe| {
            trial.reading != nearest.trial.reading
                && trial.miss(target) - SURE * trial.error() < to_beat
        };
        let mut rivals = self.probes.iter().filter(is_rival).peekable();
        rivals.peek()?;
        let field = rivals.chain([nearest]).filter(|probe| !self.is_full(probe));
        let claim = |Probe { trial, .. }: &Probe| (trial.odds.runs, trial.miss(target).to_bits());
        Some(field.min_by_key(|probe| claim(probe))?.index)
    }

    /// The neighbours that have untried values between them.
    fn gaps(&self) -> impl Iterator<Item = (&Probe, &Probe)> {
        let neighbours = self.probes.iter().zip(&self.probes[1..]);
        neighbours.filter(|(a, b)| b.index - a.index > 1)
    }

    fn split(&self, a: &Probe, b: &Probe) -> u64 {
        self.range.roundest_between(a.index, b.index)
    }

    fn tolerance(&self) -> f64 {
        CLOSE_ENOUGH * self.nearest().trial.error_at(self.target, self.full_runs)
    }

    fn is_full(&self, probe: &Probe) -> bool {
        probe.trial.odds.runs == self.full_runs
    }

    fn is_in_doubt(&self, probe: &Probe) -> bool {
        !self.is_full(probe) && probe.trial.may_meet(self.target)
    }

    fn is_above(&self, probe: &Probe) -> bool {
        probe.trial.reading.mean > self.target
    }

    /// The nearest value, or else the end of the range if the objective heads for the target all the
    /// way there, and only luck puts another value ahead.
    pub fn choice(&self) -> &Probe {
        let (nearest, target) = (self.nearest(), self.target);
        let end = match (self.reach(), self.trend(), self.is_above(nearest)) {
            (Some(Reach::OutOfReach), Some(Trend::Rising), false)
            | (Some(Reach::OutOfReach), Some(Trend::Falling), true) => self.probes.last(),
            (Some(Reach::OutOfReach), Some(Trend::Rising | Trend::Falling), _) => {
                self.probes.first()
            }
            _ => None,
        };
        end.filter(|end| end.trial.miss(target) <= nearest.trial.miss(target) + end.trial.error())
            .unwrap_or(nearest)
    }

    /// Of equals, the lowest value.
    fn nearest(&self) -> &Probe {
        let miss = |probe: &Probe| probe.trial.miss(self.target);
        let nearer = |best, next| if miss(next) < miss(best) { next } else { best };
        self.probes.iter().fold(&self.probes[0], nearer)
    }

    pub fn reach(&self) -> Option<Reach> {
        let nearest = self.nearest();
        let is_across = |probe| self.is_above(probe) != self.is_above(nearest);
        self.is_finished.then(|| {
            if nearest.trial.may_meet(self.target) {
                Reach::Met
            } else if self.probes.iter().any(is_across) {
                Reach::Between
            } else {
                Reach::OutOfReach
            }
        })
    }

    pub fn trend(&self) -> Option<Trend> {
        self.most_games
            .is_some()
            .then(|| Trend::of(&Vec::from_iter(self.trials())))
    }

    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.probes.iter().map(|probe| &probe.trial)
    }

    pub fn games(&self) -> u64 {
        self.games
    }
}
