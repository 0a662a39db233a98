//! The best possible play. It takes one worker, which the page ends to stop it.

use gridquest::present::Report;
use gridquest::{Answer, PlayerName, Solution, Solver};

use crate::messages::tell;
use crate::problem::Result;
use crate::work::Question;

/// Well within a worker's memory, since a table that grows is held twice for a moment.
const MEMORY_BYTES: u64 = 400_000_000;

/// The report. That of the bounds so far is told after each round.
pub fn solve(question: &Question, within: Option<u32>) -> Result<String> {
    let request = question.request()?;
    let scenario = request.scenario()?;
    let solver = Solver::new(&scenario).objective(question.objective());
    let mut solver = within
        .into_iter()
        .fold(solver, Solver::within)
        .memory_limit(MEMORY_BYTES);
    let opponent = request.opponent.unwrap_or(PlayerName::Best);
    if let Some(opponent) = opponent.fixed_opponent(scenario.quest())? {
        solver = solver.opponent(&opponent);
    }
    let command = question.aim(question.draft.command("solve"));
    let command = command
        .flag("--opponent", request.opponent)
        .flag("--within", within);
    let page = |solution: &Solution, answer: &Answer| {
        let report = Report::solution(&solver, solution).answer(answer);
        report.made_by(command.clone()).html()
    };
    let (solution, answer) =
        solver.run_with_answer(|so_far| tell(page(so_far, &Answer::default())))?;
    Ok(page(&solution, &answer))
}
