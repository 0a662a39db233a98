//! The ways to run a solver: to the end, in slices, or for a policy.

use super::search::Search;
use super::{Solution, SolveError, Solver, Stop};
use crate::odds::Task;
use crate::odds::task::finish;
use crate::player::Policy;

impl Solver {
    /// Works until the gap is closed, or a limit is reached.
    pub fn run(&self) -> Result<Solution, SolveError> {
        self.run_watched(|_| {})
    }

    /// As [`Solver::run`], and shows `watch` the bounds each time that they may have improved.
    pub fn run_watched(&self, watch: impl FnMut(&Solution)) -> Result<Solution, SolveError> {
        self.work_in_time(&mut Search::new(self), watch)
    }

    /// The work of [`Solver::run`], in slices, and with no time limit. Its result so far has the
    /// latest bounds, which are as true as the last.
    ///
    /// ```
    /// # use gridquest::{QuestFile, Scenario, Solver};
    /// let scenario = Scenario::new(&QuestFile::bundled("middle-earth")?.load()?);
    /// let mut task = Solver::new(&scenario).start();
    /// task.advance(10_000_000)?;
    /// let so_far = task.result().unwrap();
    /// assert!(so_far.stop.is_none() && so_far.states > 0 && so_far.upper > 0.99);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Task<Solution, SolveError> {
        Task::new(&self.progress, |progress, show| {
            let solver = self.clone().progress(&progress);
            async move {
                let mut search = Search::new(&solver);
                show(search.solution(&solver, None));
                solver.work(&mut search, |so_far| show(*so_far)).await
            }
        })
    }

    /// The best play that it can find, for [`Player::Best`](crate::Player::Best) in this scenario.
    /// Unless it has a time limit or is stopped, that is the same on any machine. If it is stopped
    /// it returns soon, and may leave out some of what it has found.
    pub fn policy(&self) -> Result<(Policy, Solution), SolveError> {
        finish(self.find_policy())
    }

    /// It may be part of a task only if it has no time limit.
    pub(crate) async fn find_policy(&self) -> Result<(Policy, Solution), SolveError> {
        let most_states = Some(self.most_states).filter(|&most| most < u64::MAX);
        let solver = self
            .clone()
            .states(most_states.unwrap_or(Self::DEFAULT_POLICY_STATES));
        (solver.progress).expect(solver.progress.done() + solver.most_states);
        let mut search = Search::new(&solver);
        search.guides_play = true;
        let solution = match solver.time_limit {
            Some(_) => solver.work_in_time(&mut search, |_| {})?,
            None => solver.work(&mut search, |_| {}).await?,
        };
        Ok((search.policy(&solver).await, solution))
    }

    fn work_in_time(
        &self,
        search: &mut Search,
        watch: impl FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        let mut solution =
            self.stopping_after(self.time_limit, |timed| finish(timed.work(search, watch)))?;
        if solution.stop == Some(Stop::Interrupted) && !self.progress.is_stopped() {
            solution.stop = Some(Stop::Time);
        }
        Ok(solution)
    }

    async fn work(
        &self,
        search: &mut Search,
        mut watch: impl FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        loop {
            search.explore_more(self).await?;
            let stop = search.improve_bounds(self).await;
            let solution = search.solution(self, stop);
            if stop.is_some() {
                return Ok(solution);
            }
            watch(&solution);
        }
    }
}
