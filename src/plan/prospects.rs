//! What one more reinforcement would add to a plan, by where and when it is sent.

use super::options::{Draft, Options};
use super::sample::Sample;
use super::scores::BLOCK;
use super::search::{SEARCH_RUNS, Search};
use super::trials::{Aim, Candidate, Trials, adding};
use super::{Plan, PlanError, Planner};
use crate::game::{Arrival, Order};
use crate::grid::Square;
use crate::odds::Difference;
use crate::odds::task::finish;

/// With more squares or turns than these, an even sample of them is measured.
const MOST_SQUARES: usize = 1_000;
const MOST_TURNS: usize = 200;

/// The gain from one more reinforcement, as its square or its turn moves from the best that was found.
///
/// A gain is the change in the plan's objective, so it is below 0 where a minimised one gets better.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospects {
    /// The orders that the gains are on top of. They are the whole plan, unless the quest allows no
    /// more: then they lack the order that it misses least, and that is `best`.
    pub base: Vec<Order>,
    /// Whether the quest allows no more than the plan sends.
    pub is_plan_full: bool,
    /// The best order to add to `base`. Unless the plan is full, no square of `by_square` beats its own.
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
        let (scenario, progress) = (&self.series.scenario, &self.series.progress);
        let sample = finish(Sample::take(&self.series))?;
        let games = self
            .effort
            .map_or(sample.games_for(1), |games| games / self.count as u64);
        progress.expect(progress.done() + games);
        let aim = self.aim()?;
        let found = &plan.scenario.arrivals()[plan.given..];
        let is_plan_full = Options::new(&plan.scenario, sample.horizon).most() == 0;
        let (base, mut best) = if is_plan_full {
            self.least_missed(aim, found, games / 8)?
        } else {
            let helped = self.series.of(plan.scenario.clone());
            let ranking =
                finish(Search::new(&helped, aim, 1, sample.horizon, &|_, _| {}).run(games / 2))?;
            (found.to_vec(), ranking[0].draft[0])
        };
        let options = Options::new(scenario, sample.horizon);
        let supply = options.supply_of(best.kind);
        let stride = supply.squares.len().div_ceil(MOST_SQUARES);
        let squares = supply.squares.iter().copied().enumerate();
        let squares = squares.filter(|&(index, spot)| index % stride == 0 || spot == best.spot);
        let squares = Vec::from_iter(squares.map(|(_, spot)| spot));
        let turns = supply.turns.clone();
        let turns = Vec::from_iter(turns.clone().step_by(turns.count().div_ceil(MOST_TURNS)));
        let blocks = (games / 2 / BLOCK / (squares.len() + turns.len() + 1) as u64).max(1);
        let mut trials = Trials::new(&self.series, aim, 0);
        let play = |trials: &mut Trials<'_>, extras: Vec<Option<Arrival>>| {
            let draft = |extra| base.iter().copied().chain(extra).collect();
            let drafts = extras.into_iter().map(draft);
            let mut candidates = Vec::from_iter(drafts.map(|draft| trials.candidate(draft)));
            finish(trials.extend(&mut candidates, blocks as usize)).map(|_| candidates)
        };
        let on_squares = squares.iter().map(|&spot| Some(Arrival { spot, ..best }));
        let on_squares = play(&mut trials, on_squares.collect())?;
        if !is_plan_full {
            // The search chose on other runs, and the map that is drawn must not contradict it.
            let measured = squares.iter().zip(&on_squares);
            let top = measured.max_by_key(|&(&spot, each)| {
                (trials.merit(each, blocks as usize), spot == best.spot)
            });
            best.spot = top.map_or(best.spot, |(&spot, _)| spot);
        }
        let in_turns = turns.iter().map(|&turn| Some(Arrival { turn, ..best }));
        let in_turns = play(&mut trials, in_turns.collect())?;
        let without = play(&mut trials, vec![None])?;
        if progress.is_stopped() {
            return Ok(None);
        }
        let gain = |each: &Candidate| each.scores.less(&without[0].scores);
        let layout = &scenario.rules().map.layout;
        let squares = squares.iter().map(|&spot| layout.square(spot));
        Ok(Some(Prospects {
            base: adding(scenario, &base).orders(),
            is_plan_full,
            best: scenario.order(best),
            by_square: squares.zip(on_squares.iter().map(gain)).collect(),
            by_turn: turns.into_iter().zip(in_turns.iter().map(gain)).collect(),
            runs: blocks * BLOCK,
        }))
    }

    /// The best of the plans that lack one of `orders`, and the order that it lacks.
    fn least_missed(
        &self,
        aim: Aim,
        orders: &[Arrival],
        games: u64,
    ) -> Result<(Vec<Arrival>, Arrival), PlanError> {
        let without = |index: usize| [&orders[..index], &orders[index + 1..]].concat();
        let drafts = (0..orders.len()).map(|index| Draft::from(without(index)));
        let mut trials = Trials::new(&self.series, aim, SEARCH_RUNS);
        let mut candidates = Vec::from_iter(drafts.map(|draft| trials.candidate(draft)));
        let blocks = (games / BLOCK / orders.len() as u64).max(1) as usize;
        finish(trials.extend(&mut candidates, blocks))?;
        let index = (0..orders.len()).max_by_key(|&index| trials.merit(&candidates[index], blocks));
        let index = index.unwrap_or_default();
        Ok((without(index), orders[index]))
    }
}
