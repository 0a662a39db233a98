//! Finds where and when to send reinforcements.

mod options;
mod outcome;
mod prospects;
mod search;
mod trials;

use std::num::NonZero;
use std::time::Duration;

use crate::game::chance::Keyed;
use crate::game::{Arrival, Runner, Scenario};
use crate::odds::crew::default_threads;
use crate::odds::paired::Wins;
use crate::odds::{Odds, Progress, Simulation};
use crate::player::{Pilot, Player};
use options::Options;
use search::Search;
use trials::{Record, Trials};

pub use outcome::{Plan, PlanError, Tie};
pub use prospects::Prospects;

/// The first run number of a search, far beyond any that is reported on.
const SEARCH_RUNS: u64 = 1 << 40;
/// The default effort for each order, in simple moves: a few seconds.
const EFFORT_PER_ORDER: u64 = 2_200_000_000;
const MOST_GAMES_PER_ORDER: u64 = 2_000_000;
/// Beyond this many orders, the default effort grows no further.
const MOST_ORDERS_PAID_FOR: usize = 6;
const MOST_TIES: usize = 4;
/// After a stop, how long the odds with the plan are measured for at most, and those without it.
const TIME_AFTER_A_STOP: Duration = Duration::from_millis(150);

/// Searches the reinforcements that a quest allows for those that give the best chance of a win.
/// The result never depends on the threads.
///
/// ```
/// use gridquest::{Planner, QuestFile, Scenario};
///
/// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
/// let plan = Planner::new(&Scenario::new(&quest), 1).count(1).effort(100_000).run()?;
/// assert_eq!(plan.scenario.orders().len(), 1);
/// assert!(plan.gain.low > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Planner {
    scenario: Scenario,
    seed: u64,
    count: usize,
    effort: Option<u64>,
    player: Player,
    threads: NonZero<usize>,
    progress: Progress,
}

/// What a few games without further help show.
struct Reconnaissance {
    /// The last turn that is worth an order.
    horizon: u32,
    effort_per_game: u64,
}

impl Reconnaissance {
    /// The default games for a search, to two significant digits.
    fn games_for(&self, count: usize) -> u64 {
        let each = (EFFORT_PER_ORDER / self.effort_per_game)
            .clamp(Planner::LEAST_EFFORT, MOST_GAMES_PER_ORDER);
        let unit = 10_u64.pow(each.ilog10() - 1);
        each / unit * unit * count.min(MOST_ORDERS_PAID_FOR) as u64
    }
}

impl Planner {
    /// The fewest games that a search plays, whatever effort it is given.
    pub const LEAST_EFFORT: u64 = 2_000;
    /// The most games that a search plays. It remembers each result, and each plan.
    pub const MOST_EFFORT: u64 = 100_000_000;
    /// The most orders that one search looks for.
    pub const MOST_ORDERS: usize = 100;

    /// Looks for one order, to add to any that `scenario` has, with the quest's default player and
    /// on every core.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            count: 1,
            effort: None,
            player: Player::default_for(scenario.quest()),
            threads: default_threads(),
            progress: Progress::default(),
        }
    }

    /// Looks for this many orders.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Searches with about this many games. The default is a few seconds' worth for each order,
    /// which is counted and not timed, so a seed has one answer.
    pub fn effort(self, games: u64) -> Self {
        let effort = Some(games.clamp(Self::LEAST_EFFORT, Self::MOST_EFFORT));
        Self { effort, ..self }
    }

    /// Lets this player choose.
    pub fn player(self, player: Player) -> Self {
        Self { player, ..self }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and gives the best so far if that is asked to stop.
    pub fn progress(self, progress: &Progress) -> Self {
        let progress = progress.clone();
        Self { progress, ..self }
    }

    /// Searches, and then measures the best plan on fresh runs.
    pub fn run(&self) -> Result<Plan, PlanError> {
        self.check()?;
        let scouted = self.reconnoitre()?;
        let effort = self.effort.unwrap_or(scouted.games_for(self.count));
        let fresh_runs = (effort / self.count as u64 / 10).max(Self::LEAST_EFFORT / 2);
        self.progress.expect(effort + 2 * fresh_runs);
        let (ranking, (plans_tried, games)) = self.search(scouted.horizon, effort)?;
        let scenario = self.scenario_with(&ranking[0].draft);
        let in_full = |each| self.measure(each, fresh_runs, &self.progress);
        let mut fresh = [in_full(&scenario)?, in_full(&self.scenario)?];
        let partial = fresh.iter().any(|(odds, _)| odds.partial);
        if partial {
            // Even the best so far needs its odds.
            let runs = fresh_runs.min(scouted.games_for(1).div_ceil(100 * self.count as u64));
            let briefly = |each, runs| {
                let measure = |timed: &Progress| self.measure(each, runs, timed);
                Progress::default().with_time_limit(TIME_AFTER_A_STOP, measure)
            };
            let with = briefly(&scenario, runs)?;
            let without = briefly(&self.scenario, with.0.runs)?;
            fresh = [with, without];
        }
        let [(with, wins), (without, wins_without)] = fresh;
        Ok(Plan {
            scenario,
            given: self.scenario.arrivals().len(),
            with,
            without,
            gain: wins.less(&wins_without),
            rescue_run: wins.first_gain(&wins_without),
            ties: self.ties(&ranking),
            plans_tried,
            games,
            partial,
        })
    }

    fn check(&self) -> Result<(), PlanError> {
        let (count, most) = (self.count, Options::new(&self.scenario, 0).most());
        let reason = if self.scenario.rules().reinforcements.is_empty() {
            "this quest has no reinforcements to send: give it a [[reinforcements]] entry".into()
        } else if most == 0 {
            "this quest has no more reinforcements to send".into()
        } else if count == 0 || count > most.min(Self::MOST_ORDERS) {
            let more = if self.scenario.arrivals().is_empty() {
                ""
            } else {
                " more"
            };
            let most = most.min(Self::MOST_ORDERS);
            format!(
                "a plan for this quest can send from 1 to {most}{more} reinforcements, not {count}"
            )
        } else {
            return Ok(());
        };
        Err(PlanError::Refused(reason))
    }

    fn reconnoitre(&self) -> Result<Reconnaissance, PlanError> {
        const GAMES: u64 = 200;
        let mut runner = Runner::new(&self.scenario, self.seed, ());
        let (mut pilot, mut longest, mut effort) = (Pilot::new(&self.player), 0, 0);
        for run in self
            .progress
            .until_stopped(SEARCH_RUNS..SEARCH_RUNS + GAMES)
        {
            let played = runner.play(run, &mut pilot, self.progress.stop_flag());
            played.map_err(|fault| PlanError::Fault {
                fault,
                orders: self.scenario.orders(),
            })?;
            (longest, effort) = (runner.turns().max(longest), effort + runner.effort());
        }
        if self.progress.is_stopped() {
            // The cost of a game is unknown, so the worst is assumed.
            effort = GAMES * EFFORT_PER_ORDER;
        }
        // Help can make a game last longer than any without it.
        let horizon = longest.saturating_mul(2).saturating_add(10);
        Ok(Reconnaissance {
            horizon: horizon.min(self.scenario.max_turns().unwrap_or(horizon)),
            effort_per_game: effort.div_ceil(GAMES),
        })
    }

    /// The best plans in order, and how many plans and games it took to find them.
    fn search(&self, horizon: u32, games: u64) -> Result<(Vec<Record>, (u64, u64)), PlanError> {
        let mut search = Search {
            options: &Options::new(&self.scenario, horizon),
            count: self.count,
            trials: Trials::new(self, SEARCH_RUNS),
            luck: Keyed::new(self.seed, SEARCH_RUNS - 1),
            seen: Default::default(),
            progress: &self.progress,
        };
        let ranking = search.run(games)?;
        Ok((ranking, (search.trials.plans.max(1), search.trials.games)))
    }

    fn measure(
        &self,
        scenario: &Scenario,
        runs: u64,
        progress: &Progress,
    ) -> Result<(Odds, Wins), PlanError> {
        let simulation = Simulation::new(scenario, self.seed).player(self.player.clone());
        let simulation = simulation.threads(self.threads).progress(progress);
        let orders = scenario.orders();
        (simulation.run_for_comparison(runs)).map_err(|fault| PlanError::Fault { fault, orders })
    }

    /// Those that have been played for long enough to count, and are not clearly behind.
    fn ties(&self, ranking: &[Record]) -> Vec<Tie> {
        let rivals = ranking[1..].iter().filter(|rival| rival.blocks() > 0);
        let rivals = rivals.take(MOST_TIES).map(|rival| Tie {
            orders: self.scenario_with(&rival.draft).orders(),
            difference: rival.less(&ranking[0]),
        });
        rivals
            .filter(|rival| !rival.difference.is_clear())
            .collect()
    }

    fn scenario_with(&self, orders: &[Arrival]) -> Scenario {
        let arrivals = [self.scenario.arrivals(), orders].concat();
        self.scenario.clone().with_arrivals(arrivals.into())
    }
}
