//! A quest, and all that stays the same while its settings vary.

use std::num::NonZero;
use std::ops::Range;

use super::error::{BalanceError, place, refuse};
use crate::game::{Order, Scenario};
use crate::odds::batch::Batch;
use crate::odds::job_pool::default_threads;
use crate::odds::measured::Measured;
use crate::odds::series::Series;
use crate::odds::shard::Identity;
use crate::odds::{Basis, Progress};
use crate::player::Player;
use crate::quest::{Quest, QuestFile, Setting};
use crate::solve::Solver;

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

    /// Lets this player choose. A solved policy fits only its own settings, so for the best play at
    /// each point, use [`Workbench::best_player`].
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
        let loaded = self
            .file
            .load_without_warnings(&[&self.settings, varied].concat());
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

    /// What the shards of `work` on this bench share. `written` is the scenario with nothing varied.
    pub(super) fn identity(&self, work: &str, written: &Scenario) -> Identity {
        let identity = Identity::new(work, &self.series(written, self.seed));
        match self.best {
            Some((None, states)) => identity.with("player", format!("best of {states} states")),
            Some((Some(turns), states)) => {
                identity.with("player", format!("best of {states} states within {turns}"))
            }
            None => identity,
        }
    }

    pub(super) fn basis(&self, written: &Scenario) -> Basis {
        let mut basis = Basis::new(written, self.seed, &self.series(written, self.seed).player);
        if self.best.is_some() {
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
    async fn reserve_a_load(&self) {
        let bytes = self.file.text().len() as u64;
        self.progress.reserve(STEPS_PER_BYTE * bytes).await;
    }

    /// The best player for `scenario`, if that is who plays.
    async fn solved_player(
        &self,
        scenario: &Scenario,
        varied: &[Setting],
    ) -> Result<Option<Player>, BalanceError> {
        let Some((within, states)) = self.best else {
            return Ok(None);
        };
        // Its states are not counted among the games.
        let progress = self.progress.with_own_counts();
        let solver = Solver::new(scenario)
            .states(states)
            .threads(self.threads)
            .progress(&progress);
        let solver = within.into_iter().fold(solver, Solver::within);
        match solver.find_policy().await {
            Ok((policy, _)) => Ok(Some(Player::Best(policy))),
            Err(error) => Err(BalanceError::Solve {
                settings: varied.into(),
                error,
            }),
        }
    }

    /// Plays these `runs` of `seed`, or fewer if the work is stopped. `written` is the
    /// scenario with nothing varied.
    pub(super) async fn play(
        &self,
        written: &Scenario,
        varied: &[Setting],
        seed: u64,
        runs: Range<u64>,
    ) -> Result<Measured, BalanceError> {
        self.reserve_a_load().await;
        // After a stop no game is played, so loading would only keep the caller waiting.
        let scenario = match varied.is_empty() || self.progress.is_stopped() {
            true => written.clone(),
            false => self.scenario(varied)?,
        };
        let mut series = self.series(&scenario, seed);
        if let Some(best) = self.solved_player(&scenario, varied).await? {
            series.player = best;
        }
        let measured = Measured::play(&series, runs).await;
        measured.map_err(|failure| BalanceError::Fault {
            settings: varied.into(),
            fault: failure.error.into(),
        })
    }

    /// The games to play at a point: those `asked` for, or else about as many as take `effort`,
    /// to judge by a few games at each of `samples`. Effort is counted, so a seed has one answer.
    pub(super) async fn runs(
        &self,
        asked: Option<u64>,
        effort: u64,
        samples: &[Vec<Setting>],
    ) -> Result<u64, BalanceError> {
        match asked {
            Some(runs @ 1..=Self::MOST_RUNS) => return Ok(runs),
            Some(_) => return refuse(format!("runs must be from 1 to {}", Self::MOST_RUNS)),
            None => {}
        }
        let (mut total, mut count) = (0, 0);
        for varied in samples {
            self.reserve_a_load().await;
            if self.progress.is_stopped() {
                break;
            }
            total += self.effort_of_a_game(&self.scenario(varied)?).await;
            count += 1;
        }
        let affordable = (effort * count / total.max(1)).clamp(10, 500_000);
        let decade = 10_u64.pow(affordable.ilog10());
        Ok(affordable / decade * decade)
    }

    async fn effort_of_a_game(&self, scenario: &Scenario) -> u64 {
        const MOST_GAMES: u64 = 32;
        const MOST_EFFORT: u64 = 2_000_000;
        let series = self.series(scenario, self.seed).uncounted();
        let mut batch = Batch::new(&series, 0..0);
        for games in 1..=MOST_GAMES {
            series.progress.pause().await;
            batch.extend_to(games);
            let played =
                batch.share_runners(|runner| batch.play(runner, |_, run| run, |_, _, _| Ok(())));
            // A fault is left for the real games to meet and report.
            if played.is_err() || batch.cost().games < games || batch.cost().effort >= MOST_EFFORT {
                break;
            }
        }
        batch.cost().effort / batch.cost().games.max(1)
    }
}
