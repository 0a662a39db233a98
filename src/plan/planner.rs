//! Sizes a search for reinforcements, and measures the plan that it finds.

use std::num::NonZero;
use std::time::Duration;

use super::options::Options;
use super::sample::{LEAST_GAMES, Sample};
use super::search::Search;
use super::trials::{Aim, Candidate, Trials, adding, fault};
use super::{Plan, PlanError, Tie};
use crate::game::Scenario;
use crate::odds::baseline::{Baseline, Paired, Shared};
use crate::odds::series::Series;
use crate::odds::tally::Tally;
use crate::odds::task::finish;
use crate::odds::{Odds, Progress, Task};
use crate::player::Player;
use crate::quest::Objective;

const MOST_TIES: usize = 4;
/// After a stop, how long the odds with and without the plan are measured for at most.
const TIME_AFTER_A_STOP: Duration = Duration::from_millis(300);

/// Searches the reinforcements that a quest allows for those that give the best chance of a win,
/// or the best of another objective. The result never depends on the threads.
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
    pub(super) series: Series,
    pub(super) count: usize,
    pub(super) effort: Option<u64>,
    objective: Objective,
}

impl Planner {
    /// The fewest games that a search plays, whatever effort it is given.
    pub const LEAST_EFFORT: u64 = LEAST_GAMES;
    /// The most games that a search plays. It remembers each result, and each plan.
    pub const MOST_EFFORT: u64 = 100_000_000;
    /// The most orders that one search looks for.
    pub const MOST_ORDERS: usize = 100;

    /// Looks for one order, to add to any that `scenario` has, with the quest's default player and
    /// on every core.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            series: Series::new(scenario, seed),
            count: 1,
            effort: None,
            objective: Objective::default(),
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

    /// Looks for the most of this, or the least, in place of the most wins.
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Lets this player choose.
    pub fn player(mut self, player: Player) -> Self {
        self.series.player = player;
        self
    }

    /// Uses at most this many threads.
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.series.threads = threads;
        self
    }

    /// Reports to `progress`, and gives the best so far if that is asked to stop.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.series.progress = progress.clone();
        self
    }

    /// Searches, and then measures the best plan on fresh runs.
    pub fn run(&self) -> Result<Plan, PlanError> {
        let sample = finish(self.prepare())?;
        let plan = finish(self.work(&sample, drop))?;
        if !plan.partial {
            return Ok(plan);
        }
        // Even the best so far needs its odds.
        let few = sample.games_for(1).div_ceil(100 * self.count as u64);
        let most = few.min(self.fresh_runs(&sample));
        Progress::default().with_time_limit(TIME_AFTER_A_STOP, |timed| {
            let (planner, mut plan) = (self.clone().progress(timed), plan);
            for quarters in (0..=most.ilog(4)).rev() {
                plan = finish(planner.measure(plan, most / 4_u64.pow(quarters)))?;
            }
            Ok(plan)
        })
    }

    /// The same work, in slices. Its result so far is the best plan yet, once some have been
    /// compared. That is partial, and its odds are from no runs: simulate its scenario to have them.
    ///
    /// ```
    /// # use gridquest::{Planner, QuestFile, Scenario};
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let mut task = Planner::new(&scenario, 1).effort(100_000).start();
    /// while task.result().is_none() {
    ///     task.advance(1_000_000)?;
    /// }
    /// let best_yet = task.result().unwrap();
    /// assert!(best_yet.partial && best_yet.scenario.orders().len() == 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Task<Plan, PlanError> {
        Task::new(&self.series.progress, |progress, show| {
            let planner = self.clone().progress(&progress);
            async move { planner.work(&planner.prepare().await?, show).await }
        })
    }

    async fn prepare(&self) -> Result<Sample, PlanError> {
        self.check()?;
        Sample::take(&self.series).await
    }

    async fn work(&self, sample: &Sample, show: impl Fn(Plan) + Sync) -> Result<Plan, PlanError> {
        let (games, fresh_runs) = (self.games(sample), self.fresh_runs(sample));
        self.series.progress.expect(games + 2 * fresh_runs);
        let watch = |ranking: &[Candidate], trials: &Trials<'_>| show(self.plan(ranking, trials));
        let mut search = Search::new(
            &self.series,
            self.aim()?,
            self.count,
            sample.horizon,
            &watch,
        );
        let ranking = search.run(games).await?;
        let plan = self.plan(&ranking, &search.trials);
        let plan = self.measure(plan, fresh_runs).await?;
        let partial = plan.with.runs < fresh_runs;
        Ok(Plan { partial, ..plan })
    }

    fn games(&self, sample: &Sample) -> u64 {
        self.effort.unwrap_or(sample.games_for(self.count))
    }

    fn fresh_runs(&self, sample: &Sample) -> u64 {
        (self.games(sample) / self.count as u64 / 10).max(Self::LEAST_EFFORT / 2)
    }

    pub(super) fn aim(&self) -> Result<Aim, PlanError> {
        let quantity = self.objective.quantity(self.series.scenario.rules());
        Ok(Aim {
            quantity: quantity.map_err(|error| PlanError::Refused(error.to_string()))?,
            is_minimised: self.objective.is_minimised(),
        })
    }

    fn check(&self) -> Result<(), PlanError> {
        self.aim()?;
        let scenario = &self.series.scenario;
        let (count, most) = (self.count, Options::new(scenario, 0).most());
        let reason = if scenario.rules().reinforcements.is_empty() {
            "this quest has no reinforcements to send: give it a [[reinforcements]] entry".into()
        } else if most == 0 {
            "this quest has no more reinforcements to send".into()
        } else if count == 0 || count > most.min(Self::MOST_ORDERS) {
            let more = if scenario.arrivals().is_empty() {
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

    /// `plan` with its odds from so many `runs`, or as it was if the work is stopped.
    async fn measure(&self, plan: Plan, runs: u64) -> Result<Plan, PlanError> {
        let (given, helped) = (&self.series, self.series.of(plan.scenario.clone()));
        let without = Baseline::play(given.clone(), 0..runs).await;
        let without = without.map_err(|failure| fault(given, failure))?;
        let shared = Shared::new(&helped.scenario, &given.scenario);
        let with = without.compare(&helped, &shared).await;
        let with = with.map_err(|failure| fault(&helped, failure))?;
        if with.tally.runs < runs {
            return Ok(plan);
        }
        let differences = with.differences(&shared, 1.0);
        Ok(Plan {
            with: Odds::new(&helped, &with.tally, false),
            without: Odds::new(given, &without.tally, false),
            gain: differences["win"],
            differences,
            rescue_run: with.first_better(&shared, &self.objective),
            ..plan
        })
    }

    /// The first of `ranking`, with its odds still to be measured.
    fn plan(&self, ranking: &[Candidate], trials: &Trials<'_>) -> Plan {
        let given = &self.series.scenario;
        let helped = self.series.of(adding(given, &ranking[0].draft));
        let unknown = |series| Odds::new(series, &Tally::new(given.rules()), true);
        let shared = Shared::new(given, given);
        let differences = Paired::new(given, &shared).differences(&shared, 1.0);
        Plan {
            scenario: helped.scenario.clone(),
            given: given.arrivals().len(),
            with: unknown(&helped),
            without: unknown(&self.series),
            gain: differences["win"],
            objective: self.objective.clone(),
            differences,
            rescue_run: None,
            ties: self.ties(ranking),
            plans_tried: trials.plans.max(1),
            games: trials.games,
            partial: true,
        }
    }

    /// Those that have been played for long enough to count, and are not clearly behind.
    fn ties(&self, ranking: &[Candidate]) -> Vec<Tie> {
        let rivals = ranking[1..]
            .iter()
            .filter(|rival| rival.scores.blocks() > 0);
        let rivals = rivals.take(MOST_TIES).map(|rival| Tie {
            orders: adding(&self.series.scenario, &rival.draft).orders(),
            difference: rival.scores.less(&ranking[0].scores),
        });
        rivals
            .filter(|rival| !rival.difference.is_clear())
            .collect()
    }
}
