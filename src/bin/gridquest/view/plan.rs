//! A plan of reinforcements, for people and for programs.

use std::io::{self, Write};

use gridquest::{Game, Grid, Order, Plan, Prospects, Square, capitalised};
use serde_json::{Value, json};

use super::board::BoardView;
use super::odds::{Report, percentages};
use super::setup::Setup;
use super::table::Table;
use super::{counted, json};
use crate::args::{path_word, send_flag, shell_word};

/// Names the command that plans the reinforcements of this game's quest.
pub fn pointer_to_plan(setup: &gridquest::Setup) -> String {
    let mut command = format!("gridquest plan {}", path_word(setup.quest.name()));
    for setting in &setup.settings {
        command += &format!(" --set {}", shell_word(&setting.to_string()));
    }
    gridquest::printable(&format!("`{command}` finds the best time and place."))
}

/// A plan, and all that it depends on.
pub struct PlanView<'a> {
    pub plan: &'a Plan,
    pub setup: Setup<'a>,
    /// The command that shows the plan at work.
    pub command: &'a str,
}

impl PlanView<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_heading(out)?;
        for (index, order) in self.plan.scenario.orders().iter().enumerate() {
            let note = if index < self.plan.given {
                " (given)"
            } else {
                ""
            };
            writeln!(out, "{}. {}{note}.", mark(index), self.in_words(order))?;
        }
        writeln!(out)?;
        for line in BoardView::new(self.plan.scenario.quest()).lines(&self.board()) {
            writeln!(out, "{line}")?;
        }
        if self.plan.without.runs == 0 {
            writeln!(out, "\nThere was no time to measure its odds.")?;
        } else {
            writeln!(out, "\n{}", self.odds())?;
            let runs = counted(self.plan.with.runs, "run");
            writeln!(out, "These odds are from {runs} that the search never saw.")?;
            self.write_doubts(out)?;
        }
        match self.plan.rescue_run {
            Some(_) => writeln!(out, "\nTo watch a game that the plan saves:")?,
            None => writeln!(out, "\nTo watch the plan:")?,
        }
        writeln!(out, "  {}", self.command)
    }

    fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        let plan = self.plan;
        let (plans, games) = (
            counted(plan.plans_tried, "plan"),
            counted(plan.games, "game"),
        );
        self.setup
            .write_title(out, &format!("the best of {plans} in {games}"))?;
        if plan.partial {
            writeln!(
                out,
                "This is only the best so far: the search was interrupted."
            )?;
        }
        writeln!(out)
    }

    fn in_words(&self, order: &Order) -> String {
        let (kind, Square { row, col }) = (order.kind.as_deref().unwrap_or_default(), order.square);
        capitalised(&format!(
            "send {kind} to row {row}, column {col} in turn {}",
            order.turn
        ))
    }

    /// An opening board, with each order's mark on its square. Several on one square share a mark.
    fn board(&self) -> Grid<char> {
        let scenario = &self.plan.scenario;
        let mut game = Game::new(scenario, self.setup.seed, self.plan.rescue_run.unwrap_or(0));
        // A fault in setting up only leaves creatures off the picture.
        game.advance(&mut ()).ok();
        let (mut board, origin, orders) =
            (game.board(), scenario.quest().origin(), scenario.orders());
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

    fn odds(&self) -> Table {
        let plan = self.plan;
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
            let [share, interval] = percentages([win.share, win.low, win.high], 1);
            table.row([label, &share, &interval]);
        }
        let [gain, low, high] = [plan.gain.share, plan.gain.low, plan.gain.high].map(points);
        table.row(["gain, in points", &gain, &format!("{low} to {high}")]);
        table
    }

    fn write_doubts(&self, out: &mut impl Write) -> io::Result<()> {
        let Plan {
            gain, ties, given, ..
        } = self.plan;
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
            let flags = Vec::from_iter(tie.orders[*given..].iter().map(send_flag));
            writeln!(out, "  {}", flags.join(" "))?;
        }
        Ok(())
    }

    /// The odds with the plan.
    pub fn report(&self) -> Report<'_> {
        let scenario = &self.plan.scenario;
        Report {
            setup: Setup {
                scenario,
                ..self.setup
            },
            odds: &self.plan.with,
        }
    }

    pub fn json(&self) -> Value {
        let plan = self.plan;
        let ties = plan.ties.iter().map(|tie| {
            json!({ "orders": json::orders(&tie.orders), "difference": json::difference(&tie.difference) })
        });
        let mut object = json::odds(&self.report());
        object["partial"] = plan.partial.into();
        object["given_orders"] = plan.given.into();
        object["win_without"] = json::estimate(&plan.without.win);
        object["gain"] = json::difference(&plan.gain);
        object["ties"] = ties.collect();
        object["plans_tried"] = plan.plans_tried.into();
        object["search_games"] = plan.games.into();
        object["rescue_run"] = plan.rescue_run.into();
        object["command"] = self.command.into();
        object
    }
}

pub fn prospects_json(prospects: &Prospects) -> Value {
    let by_square = prospects.by_square.iter().map(|(Square { row, col }, gain)| {
        json!({ "row": row, "col": col, "gain": json::difference(gain) })
    });
    let by_turn = prospects.by_turn.iter();
    let by_turn =
        by_turn.map(|(turn, gain)| json!({ "turn": turn, "gain": json::difference(gain) }));
    json!({
        "base": json::orders(&prospects.base),
        "plan_is_full": prospects.is_plan_full,
        "best": json::orders(std::slice::from_ref(&prospects.best))[0],
        "runs": prospects.runs,
        "by_square": Value::from_iter(by_square),
        "by_turn": Value::from_iter(by_turn),
    })
}

const SEVERAL: char = '@';

/// What stands for the order at this place: 1 to 9, and then letters.
pub fn mark(index: usize) -> char {
    char::from_digit(index as u32 + 1, 36).unwrap_or(SEVERAL)
}

fn points(share: f64) -> String {
    format!("{:+.1}", 100.0 * share)
}
