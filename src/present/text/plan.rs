//! A plan of reinforcements, for people.

use std::fmt::{self, Write};

use super::board::board_lines;
use super::comparison::differences;
use super::heading::write_title;
use super::table::Table;
use crate::present::command_line::CommandLine;
use crate::present::figures::{change_figures, counted, reading_figures};
use crate::present::objective::{self, Judgement, reading};
use crate::{Game, Grid, Objective, Order, Plan, Square, capitalised};

pub fn write(out: &mut impl Write, plan: &Plan, command: &CommandLine) -> fmt::Result {
    write_heading(out, plan)?;
    for (index, order) in plan.scenario.orders().iter().enumerate() {
        let note = if index < plan.given { " (given)" } else { "" };
        writeln!(out, "{}. {}{note}.", mark(index), in_words(order))?;
    }
    writeln!(out)?;
    for line in board_lines(plan.scenario.quest(), &board(plan)) {
        writeln!(out, "{line}")?;
    }
    if plan.with.runs == 0 {
        writeln!(out, "\nThere was no time to measure its odds.")?;
    } else {
        writeln!(out, "\n{}", odds(plan))?;
        if plan.objective != Objective::default() {
            writeln!(out, "{}", side_effects(plan))?;
        }
        let runs = counted(plan.with.runs, "run");
        writeln!(out, "These odds are from {runs} that the search never saw.")?;
        write_doubts(out, plan)?;
    }
    writeln!(out, "\n{}\n  {command}", invitation(plan))
}

/// What comes before the command that shows a game.
pub fn invitation(plan: &Plan) -> &'static str {
    match plan.rescue_run {
        Some(_) if plan.objective == Objective::default() => "To watch a game that the plan saves:",
        Some(_) => "To watch a game that the plan improves:",
        None => "To watch the plan:",
    }
}

/// The game whose opening is drawn.
pub fn opening(plan: &Plan) -> Game {
    let run = plan.rescue_run.unwrap_or(0);
    let mut game = Game::new(&plan.scenario, plan.with.basis.seed, run);
    // A fault in setting up only leaves creatures off the picture.
    game.advance(&mut ()).ok();
    game
}

pub fn is_share(plan: &Plan) -> bool {
    reading(&plan.with, plan.objective.name()).is_share
}

/// Such as `chance of a win`.
pub fn figure(plan: &Plan) -> String {
    objective::in_words(plan.objective.name(), is_share(plan))
}

/// What a difference in the objective is called.
pub fn gain_word(plan: &Plan) -> &'static str {
    if plan.objective.is_minimised() {
        "change"
    } else {
        "gain"
    }
}

/// Such as `Gain, in percentage points`.
pub fn gain_title(plan: &Plan) -> String {
    let points = if is_share(plan) {
        ", in percentage points"
    } else {
        ""
    };
    capitalised(&format!("{}{points}", gain_word(plan)))
}

pub fn kind(order: &Order) -> &str {
    order.kind.as_deref().unwrap_or_default()
}

/// A sentence, unless the plan surely helps.
pub fn doubt(plan: &Plan) -> Option<&'static str> {
    match Judgement::of(&plan.differences[plan.objective.name()], &plan.objective) {
        Judgement::Worse => Some("Even this plan does harm: it is better to send nobody."),
        Judgement::Tie => Some("It is a tie with sending nobody."),
        Judgement::Better => None,
    }
}

/// What the plan does to every objective.
pub fn side_effects(plan: &Plan) -> Table {
    let odds = [&plan.without, &plan.with];
    differences(
        ["without", "with the plan"],
        odds,
        &plan.differences,
        &plan.objective,
    )
}

fn write_heading(out: &mut impl Write, plan: &Plan) -> fmt::Result {
    let (plans, games) = (
        counted(plan.plans_tried, "plan"),
        counted(plan.games, "game"),
    );
    write_title(
        out,
        &plan.with.basis,
        &format!("the best of {plans} in {games}"),
    )?;
    if plan.partial {
        writeln!(
            out,
            "This is only the best so far: the search was interrupted."
        )?;
    }
    writeln!(out)
}

fn in_words(order: &Order) -> String {
    let (kind, Square { row, col }) = (kind(order), order.square);
    capitalised(&format!(
        "send {kind} to row {row}, column {col} in turn {}",
        order.turn
    ))
}

/// An opening board, with each order's mark on its square. Several on one square share a mark.
fn board(plan: &Plan) -> Grid<char> {
    let (scenario, game) = (&plan.scenario, opening(plan));
    let (mut board, origin, orders) = (game.board(), scenario.quest().origin(), scenario.orders());
    for (index, Order { square, .. }) in orders.iter().enumerate() {
        let is_shared = orders
            .iter()
            .filter(|other| other.square == *square)
            .count()
            > 1;
        let drawn_at = Square::new(origin.row + square.row, origin.col + square.col);
        board[drawn_at] = if is_shared { SEVERAL } else { mark(index) };
    }
    board
}

fn odds(plan: &Plan) -> Table {
    let mut table = Table::new("lrr");
    table.row(["", &figure(plan), "95% interval"]);
    let without = if plan.given == 0 {
        "without help"
    } else {
        "with the given orders"
    };
    let objective = plan.objective.name();
    for (label, odds) in [(without, &plan.without), ("with the plan", &plan.with)] {
        let [mean, interval] = reading_figures(&reading(odds, objective));
        table.row([label, &mean, &interval]);
    }
    let [gain, interval] = change_figures(&plan.differences[objective], is_share(plan));
    let points = if is_share(plan) { ", in points" } else { "" };
    table.row([&format!("{}{points}", gain_word(plan)), &gain, &interval]);
    table
}

fn write_doubts(out: &mut impl Write, plan: &Plan) -> fmt::Result {
    let Plan { ties, given, .. } = plan;
    if let Some(doubt) = doubt(plan) {
        writeln!(out, "{doubt}")?;
    }
    if !ties.is_empty() {
        writeln!(
            out,
            "\nIt is a tie with these, which the search could not tell from it:"
        )?;
    }
    for tie in ties {
        writeln!(
            out,
            "  {}",
            CommandLine::default().orders(&tie.orders[*given..])
        )?;
    }
    Ok(())
}

const SEVERAL: char = '@';

/// What stands for the order at this place: 1 to 9, and then letters.
pub fn mark(index: usize) -> char {
    char::from_digit(index as u32 + 1, 36).unwrap_or(SEVERAL)
}
