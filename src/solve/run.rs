//! The ways to run a solver: to the end, in slices, or for a policy.

use super::search::Search;
use super::{Solution, SolveError, Solver, Stop};
use crate::game::Scenario;
use crate::odds::Task;
use crate::odds::task::finish;
use crate::player::{Player, Policy};
use crate::quest::Side;

impl Solver {
    /// Works until the gap is closed, or a limit is reached.
    pub fn run(&self) -> Result<Solution, SolveError> {
        self.run_watched(|_| {})
    }

    /// As [`Solver::run`], and shows `watch` the bounds each time that they may have improved.
    pub fn run_watched(&self, watch: impl FnMut(&Solution)) -> Result<Solution, SolveError> {
        self.work_in_time(&mut Search::new(self, false)?, watch)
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
                let mut search = Search::new(&solver, false)?;
                show(search.solution(None));
                solver.work(&mut search, |so_far| show(*so_far)).await
            }
        })
    }

    /// The best play that it can find, for [`Player::Best`](crate::Player::Best) in this scenario.
    /// Unless it has a time limit or is stopped, that is the same on any machine. If it is stopped
    /// it returns soon, and may leave out some of what it has found.
    ///
    /// It has the best play for both sides, and gets at least what the solution says. Where the
    /// objective has no bound, it plays as if [within](Self::within) the scenario's turn limit.
    pub fn policy(&self) -> Result<(Policy, Solution), SolveError> {
        finish(self.find_policy())
    }

    /// `players`, with a new [policy](Self::policy) for the same objective on each side that
    /// [`Player::Best`] steers. On the first side, that is the best reply to the second.
    ///
    /// ```
    /// use gridquest::{Player, QuestFile, Scenario, Simulation, Solver};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let unsolved = Player::Best(Solver::new(&scenario).states(0).policy()?.0);
    /// let best = Solver::new(&scenario).solve_for(&unsolved)?;
    /// assert!(Simulation::new(&scenario, 1).player(best).runs(1000).run()?.win.share > 0.78);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_for(&self, players: &Player) -> Result<Player, SolveError> {
        finish(self.find_players(players))
    }

    pub(crate) async fn find_players(&self, players: &Player) -> Result<Player, SolveError> {
        let mut sides = Side::BOTH.map(|side| players.on(side).clone());
        let is_best = |player: &Player| matches!(player, Player::Best(_));
        if let Some(objective) = sides
            .iter()
            .find(|one| is_best(one))
            .and_then(Player::objective)
        {
            let solver = self
                .clone()
                .objective(objective.clone())
                .opponent(&sides[1]);
            let best = Player::Best(solver.find_policy().await?.0);
            for player in sides.iter_mut().filter(|one| is_best(one)) {
                *player = best.clone();
            }
        }
        let [first, second] = sides;
        Ok(match players {
            Player::Pair(_) => first.against(&second),
            _ => first,
        })
    }

    /// It may be part of a task only if it has no time limit.
    pub(crate) async fn find_policy(&self) -> Result<(Policy, Solution), SolveError> {
        let most_states = Some(self.most_states).filter(|&most| most < u64::MAX);
        let solver = self
            .clone()
            .states(most_states.unwrap_or(Self::DEFAULT_POLICY_STATES));
        (solver.progress).expect(solver.progress.done() + solver.most_states);
        let (mut search, mut solution) = solver.search_for_play().await?;
        if solution.stop == Some(Stop::Unbounded) && self.within.is_none() {
            let turns = (self.scenario.max_turns()).unwrap_or(Scenario::DEFAULT_MAX_TURNS);
            (search, solution) = solver.clone().within(turns).search_for_play().await?;
        }
        Ok((search.policy(&solver).await, solution))
    }

    async fn search_for_play(&self) -> Result<(Search, Solution), SolveError> {
        let mut search = Search::new(self, true)?;
        let solution = match self.time_limit {
            Some(_) => self.work_in_time(&mut search, |_| {})?,
            None => self.work(&mut search, |_| {}).await?,
        };
        Ok((search, solution))
    }

    pub(super) fn work_in_time(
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
            let solution = search.solution(stop);
            if stop.is_some() {
                return Ok(solution);
            }
            watch(&solution);
        }
    }
}
