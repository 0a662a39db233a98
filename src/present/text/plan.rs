//! A plan of reinforcements, for people.

use std::fmt::{self, Write};

use super::board::board_lines;
use super::heading::write_title;
use super::table::Table;
use crate::present::command_line::CommandLine;
use crate::present::figures::{counted, points, share_and_interval};
use crate::{Game, Grid, Order, Plan, Square, capitalised};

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
    if plan.without.runs == 0 {
        writeln!(out, "\nThere was no time to measure its odds.")?;
    } else {
        writeln!(out, "\n{}", odds(plan))?;
        let runs = counted(plan.with.runs, "run");
        writeln!(out, "These odds are from {runs} that the search never saw.")?;
        write_doubts(out, plan)?;
    }
    match plan.rescue_run {
        Some(_) => writeln!(out, "\nTo watch a game that the plan saves:")?,
        None => writeln!(out, "\nTo watch the plan:")?,
    }
    writeln!(out, "  {command}")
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
    let (kind, Square { row, col }) = (order.kind.as_deref().unwrap_or_default(), order.square);
    capitalised(&format!(
        "send {kind} to row {row}, column {col} in turn {}",
        order.turn
    ))
}

/// An opening board, with each order's mark on its square. Several on one square share a mark.
fn board(plan: &Plan) -> Grid<char> {
    let scenario = &plan.scenario;
    let mut game = Game::new(scenario, plan.with.basis.seed, plan.rescue_run.unwrap_or(0));
    // A fault in setting up only leaves creatures off the picture.
    game.advance(&mut ()).ok();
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
    table.row(["", "chance of a win", "95% interval"]);
    let without = if plan.given == 0 {
        "without help"
    } else {
        "with the given orders"
    };
    for (label, win) in [
        (without, plan.without.win),
        ("with the plan", plan.with.win),
    ] {
        let [share, interval] = share_and_interval(&win, 1);
        table.row([label, &share, &interval]);
    }
    let [gain, interval] = points(&plan.gain);
    table.row(["gain, in points", &gain, &interval]);
    table
}

fn write_doubts(out: &mut impl Write, plan: &Plan) -> fmt::Result {
    let Plan {
        gain, ties, given, ..
    } = plan;
    if gain.high < 0.0 {
        writeln!(
            out,
            "Even this plan does harm: it is better to send nobody."
        )?;
    } else if !gain.is_clear() {
        writeln!(out, "It is a tie with sending nobody.")?;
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
