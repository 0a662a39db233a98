//! What one more reinforcement would add to a plan, by where and when it is sent.

use super::options::{Draft, Options};
use super::search::{SEARCH_RUNS, Search};
use super::trials::{Trials, adding};
use super::{Plan, PlanError, Planner};
use crate::game::{Arrival, Order};
use crate::grid::Square;
use crate::odds::Difference;
use crate::odds::paired::BLOCK;
use crate::odds::series::Series;
use crate::odds::task::finish;

/// With more squares or turns than these, an even sample of them is measured.
const MOST_SQUARES: usize = 1_000;
const MOST_TURNS: usize = 200;

/// The gain from one more reinforcement, as its square or its turn moves from the best that was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospects {
    /// The orders that the gains are on top of. They are the whole plan, unless the quest allows no
    /// more: then they lack the order that it misses least, and that is `best`.
    pub base: Vec<Order>,
    /// Whether the quest allows no more than the plan sends.
    pub is_plan_full: bool,
    /// The best order to add to `base`.
    pub best: Order,
    /// The gain from `best` on each square, in its own turn. The squares are in reading order.
    pub by_square: Vec<(Square, Difference)>,
    /// The gain from `best` in each turn, on its own square.
    pub by_turn: Vec<(u32, Difference)>,
    /// The runs behind each gain.
    pub runs: u64,
}

impl Planner {
    /// Measures what one more reinforcement would add to `plan`, which this planner has found.
    ///
    /// It plays about as many games as a search for one order, or gives `None` if it is stopped.
    pub fn prospects(&self, plan: &Plan) -> Result<Option<Prospects>, PlanError> {
        let (
            sample,
            Series {
                scenario, progress, ..
            },
        ) = (finish(self.sample())?, &self.series);
        let games = self
            .effort
            .map_or(sample.games_for(1), |games| games / self.count as u64);
        progress.expect(progress.done() + games);
        let found = &plan.scenario.arrivals()[plan.given..];
        let is_plan_full = Options::new(&plan.scenario, sample.horizon).most() == 0;
        let (base, best) = if is_plan_full {
            self.least_missed(found, games / 8)?
        } else {
            let helped = self.series.of(plan.scenario.clone());
            let ranking =
                finish(Search::new(&helped, 1, sample.horizon, &|_, _| {}).run(games / 2))?;
            (found.to_vec(), ranking[0].draft[0])
        };
        let options = Options::new(scenario, sample.horizon);
        let supply = options.supply_of(best.kind);
        let squares = supply.squares.iter().copied();
        let squares = squares.step_by(supply.squares.len().div_ceil(MOST_SQUARES));
        let turns = supply.turns.clone();
        let turns = turns.clone().step_by(turns.count().div_ceil(MOST_TURNS));
        let variations = (squares.clone().map(|spot| Arrival { spot, ..best }))
            .chain(turns.clone().map(|turn| Arrival { turn, ..best }));
        let drafts = variations
            .map(|order| [&base[..], &[order]].concat())
            .chain([base.clone()]);
        let mut trials = Trials::new(&self.series, 0);
        let mut candidates = Vec::from_iter(drafts.map(|orders| trials.candidate(orders.into())));
        let blocks = (games / 2 / BLOCK / candidates.len() as u64).max(1);
        if !finish(trials.extend(&mut candidates, blocks as usize))? {
            return Ok(None);
        }
        let mut gains = candidates
            .iter()
            .map(|each| each.wins.less(&candidates[candidates.len() - 1].wins));
        let layout = &scenario.rules().map.layout;
        Ok(Some(Prospects {
            base: adding(scenario, &base).orders(),
            is_plan_full,
            best: scenario.order(best),
            by_square: squares
                .map(|spot| layout.square(spot))
                .zip(&mut gains)
                .collect(),
            by_turn: turns.zip(gains).collect(),
            runs: blocks * BLOCK,
        }))
    }

    /// The best of the plans that lack one of `orders`, and the order that it lacks.
    fn least_missed(
        &self,
        orders: &[Arrival],
        games: u64,
    ) -> Result<(Vec<Arrival>, Arrival), PlanError> {
        let without = |index: usize| [&orders[..index], &orders[index + 1..]].concat();
        let drafts = (0..orders.len()).map(|index| Draft::from(without(index)));
        let mut trials = Trials::new(&self.series, SEARCH_RUNS);
        let mut candidates = Vec::from_iter(drafts.map(|draft| trials.candidate(draft)));
        let blocks = (games / BLOCK / orders.len() as u64).max(1) as usize;
        finish(trials.extend(&mut candidates, blocks))?;
        let index = (0..orders.len()).max_by_key(|&index| candidates[index].wins.count(blocks));
        let index = index.unwrap_or_default();
        Ok((without(index), orders[index]))
    }
}
