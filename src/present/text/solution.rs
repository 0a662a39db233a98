//! The solver's bounds, for people.

use std::fmt::{self, Write};

use super::answer;
use super::heading::{order_in_words, write_with};
use crate::game::Reply;
use crate::present::bounds::outward;
use crate::present::command_line::CommandLine;
use crate::present::figures::counted;
use crate::{Answer, Objective, Solution, Solver, Stop};

pub const SEES_SECRETS: &str =
    "This looks at what the quest keeps from the player, who may do worse.";

pub fn write(
    out: &mut impl Write,
    solver: &Solver,
    solution: &Solution,
    answer: Option<&Answer>,
) -> fmt::Result {
    let quest = solver.scenario.quest();
    writeln!(out, "{}: {}", quest.title(), question(solver))?;
    write_with(out, quest.given.iter())?;
    write_with(out, solver.scenario.orders().iter().map(order_in_words))?;
    writeln!(out, "\n{}\n", bounds(solver, solution))?;
    write_notes(out, solver, solution)?;
    answer.map_or(Ok(()), |answer| answer::write(out, solver, answer))
}

/// Such as `the best chance of a win, with no turn limit`.
pub fn question(solver: &Solver) -> String {
    let (quest, objective) = (solver.scenario.quest(), &solver.objective);
    let extreme = match (objective.name(), objective.is_minimised()) {
        _ if !quest.has_player() => "",
        ("win", false) => "best ",
        ("turns", true) => "fewest ",
        ("turns", false) => "most ",
        (_, true) => "lowest ",
        (_, false) => "highest ",
    };
    let mut parts = vec![format!("the {extreme}{}", figure_in_words(objective))];
    let discount = solver.scenario.discount();
    if discount < 1.0 && objective.name() == "reward" {
        parts.push(format!("discounted by {discount}"));
    }
    parts.extend(quest.has_opponent().then(|| match solver.reply {
        Reply::Best => "with the best play on both sides".into(),
        reply => format!("against the {} opponent", reply.name()),
    }));
    parts.push(match solver.within {
        Some(turns) => format!("by the end of turn {turns}"),
        None => "with no turn limit".into(),
    });
    parts.join(", ")
}

/// Such as `chance of a win` or `expected gold`.
pub fn figure_in_words(objective: &Objective) -> String {
    match objective.name().split_once('.') {
        Some(("outcomes", name)) => format!("chance of {name}"),
        Some((_, name)) => format!("expected {name}"),
        None if objective.name() == "win" => "chance of a win".into(),
        None => format!("expected {objective}"),
    }
}

/// One line for each bound, or one that says that the value has none.
pub fn bounds(solver: &Solver, solution: &Solution) -> String {
    let decimals = decimals(solution, solver.gap);
    let [lower, upper] = outward(solution.lower, solution.upper, decimals);
    let line = |words, bound: Option<String>, side| match bound {
        Some(bound) => format!("{words} {bound}"),
        None => format!("No {side} bound has been proved"),
    };
    match (solution.lower, solution.upper) {
        (f64::INFINITY, _) => "It has no bound: it grows without end.".into(),
        (_, f64::NEG_INFINITY) => "It has no bound: it falls without end.".into(),
        _ => [
            line("At least", lower, "lower"),
            line("At most ", upper, "upper"),
        ]
        .join("\n"),
    }
}

/// What was explored, why the work ended, and what to do next.
pub fn write_notes(out: &mut impl Write, solver: &Solver, solution: &Solution) -> fmt::Result {
    if let Some(verdict) = verdict(solver, solution) {
        writeln!(out, "{verdict}")?;
    }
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
    if solver.scenario.quest().has_secrets() {
        writeln!(out, "{SEES_SECRETS}")?;
    }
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

fn verdict(solver: &Solver, solution: &Solution) -> Option<&'static str> {
    let is_for_a_win = solver.objective == Objective::default();
    match (solution.lower, solution.upper) {
        _ if !is_for_a_win => None,
        (_, 0.0) if solver.within.is_some() => Some("This quest cannot be won in so few turns."),
        (_, 0.0) if solver.scenario.quest().has_opponent() => {
            Some("This quest cannot be won against this opponent.")
        }
        (_, 0.0) => Some("This quest cannot be won."),
        (1.0, _) => Some("A win is certain."),
        _ => None,
    }
}

fn reason(solution: &Solution, gap: f64) -> String {
    match solution.stop {
        Some(Stop::Gap) => format!("The bounds are within {gap} of each other."),
        Some(Stop::Time) => "Stopped at the time limit, which --time-limit raises.".into(),
        Some(Stop::Memory) => "Stopped at the memory limit, which --memory-limit raises.".into(),
        Some(Stop::TooWide) => "In those, one act can go too many ways to follow.".into(),
        Some(Stop::Rounding) => format!("No bounds within {gap} of each other could be proved."),
        Some(Stop::Unbounded) => {
            "A game can go on for ever. Give --within N to count N turns.".into()
        }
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
        .flag(
            "--opponent",
            Some(solver.reply.name()).filter(|_| solver.reply != Reply::Best),
        )
        .flag(
            "--discount",
            Some(solver.scenario.discount()).filter(|&discount| discount < 1.0),
        )
}
