//! Decides which value a tuning tries next, and with how many runs.
//!
//! A first pass looks at the whole range with few runs. Each later step either tries a new value
//! with few runs, or gives more to one that luck leaves in doubt. All values play the same runs.

use super::judgement::{SURE, standard_error};
use super::{BalanceError, Reach, Trend, Trial, Tuning};

/// A value in doubt gets this many times the runs that it had. Two such steps bring it to the full.
const GROWTH: u64 = 4;
/// A value that is within this many standard errors of the target, in full, ends the search.
const CLOSE_ENOUGH: f64 = 1.5;
/// What a search usually takes, and the most that it takes after its first pass, in full trials.
const USUAL_COST: u64 = 6;
const MOST_COST: u64 = 16;
/// A peak or a trough is followed down to this part of the range.
const PEAK_PARTS: u64 = 200;

/// A trial, and its place on the ladder.
pub(super) struct Probe {
    pub rung: u64,
    pub trial: Trial,
}

/// A search in progress.
pub(super) struct Search<'a> {
    tuning: &'a Tuning,
    full_runs: u64,
    /// In order of rung. There is at least one, once the search has run.
    probes: Vec<Probe>,
    games: u64,
    has_seen_range: bool,
    is_finished: bool,
}

impl<'a> Search<'a> {
    pub fn new(tuning: &'a Tuning, full_runs: u64) -> Self {
        Self {
            tuning,
            full_runs,
            probes: Vec::new(),
            games: 0,
            has_seen_range: false,
            is_finished: false,
        }
    }

    pub fn run(&mut self) -> Result<(), BalanceError> {
        for rung in self.tuning.ladder.landmarks() {
            if !self.play(rung)? {
                return Ok(());
            }
        }
        self.has_seen_range = true;
        let budget = self.games + MOST_COST * self.full_runs;
        while self.games < budget
            && let Some(rung) = self.next_rung()
        {
            if !self.play(rung)? {
                return Ok(());
            }
        }
        self.is_finished = true;
        Ok(())
    }

    /// Tries a new rung, or an old one with more runs. False if the work was stopped.
    fn play(&mut self, rung: u64) -> Result<bool, BalanceError> {
        let (bench, full) = (&self.tuning.bench, self.full_runs);
        let place = self.probes.binary_search_by_key(&rung, |probe| probe.rung);
        let runs = match place {
            Ok(index) => full.min(self.probes[index].trial.odds.runs * GROWTH),
            Err(_) => full.div_ceil(GROWTH * GROWTH),
        };
        let to_come = (USUAL_COST * full)
            .saturating_sub(self.games)
            .max(runs + full);
        bench.progress.expect(bench.progress.done() + to_come);
        // Another seed, so that the luck that chose a value has no part in its reported odds.
        let trial = self.tuning.trial(rung, !bench.seed, runs)?;
        self.games += trial.odds.runs;
        let is_whole = !trial.odds.partial;
        if is_whole || self.probes.is_empty() {
            match place {
                Ok(index) => self.probes[index].trial = trial,
                Err(index) => self.probes.insert(index, Probe { rung, trial }),
            }
        }
        Ok(is_whole)
    }

    fn next_rung(&self) -> Option<u64> {
        let nearest = self.nearest();
        if self.is_in_doubt(nearest) {
            return Some(nearest.rung);
        }
        if nearest.trial.miss(self.tuning.target) <= self.tolerance() {
            return None;
        }
        (self.toward_crossing())
            .or_else(|| self.toward_peak())
            .or_else(|| self.among_rivals())
    }

    /// Narrows a gap over which the chance passes the target, once the sides of its ends are sure.
    fn toward_crossing(&self) -> Option<u64> {
        let (a, b) = self
            .gaps()
            .find(|&(a, b)| self.is_above(a) != self.is_above(b))?;
        let doubtful = [a, b].into_iter().find(|end| self.is_in_doubt(end));
        Some(doubtful.map_or_else(|| self.split(a, b), |end| end.rung))
    }

    /// Looks beside the nearest value, where a chance that turns may come nearer still.
    fn toward_peak(&self) -> Option<u64> {
        if self.trend() != Some(Trend::Mixed) {
            return None;
        }
        let (nearest, narrow) = (self.nearest().rung, self.tuning.ladder.count() / PEAK_PARTS);
        let mut beside = (self.gaps()).filter(|(a, b)| a.rung == nearest || b.rung == nearest);
        let (a, b) = beside.find(|(a, b)| b.rung - a.rung > narrow)?;
        Some(self.split(a, b))
    }

    /// Gives more runs to the values that may yet be nearer than the nearest, and to that one.
    fn among_rivals(&self) -> Option<u64> {
        let (nearest, target) = (self.nearest(), self.tuning.target);
        let to_beat = nearest.trial.miss(target) + SURE * nearest.trial.error() - self.tolerance();
        // Equal counts of the same runs most likely mean that the setting changed nothing.
        let is_rival = |Probe { trial, .. }: &&Probe| {
            trial.chance != nearest.trial.chance
                && trial.miss(target) - SURE * trial.error() < to_beat
        };
        let mut rivals = self.probes.iter().filter(is_rival).peekable();
        rivals.peek()?;
        let field = rivals.chain([nearest]).filter(|probe| !self.is_full(probe));
        let claim = |Probe { trial, .. }: &Probe| (trial.odds.runs, trial.miss(target).to_bits());
        Some(field.min_by_key(|probe| claim(probe))?.rung)
    }

    /// The neighbours that have untried values between them.
    fn gaps(&self) -> impl Iterator<Item = (&Probe, &Probe)> {
        let neighbours = self.probes.iter().zip(&self.probes[1..]);
        neighbours.filter(|(a, b)| b.rung - a.rung > 1)
    }

    fn split(&self, a: &Probe, b: &Probe) -> u64 {
        self.tuning.ladder.roundest_between(a.rung, b.rung)
    }

    fn tolerance(&self) -> f64 {
        CLOSE_ENOUGH * standard_error(self.tuning.target, self.full_runs)
    }

    fn is_full(&self, probe: &Probe) -> bool {
        probe.trial.odds.runs == self.full_runs
    }

    fn is_in_doubt(&self, probe: &Probe) -> bool {
        !self.is_full(probe) && probe.trial.may_meet(self.tuning.target)
    }

    fn is_above(&self, probe: &Probe) -> bool {
        probe.trial.chance.share > self.tuning.target
    }

    /// The nearest value, or else the end of the range if the chance heads for the target all the
    /// way there, and only luck puts another value ahead.
    pub fn choice(&self) -> &Probe {
        let (nearest, target) = (self.nearest(), self.tuning.target);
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
        let miss = |probe: &Probe| probe.trial.miss(self.tuning.target);
        let nearer = |best, next| if miss(next) < miss(best) { next } else { best };
        self.probes.iter().fold(&self.probes[0], nearer)
    }

    pub fn reach(&self) -> Option<Reach> {
        let nearest = self.nearest();
        let is_across = |probe| self.is_above(probe) != self.is_above(nearest);
        self.is_finished.then(|| {
            if nearest.trial.may_meet(self.tuning.target) {
                Reach::Met
            } else if self.probes.iter().any(is_across) {
                Reach::Between
            } else {
                Reach::OutOfReach
            }
        })
    }

    pub fn trend(&self) -> Option<Trend> {
        (self.has_seen_range).then(|| Trend::of(&Vec::from_iter(self.trials())))
    }

    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.probes.iter().map(|probe| &probe.trial)
    }

    pub fn games(&self) -> u64 {
        self.games
    }
}
