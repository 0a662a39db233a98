//! The report of `plan`.

use std::collections::BTreeMap;

use super::figure::{Figure, Key};
use super::maps::{self, pin};
use super::page::{Card, Page};
use super::{prospects, simulation, survey};
use crate::present::command_line::CommandLine;
use crate::present::figures::{change_figures, counted, reading_figures};
use crate::present::objective::reading;
use crate::present::report::Report;
use crate::present::text::comparison::KEY;
use crate::present::text::plan::{
    doubt, figure, gain_title, invitation, is_share, kind, mark, opening, side_effects,
};
use crate::present::text::scaled_map::ScaledMap;
use crate::present::text::table::Table;
use crate::{Order, Plan, Square, capitalised};

/// The most cells along the side of a map.
const MAP_SIDE: usize = 80;

pub fn page(plan: &Plan, report: &Report<'_>) -> Page {
    let work = format!("best of {}", counted(plan.plans_tried, "plan"));
    let is_partial = plan.partial || matches!(report.prospects, Some(None));
    let mut page = Page::new("Plan", &plan.with.basis, work, is_partial);
    add_cards(&mut page, plan);

    let map = ScaledMap::plain(plan.scenario.quest(), MAP_SIDE).with_creatures(&opening(plan));
    page.heading("The orders");
    page.table("orders", orders(plan));
    page.figures([orders_map(&plan.scenario.orders(), &map)]);
    if !plan.ties.is_empty() {
        page.table("ties", ties(plan));
    }
    page.note(invitation(plan));
    page.preformatted(report.command_to_watch_plan(plan));

    if let Some(Some(prospects)) = report.prospects {
        prospects::add(&mut page, plan, prospects, &map);
    }
    if plan.with.runs > 0 {
        page.heading("What the plan changes");
        page.note(KEY);
        page.table("differences", side_effects(plan));
        simulation::add_odds(&mut page, "Odds with the plan", &plan.with, report);
    }
    if let Some((quest, findings)) = report.survey {
        survey::add(&mut page, quest, findings);
    }
    page
}

fn add_cards(page: &mut Page, plan: &Plan) {
    if plan.with.runs == 0 {
        return page.note("There was no time to measure its odds.");
    }
    let name = plan.objective.name();
    let with = capitalised(&format!("{} with the plan", figure(plan)));
    let without = match plan.given {
        0 => "Without help",
        _ => "With only the given orders",
    };
    let gain = change_figures(&plan.differences[name], is_share(plan));
    page.cards([
        Card::new(&with, reading_figures(&reading(&plan.with, name))),
        Card::new(without, reading_figures(&reading(&plan.without, name))),
        Card::new(&gain_title(plan), gain),
    ]);
    let (runs, doubt) = (
        counted(plan.with.runs, "run"),
        doubt(plan).unwrap_or_default(),
    );
    page.note(format!(
        "These odds are from {runs} that the search never saw. {doubt}"
    ));
}

fn ties(plan: &Plan) -> Table {
    let mut table = Table::new("l");
    table.row(["It is a tie with these plans, which the search could not tell from it"]);
    for tie in &plan.ties {
        let flags = CommandLine::default().orders(&tie.orders[plan.given..]);
        table.row([&flags.to_string()]);
    }
    table
}

fn orders(plan: &Plan) -> Table {
    let mut table = Table::new("llrrr");
    table.row(["order", "send", "in turn", "to row", "column"]);
    for (index, order) in plan.scenario.orders().iter().enumerate() {
        let note = if index < plan.given { " (given)" } else { "" };
        table.row([
            &format!("{}{note}", mark(index)),
            kind(order),
            &order.turn.to_string(),
            &order.square.row.to_string(),
            &order.square.col.to_string(),
        ]);
    }
    table
}

fn orders_map(orders: &[Order], map: &ScaledMap) -> Figure {
    let mut marks: BTreeMap<Square, Vec<String>> = BTreeMap::new();
    for (index, order) in orders.iter().enumerate() {
        marks
            .entry(map.cell_of(order.square))
            .or_default()
            .push(mark(index).into());
    }
    let mut mosaic = maps::over(map, Vec::new());
    mosaic.pins.extend(
        marks
            .into_iter()
            .map(|(cell, marks)| pin(cell, marks.join(","))),
    );
    let key = Key::swatch("order".into(), "An order, by its number".into());
    maps::framed("Where to send them", map, mosaic, vec![key]).noting(format!(
        "The creatures are shown as a game opens. {}",
        maps::guide(map)
    ))
}
