//! Reinforcements: where they can go, the best plan, and the games that a plan saves.

use gridquest::present::Report;
use gridquest::{Game, Planner, Player, Progress, Scenario, Verdict};
use serde::Serialize;

use crate::board::{At, Board, at};
use crate::draft::{Draft, Sending, sendings};
use crate::messages::tell;
use crate::problem::Result;

/// The steps between two pieces of news: about a tenth of a second.
const SLICE_STEPS: u64 = 20_000_000;
/// How many runs are looked through for one that a plan saves.
const MOST_RUNS: u64 = 2_000;

#[derive(Serialize)]
pub struct Opening {
    board: Board,
    /// For each kind of reinforcement, the squares on that board that it can be sent to.
    squares: Vec<Vec<At>>,
}

/// The board of run 0, as it is set up.
pub fn opening(draft: &Draft, centre: Option<At>) -> Result<Opening> {
    let scenario = draft.scenario()?;
    let mut game = Game::new(&scenario, draft.seed()?, 0);
    game.advance(&mut ())?;
    let kinds = scenario.quest().reinforcements();
    let first = kinds.first().and_then(|kind| kind.squares().next());
    let board = Board::new(
        &game.view(None),
        centre.or(first.map(at)).unwrap_or_default(),
    );
    let squares = kinds.iter().map(|kind| {
        let shown = kind.squares().filter(|&square| board.holds(square));
        shown.map(at).collect()
    });
    let squares = squares.collect();
    Ok(Opening { board, squares })
}

#[derive(Serialize)]
struct SoFar {
    orders: Option<Vec<Sending>>,
    done: u64,
    expected: u64,
}

#[derive(Serialize)]
pub struct Found {
    orders: Vec<Sending>,
    report: String,
}

/// A sixth of the games that the planner would play, since it has only one core here.
fn effort(planner: &Planner) -> Result<u64> {
    let progress = Progress::default();
    let mut task = planner.clone().progress(&progress).start();
    while progress.expected() == 0 && !task.is_finished() {
        task.advance(SLICE_STEPS / 100)?;
    }
    Ok((progress.expected() / 6).max(Planner::LEAST_EFFORT))
}

/// Adds `count` orders to the draft's. The best so far are told as it goes.
pub fn plan(draft: &Draft, count: usize) -> Result<Option<Found>> {
    let planner = Planner::new(&draft.scenario()?, draft.seed()?).count(count);
    let (effort, progress) = (effort(&planner)?, Progress::default());
    let mut task = planner.effort(effort).progress(&progress).start();
    while !task.is_finished() {
        task.advance(SLICE_STEPS)?;
        tell(SoFar {
            orders: task.result().map(|plan| sendings(&plan.scenario)),
            done: progress.done(),
            expected: progress.expected(),
        });
    }
    let command = (draft.command("plan").flag("--count", [count]))
        .flag("--effort", [effort])
        .flag("--seed", [&draft.seed]);
    Ok(task.result().map(|plan| Found {
        orders: sendings(&plan.scenario),
        report: Report::from(plan).made_by(command).html(),
    }))
}

/// The first run from `first` on that is won with the draft's orders, and not without.
pub fn saved_run(draft: &Draft, first: u64) -> Result<Option<u64>> {
    let (helped, seed) = (draft.scenario()?, draft.seed()?);
    let (alone, player) = (
        helped.clone().with_orders(&[])?,
        Player::default_for(helped.quest()),
    );
    let is_won = |scenario: &Scenario, run| -> Result<bool> {
        let mut game = Game::new(scenario, seed, run);
        player.finish(&mut game, &mut ())?;
        Ok(game.ending().is_some_and(|it| it.verdict == Verdict::Win))
    };
    for run in first..first + MOST_RUNS {
        if !is_won(&alone, run)? && is_won(&helped, run)? {
            return Ok(Some(run));
        }
    }
    Ok(None)
}
