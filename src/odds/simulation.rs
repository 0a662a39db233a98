//! Plays many games, and decides when there have been enough.

use std::num::NonZero;
use std::sync::Mutex;

use super::crew::{Failure, Jobs, default_threads};
use super::paired::Wins;
use super::tally::Tally;
use super::{Basis, Odds, Progress};
use crate::game::{Fault, Game, Runner, Scenario, Status};
use crate::player::{Pilot, Player};

/// The effort after which a simulation of no stated size stops: about a second.
const DEFAULT_EFFORT: u64 = 600_000_000;
const DEFAULT_RUNS: std::ops::RangeInclusive<u64> = 10..=1_000_000;
/// The effort that a thread takes on at once: a millisecond or so.
const CLAIM_EFFORT: u64 = 250_000;

/// Runners that are kept from one batch to the next, since a large map takes time to set up.
type Spares<'a> = Mutex<Vec<Runner<'a, ()>>>;

/// When to stop.
#[derive(Clone, Copy, Debug)]
enum Goal {
    AboutASecond,
    Runs(u64),
    Margin(f64),
}

/// Plays runs 0, 1, 2, ... of a seed, and tallies them. The result never depends on the threads.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Simulation};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let odds = Simulation::new(&Scenario::new(&quest), 1).runs(10_000).run()?;
/// assert!(0.55 < odds.win.low && odds.win.high < 0.60);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    scenario: Scenario,
    seed: u64,
    player: Player,
    goal: Goal,
    threads: NonZero<usize>,
    progress: Progress,
    start: Option<Box<Game>>,
}

impl Simulation {
    /// With the quest's default player, on every core, for about a second's worth of games.
    /// That worth is counted in turns and creatures, not timed, so a seed has one answer.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            player: Player::default_for(scenario.quest()),
            goal: Goal::AboutASecond,
            threads: default_threads(),
            progress: Progress::default(),
            start: None,
        }
    }

    /// Like [`Simulation::new`], but every run goes on from where `game` stands.
    ///
    /// The runs have the luck of those that follow the game's own, so they tell nothing of what is
    /// in store for it. If it has no turn limit, they get [`Scenario::DEFAULT_MAX_TURNS`] more turns.
    ///
    /// ```
    /// use gridquest::{Game, Player, QuestFile, Scenario, Simulation};
    ///
    /// let quest = QuestFile::bundled("frozen-lake")?.load()?;
    /// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
    /// Player::Script.finish(&mut game, &mut ())?;
    /// let odds = Simulation::from_game(&game).runs(10).run()?;
    /// assert_eq!(odds.outcome(game.ending().unwrap().name).unwrap().estimate.count, 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_game(game: &Game) -> Self {
        let further = game.turn().saturating_add(Scenario::DEFAULT_MAX_TURNS);
        let limit = game.scenario().max_turns().or(Some(further));
        Self {
            start: Some(Box::new(game.clone())),
            ..Self::new(&game.scenario().clone().with_max_turns(limit), game.seed())
        }
    }

    /// Lets this player choose.
    pub fn player(self, player: Player) -> Self {
        Self { player, ..self }
    }

    /// Plays exactly this many games.
    pub fn runs(self, runs: u64) -> Self {
        let goal = Goal::Runs(runs);
        Self { goal, ..self }
    }

    /// Plays until the chance of a win, and of each ending, has a [margin](crate::Estimate::margin)
    /// of at most this. That is checked at fixed numbers of runs: 100, 200, ... 1000, 1100, ...
    /// 10,000, 11,000, and so on. With a margin of 0 it plays until it is stopped.
    pub fn precision(self, margin: f64) -> Self {
        let goal = Goal::Margin(margin);
        Self { goal, ..self }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops early if that is asked to.
    pub fn progress(self, progress: &Progress) -> Self {
        let progress = progress.clone();
        Self { progress, ..self }
    }

    /// Plays the games. If any has a fault, the error is that of the lowest run.
    pub fn run(&self) -> Result<Odds, Fault> {
        let mut tally = Tally::new(self.scenario.rules());
        let spares = Spares::default();
        // A game that a fault has stopped will never reach an ending.
        let is_stuck = (self.start.as_ref())
            .is_some_and(|game| game.status() == Status::Over && game.ending().is_none());
        while let Some(end) = self.next_stop(&tally) {
            if is_stuck || self.progress.is_stopped() {
                return Ok(self.odds(&tally, true));
            }
            self.play_until(end, &mut tally, &spares, None)?;
        }
        Ok(self.odds(&tally, false))
    }

    /// Plays exactly `runs` games, and also tells which of them were won. It adds to the games that
    /// `progress` has seen, but leaves it to the caller to say how many are expected.
    pub(crate) fn run_for_comparison(&self, runs: u64) -> Result<(Odds, Wins), Fault> {
        let wins = Wins::new(runs);
        let mut tally = Tally::new(self.scenario.rules());
        self.play_until(runs, &mut tally, &Spares::default(), Some(&wins))?;
        Ok((self.odds(&tally, tally.runs < runs), wins))
    }

    fn odds(&self, tally: &Tally, partial: bool) -> Odds {
        let basis = Basis::new(&self.scenario, self.seed, &self.player);
        Odds::new(self.scenario.rules(), basis, tally, partial)
    }

    fn play_until<'s>(
        &'s self,
        end: u64,
        tally: &mut Tally,
        spares: &Spares<'s>,
        wins: Option<&Wins>,
    ) -> Result<(), Fault> {
        let jobs = Jobs::new(tally.runs..end, &self.progress);
        let shares = jobs.share(self.threads, |jobs| {
            let spare = spares.lock().ok().and_then(|mut spares| spares.pop());
            // Memory that is made on its own thread lies apart from the others'.
            let mut runner = spare.unwrap_or_else(|| {
                Runner::new(&self.scenario, self.seed, ()).starting_from(self.start.as_deref())
            });
            let share = self.work(&mut runner, jobs, wins);
            if let Ok(mut spares) = spares.lock() {
                spares.push(runner);
            }
            share
        })?;
        shares.iter().for_each(|share| tally.merge(share));
        Ok(())
    }

    /// One thread's share.
    fn work(
        &self,
        runner: &mut Runner<'_, ()>,
        jobs: &Jobs<'_>,
        wins: Option<&Wins>,
    ) -> Result<Tally, Failure> {
        let (mut pilot, rules) = (Pilot::new(&self.player), self.scenario.rules());
        let mut tally = Tally::new(rules);
        loop {
            let (before, size) = (tally.runs, tally.runs_worth(CLAIM_EFFORT));
            let goes_on = jobs.take(size.max(1), |run| {
                let Some(ending) = runner.play(run, &mut pilot, self.progress.stop_flag())? else {
                    return Ok(());
                };
                wins.inspect(|wins| wins.note(run, rules.is_win(ending)));
                tally.add(runner, run, ending)
            })?;
            self.progress.add(tally.runs - before);
            if !goes_on {
                return Ok(tally);
            }
        }
    }

    /// The number of runs at which to look again, or `None` if there have been enough.
    fn next_stop(&self, tally: &Tally) -> Option<u64> {
        let runs = tally.runs;
        let decade = 10_u64.pow(runs.max(1).ilog10());
        let (stop, expected) = match self.goal {
            Goal::Runs(wanted) => (Some(wanted).filter(|_| runs < wanted), wanted),
            Goal::AboutASecond => {
                let (least, most) = DEFAULT_RUNS.into_inner();
                let affordable = tally.runs_worth(DEFAULT_EFFORT);
                let round = [1, 2, 5, 10].map(|times| times * decade);
                let next = round.into_iter().find(|&next| next > runs)?.max(least);
                let expected = affordable.min(most);
                (
                    Some(next).filter(|&next| next <= expected || runs == 0),
                    expected,
                )
            }
            Goal::Margin(margin) => {
                let odds = self.odds(tally, false);
                let is_loose = runs == 0 || odds.estimates().any(|e| e.margin() > margin);
                let needed = odds.estimates().map(|e| e.runs_for(margin) as u64).max();
                let next = runs.saturating_add((decade / 10).max(100));
                (is_loose.then_some(next), needed.unwrap_or(0).max(next))
            }
        };
        self.progress.expect(expected);
        stop
    }
}
