//! The solver's bounds, for people.

use std::fmt::{self, Write};

use super::heading::{order_in_words, write_with};
use crate::present::command_line::CommandLine;
use crate::present::figures::{counted, rounded_outward};
use crate::{Solution, Solver, Stop};

pub fn write(out: &mut impl Write, solver: &Solver, solution: &Solution) -> fmt::Result {
    let quest = solver.scenario.quest();
    let chance = if quest.has_player() {
        "the best chance"
    } else {
        "the chance"
    };
    let when = match solver.within {
        Some(turns) => format!("by the end of turn {turns}"),
        None => "with no turn limit".into(),
    };
    writeln!(out, "{}: {chance} of a win, {when}", quest.title())?;
    write_with(out, quest.given.iter())?;
    write_with(out, solver.scenario.orders().iter().map(order_in_words))?;
    let [lower, upper] = rounded_outward(
        solution.lower,
        solution.upper,
        decimals(solution, solver.gap),
    );
    writeln!(out, "\nAt least {lower}\nAt most  {upper}\n")?;
    let explored = counted(solution.states, "state");
    match solution.unexplored {
        0 => writeln!(out, "Explored all {explored}.")?,
        more => writeln!(
            out,
            "Explored {explored}, and left {} unexplored.",
            counted(more, "other")
        )?,
    }
    writeln!(out, "{}", reason(solution, solver.gap))?;
    let is_too_large = matches!(
        solution.stop,
        Some(Stop::Time | Stop::Memory | Stop::TooWide)
    );
    if is_too_large && solution.unexplored > 0 {
        writeln!(
            out,
            "This quest is too large to close the gap. To sample its odds instead:"
        )?;
        writeln!(out, "  {}", command_to_simulate(solver))?;
    }
    Ok(())
}

fn reason(solution: &Solution, gap: f64) -> String {
    match solution.stop {
        Some(Stop::Gap) => format!("The bounds are within {gap} of each other."),
        Some(Stop::Time) => "Stopped at the time limit, which --time-limit raises.".into(),
        Some(Stop::Memory) => "Stopped at the memory limit, which --memory-limit raises.".into(),
        Some(Stop::TooWide) => "In those, one act can go too many ways to follow.".into(),
        Some(Stop::Rounding) => format!("Rounding keeps the bounds from coming within {gap}."),
        Some(Stop::States) => "Stopped at the limit on states.".into(),
        Some(Stop::Interrupted) => "Interrupted. The bounds are true all the same.".into(),
        None => "The work goes on. The bounds are true all the same.".into(),
    }
}

/// Enough that rounding adds little to the gap that was asked for, or that there is.
fn decimals(solution: &Solution, gap: f64) -> usize {
    let gap = solution.gap().max(gap / 100.0);
    (2.0 - gap.log10()).ceil().clamp(6.0, 15.0) as usize
}

fn command_to_simulate(solver: &Solver) -> CommandLine {
    let quest = solver.scenario.quest();
    CommandLine::new("simulate")
        .path(quest.file.name())
        .flag("--set", quest.given.iter())
        .orders(&solver.scenario.orders())
        .flag("--max-turns", solver.within)
}
