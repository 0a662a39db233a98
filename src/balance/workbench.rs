//! A quest, and all that stays the same while its settings vary.

use std::num::NonZero;

use super::error::{BalanceError, place, refuse};
use crate::game::{Order, Runner, Scenario};
use crate::odds::crew::default_threads;
use crate::odds::paired::Wins;
use crate::odds::{Basis, Odds, Progress, Simulation};
use crate::player::{Pilot, Player};
use crate::quest::{Quest, QuestFile, Setting};
use crate::solve::Solver;

/// A quest, and all that stays the same while its settings vary.
///
/// ```
/// use gridquest::{Order, QuestFile, Setting, Square, Sweep, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("dragons-hollow")?, 1)
///     .settings(&[Setting::new("timmy.health", "20")])
///     .orders(&[Order::new(2, Square::new(0, 8))]);
/// assert!(Sweep::new(&bench, &["spawn_chance=0..1".parse()?]).is_ok());
/// assert!(Sweep::new(&bench, &["spawn_chance=0..2".parse()?]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Workbench {
    file: QuestFile,
    settings: Vec<Setting>,
    orders: Vec<Order>,
    max_turns: u32,
    player: Option<Player>,
    /// The deadline and the states of a best player.
    best: Option<(Option<u32>, u64)>,
    threads: NonZero<usize>,
    pub(super) seed: u64,
    pub(super) progress: Progress,
    loading: Progress,
}

impl Workbench {
    /// The most games that are played with any one choice of settings.
    pub const MOST_RUNS: u64 = 100_000_000;

    /// With no reinforcements, the default turn limit and player, and every core.
    pub fn new(file: &QuestFile, seed: u64) -> Self {
        Self {
            file: file.clone(),
            settings: Vec::new(),
            orders: Vec::new(),
            max_turns: Scenario::DEFAULT_MAX_TURNS,
            player: None,
            best: None,
            threads: default_threads(),
            seed,
            progress: Progress::default(),
            loading: Progress::default(),
        }
    }

    /// Uses these settings in every game. They count as part of the quest as written.
    pub fn settings(self, settings: &[Setting]) -> Self {
        let settings = settings.into();
        Self { settings, ..self }
    }

    /// Sends these reinforcements in every game.
    pub fn orders(self, orders: &[Order]) -> Self {
        let orders = orders.into();
        Self { orders, ..self }
    }

    /// Ends a game that is unfinished after this turn as `out-of-turns`.
    pub fn max_turns(self, max_turns: u32) -> Self {
        Self { max_turns, ..self }
    }

    /// Lets this player choose.
    pub fn player(self, player: Player) -> Self {
        let player = Some(player);
        Self { player, ..self }
    }

    /// Lets the best player choose, in place of any other. It is [solved](Solver::policy) afresh for
    /// each choice of settings, from so many `states`, to win by the end of the turn `within`.
    pub fn best_player(self, within: Option<u32>, states: u64) -> Self {
        let best = Some((within, states));
        Self { best, ..self }
    }

    /// Uses at most this many threads. No result depends on them.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops early if that is asked to.
    pub fn progress(self, progress: &Progress) -> Self {
        let progress = progress.clone();
        Self { progress, ..self }
    }

    /// Counts in `loading` the points that [`Sweep::new`](crate::Sweep::new) and
    /// [`Tuning::new`](crate::Tuning::new) load. They are stopped by [`Workbench::progress`].
    pub fn loading_progress(self, loading: &Progress) -> Self {
        let loading = loading.clone();
        Self { loading, ..self }
    }

    pub(super) fn fixes(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.name() == name)
    }

    pub(super) fn load(&self, varied: &[Setting]) -> Result<Quest, BalanceError> {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Load);
        let loaded = self.file.load_with(&[&self.settings, varied].concat());
        loaded.map_err(|error| BalanceError::Load {
            settings: varied.into(),
            error,
        })
    }

    pub(super) fn scenario(&self, varied: &[Setting]) -> Result<Scenario, BalanceError> {
        Scenario::new(&self.load(varied)?)
            .with_max_turns(Some(self.max_turns))
            .with_orders(&self.orders)
            .or_else(|error| refuse(format!("{}: {error}", place(varied))))
    }

    /// Loads the quest at `count` points, to refuse a bad one, until the work is stopped.
    pub(super) fn check(
        &self,
        count: usize,
        points: impl Iterator<Item = Vec<Setting>>,
    ) -> Result<(), BalanceError> {
        self.loading.expect(self.loading.done() + count as u64);
        for varied in self.progress.until_stopped(points) {
            self.scenario(&varied)?;
            self.loading.add(1);
        }
        Ok(())
    }

    fn player_of(&self, scenario: &Scenario) -> Player {
        (self.player.clone()).unwrap_or_else(|| Player::default_for(scenario.quest()))
    }

    pub(super) fn basis(&self, written: &Scenario) -> Basis {
        let mut basis = Basis::new(written, self.seed, &self.player_of(written));
        if self.best.is_some() {
            basis.player = basis.player.map(|_| "best".into());
        }
        basis
    }

    fn solved_player(
        &self,
        scenario: &Scenario,
        varied: &[Setting],
    ) -> Result<Player, BalanceError> {
        let Some((within, states)) = self.best else {
            return Ok(self.player_of(scenario));
        };
        // Its states are not counted among the games.
        let progress = self.progress.with_own_counts();
        let solver = Solver::new(scenario)
            .states(states)
            .threads(self.threads)
            .progress(&progress);
        match within.into_iter().fold(solver, Solver::within).policy() {
            Ok((policy, _)) => Ok(Player::Best(policy)),
            Err(error) => Err(BalanceError::Solve {
                settings: varied.into(),
                error,
            }),
        }
    }

    /// Plays the first `runs` runs of `seed`, or fewer if the work is stopped. `written` is the
    /// scenario with nothing varied.
    pub(super) fn play(
        &self,
        written: &Scenario,
        varied: &[Setting],
        seed: u64,
        runs: u64,
    ) -> Result<(Odds, Wins), BalanceError> {
        // After a stop no game is played, so loading would only keep the caller waiting.
        let scenario = match varied.is_empty() || self.progress.is_stopped() {
            true => written.clone(),
            false => self.scenario(varied)?,
        };
        Simulation::new(&scenario, seed)
            .player(self.solved_player(&scenario, varied)?)
            .threads(self.threads)
            .progress(&self.progress)
            .run_for_comparison(runs)
            .map_err(|fault| BalanceError::Fault {
                settings: varied.into(),
                fault: fault.into(),
            })
    }

    /// The games to play at a point: those `asked` for, or else about as many as take `effort`,
    /// to judge by a few games at each of `samples`. Effort is counted, so a seed has one answer.
    pub(super) fn runs(
        &self,
        asked: Option<u64>,
        effort: u64,
        samples: impl Iterator<Item = Vec<Setting>>,
    ) -> Result<u64, BalanceError> {
        match asked {
            Some(runs @ 1..=Self::MOST_RUNS) => return Ok(runs),
            Some(_) => return refuse(format!("runs must be from 1 to {}", Self::MOST_RUNS)),
            None => {}
        }
        let (mut total, mut count) = (0, 0);
        for varied in self.progress.until_stopped(samples) {
            total += self.effort_of_a_game(&self.scenario(&varied)?);
            count += 1;
        }
        let affordable = (effort * count / total.max(1)).clamp(10, 500_000);
        let decade = 10_u64.pow(affordable.ilog10());
        Ok(affordable / decade * decade)
    }

    fn effort_of_a_game(&self, scenario: &Scenario) -> u64 {
        const MOST_GAMES: u64 = 32;
        const MOST_EFFORT: u64 = 2_000_000;
        let player = self.player_of(scenario);
        let (mut runner, mut pilot) = (Runner::new(scenario, self.seed, ()), Pilot::new(&player));
        let (mut effort, mut games) = (0, 0);
        // A fault is left for the real games to meet and report.
        while games < MOST_GAMES
            && effort < MOST_EFFORT
            && !self.progress.is_stopped()
            && let Ok(Some(_)) = runner.play(games, &mut pilot, self.progress.stop_flag())
        {
            (effort, games) = (effort + runner.effort(), games + 1);
        }
        effort / games.max(1)
    }
}
