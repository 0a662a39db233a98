//! A quest, and all that stays the same while its settings vary.

use std::num::NonZero;
use std::sync::Arc;

use super::error::{BalanceError, place, refuse};
use crate::game::{Order, Scenario};
use crate::odds::job_pool::default_threads;
use crate::odds::series::Series;
use crate::odds::shard::Identity;
use crate::odds::{Basis, Progress};
use crate::player::Player;
use crate::quest::{Objective, Quest, QuestFile, Setting, Side};
use crate::solve::{SolveError, Solver};

/// About the steps that loading a quest takes, for each byte of its text.
const STEPS_PER_BYTE: u64 = 50;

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
    discount: f64,
    pub(super) objective: Option<Objective>,
    player: Option<Player>,
    /// The deadline and the states of a best player.
    best: Option<(Option<u32>, u64)>,
    threads: NonZero<usize>,
    pub(super) seed: u64,
    pub(super) progress: Progress,
    pub(super) loading: Progress,
}

/// One way to play: a quest, and how.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub bench: Arc<Workbench>,
    pub varied: Vec<Setting>,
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
            discount: 1.0,
            objective: None,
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

    /// Makes a reward in turn t count `discount` to the power t - 1 times. It is from 0 to 1.
    pub fn discount(self, discount: f64) -> Self {
        Self { discount, ..self }
    }

    /// Sweeps, tunes, compares or ranks by this, in place of the chance of a win.
    pub fn objective(self, objective: Objective) -> Self {
        let objective = Some(objective);
        Self { objective, ..self }
    }

    /// Lets this player choose. A solved policy fits only its own settings, so for the best play at
    /// each point, use [`Workbench::best_player`].
    pub fn player(self, player: Player) -> Self {
        let player = Some(player);
        Self { player, ..self }
    }

    /// Lets the best player choose on each side that [`Workbench::player`] gives to one, and for its
    /// objective, or else in place of any other on the first side. It is [solved](Solver::policy)
    /// afresh for each choice of settings, from so many `states`, up to the turn `within`.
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

    /// Counts in `loading` the points that are loaded as a sweep, a tuning or a sensitivity is
    /// made. They are stopped by [`Workbench::progress`].
    pub fn loading_progress(self, loading: &Progress) -> Self {
        let loading = loading.clone();
        Self { loading, ..self }
    }

    /// With the seed, the threads and the progress of `first`.
    pub(super) fn run_like(&self, first: &Self) -> Self {
        Self {
            seed: first.seed,
            threads: first.threads,
            progress: first.progress.clone(),
            ..self.clone()
        }
    }

    /// The objective that was stated, or else the default.
    pub(super) fn aim(&self) -> Objective {
        self.objective.clone().unwrap_or_default()
    }

    pub(super) fn solves(&self) -> bool {
        self.best.is_some()
    }

    pub(super) fn fixes(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.name() == name)
    }

    pub(super) fn load(&self, varied: &[Setting]) -> Result<Quest, BalanceError> {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Load);
        let loaded = self
            .file
            .load_without_warnings(&[&self.settings, varied].concat());
        loaded.map_err(|error| BalanceError::Load {
            settings: varied.into(),
            error,
        })
    }

    pub(super) fn scenario(&self, varied: &[Setting]) -> Result<Scenario, BalanceError> {
        let discounted = Scenario::new(&self.load(varied)?).with_discount(self.discount);
        discounted
            .or_else(|error| refuse(error.to_string()))?
            .with_max_turns(Some(self.max_turns))
            .with_orders(&self.orders)
            .or_else(|error| refuse(format!("{}: {error}", place(varied))))
    }

    /// The scenario with nothing varied, which must have the objective.
    pub(super) fn written(&self) -> Result<Scenario, BalanceError> {
        let written = self.scenario(&[])?;
        let checked = written.quest().check_objective(&self.aim());
        checked.or_else(|error| refuse(error.to_string()))?;
        Ok(written)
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

    /// What the shards of `work` on this bench share. `written` is the scenario with nothing varied.
    pub(super) fn identity(&self, work: &str, written: &Scenario) -> Identity {
        let series = self.series(written, self.seed);
        let identity = Identity::new(work, &series);
        let Some((within, states)) = self.best else {
            return identity;
        };
        let within = within.map(|turns| format!(" within {turns}"));
        let name = format!("best of {states} states{}", within.unwrap_or_default());
        self.solved_sides().fold(identity, |identity, side| {
            let aim = series.player.on(side).objective().cloned();
            identity.with(
                side.name(),
                format!("{name} for {:?}", aim.unwrap_or_default()),
            )
        })
    }

    /// The sides that are solved afresh for each choice of settings.
    fn solved_sides(&self) -> impl Iterator<Item = Side> {
        let given = self.player.as_ref().filter(|players| players.has_best());
        let is_best = move |&side: &Side| match given {
            Some(players) => matches!(players.on(side), Player::Best(_)),
            None => side == Side::Player,
        };
        (Side::BOTH.into_iter().filter(is_best)).filter(|_| self.solves())
    }

    /// A digest of all that decides its games.
    pub(super) fn digest(&self) -> Option<String> {
        Some(self.identity("", &self.scenario(&[]).ok()?).digest())
    }

    pub(super) fn basis(&self, written: &Scenario) -> Basis {
        let mut basis = Basis::new(written, self.seed, &self.series(written, self.seed).player);
        if self.solved_sides().any(|side| side == Side::Player) {
            basis.player = basis.player.map(|_| "best".into());
        }
        basis
    }

    /// With the player that was given, or else the default one.
    pub(super) fn series(&self, scenario: &Scenario, seed: u64) -> Series {
        let player = self.player.clone();
        Series {
            scenario: scenario.clone(),
            seed,
            player: player.unwrap_or_else(|| Player::default_for(scenario.quest())),
            start: None,
            threads: self.threads,
            progress: self.progress.clone(),
        }
    }

    /// Counts a load against the slice.
    pub(super) async fn reserve_a_load(&self) {
        let bytes = self.file.text().len() as u64;
        self.progress.reserve(STEPS_PER_BYTE * bytes).await;
    }

    /// `players`, with the best player solved for `scenario`, if that plays.
    async fn solved(&self, scenario: &Scenario, players: Player) -> Result<Player, SolveError> {
        let Some((within, states)) = self.best else {
            return Ok(players);
        };
        // Its states are not counted among the games.
        let progress = self.progress.with_own_counts();
        let solver = Solver::new(scenario)
            .states(states)
            .threads(self.threads)
            .progress(&progress);
        let solver = within.into_iter().fold(solver, Solver::within);
        if players.has_best() {
            return solver.find_players(&players).await;
        }
        let opponent = players.on(Side::Opponent);
        let (policy, _) = solver.opponent(opponent).find_policy().await?;
        Ok(Player::Best(policy).against(opponent))
    }

    /// Loads the quest, unless it is `loaded` already, and solves it if the best player plays.
    pub(super) async fn prepare(
        &self,
        loaded: Option<&Scenario>,
        varied: &[Setting],
        seed: u64,
    ) -> Result<Series, BalanceError> {
        self.reserve_a_load().await;
        let scenario = loaded.map_or_else(|| self.scenario(varied), |it| Ok(it.clone()))?;
        let mut series = self.series(&scenario, seed);
        let solved = self.solved(&scenario, series.player).await;
        series.player = solved.map_err(|error| BalanceError::Solve {
            settings: varied.into(),
            error,
        })?;
        Ok(series)
    }
}
