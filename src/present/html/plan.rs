//! The report of `plan`.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::charts::{self, Curve, Point};
use super::drawing::Tile;
use super::figure::{Figure, Key};
use super::maps;
use super::page::{Card, Page};
use super::{simulation, survey};
use crate::present::command_line::CommandLine;
use crate::present::figures::{counted, points, share_and_interval};
use crate::present::report::Report;
use crate::present::text::plan::mark;
use crate::present::text::scale::{Scale, extent};
use crate::present::text::scaled_map::ScaledMap;
use crate::present::text::table::Table;
use crate::{Difference, Order, Plan, Prospects, Square};

const GAIN: &str = "Gain, in percentage points";

pub fn page(plan: &Plan, report: &Report<'_>) -> Page {
    let work = format!("best of {}", counted(plan.plans_tried, "plan"));
    let is_partial = plan.partial || matches!(report.prospects, Some(None));
    let mut page = Page::new("Plan", &plan.with.basis, work, is_partial);
    let without = match plan.given {
        0 => "Without help",
        _ => "With only the given orders",
    };
    page.cards([
        Card::new(
            "Chance of a win with the plan",
            share_and_interval(&plan.with.win, 1),
        ),
        Card::new(without, share_and_interval(&plan.without.win, 1)),
        Card::new(GAIN, points(&plan.gain)),
    ]);
    let runs = counted(plan.with.runs, "run");
    page.note(format!(
        "These odds are from {runs} that the search never saw.{}",
        doubt(plan)
    ));

    let map = (report.survey).map(|(quest, findings)| survey::scaled_map(quest, findings));
    page.heading("The orders");
    page.table("orders", orders(plan));
    if let Some(map) = &map {
        page.figures([orders_map(&plan.scenario.orders(), map)]);
    }
    if !plan.ties.is_empty() {
        page.table("ties", ties(plan));
    }
    page.note(match plan.rescue_run {
        Some(_) => "To watch a game that the plan saves:",
        None => "To watch the plan:",
    });
    page.preformatted(report.command_to_watch_plan(plan));

    if let Some(prospects) = report.prospects {
        add_prospects(&mut page, prospects, map.as_ref());
    }
    simulation::add_odds(&mut page, "Odds with the plan", &plan.with);
    if let Some((quest, findings)) = report.survey {
        survey::add(&mut page, quest, findings);
    }
    page
}

fn add_prospects(page: &mut Page, prospects: Option<&Prospects>, map: Option<&ScaledMap>) {
    page.heading("One more reinforcement");
    let Some(prospects) = prospects else {
        return page.note("The work was interrupted before this was measured.");
    };
    page.note(base_of_gains(prospects));
    let by_square = map.map(|map| by_square(prospects, map));
    page.figures(by_square.into_iter().chain([by_turn(prospects)]));
}

fn doubt(plan: &Plan) -> &'static str {
    match plan.gain {
        gain if gain.high < 0.0 => " Even this plan does harm: it is better to send nobody.",
        gain if !gain.is_clear() => " The plan is a tie with sending nobody.",
        _ => "",
    }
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

fn tip(place: impl std::fmt::Display, gain: &Difference) -> String {
    let [gain, interval] = points(gain);
    format!("{place}: {gain} ({interval})")
}

fn kind(order: &Order) -> &str {
    order.kind.as_deref().unwrap_or_default()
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

fn pin(cell: Square, text: String) -> Tile {
    let class = "pin".into();
    Tile { cell, class, text }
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
    maps::framed("Where to send them", map, mosaic, vec![key]).noting(maps::guide(map))
}

/// What the gains are measured on top of.
fn base_of_gains(prospects: &Prospects) -> String {
    let Prospects { best, runs, .. } = prospects;
    let order = format!("{} to {} in turn {}", kind(best), best.square, best.turn);
    let base = match prospects.is_plan_full {
        true => format!(
            "The quest allows no more than the plan sends. So these gains are on top of the plan \
            without the order that it misses least, which is: {order}."
        ),
        false => format!(
            "These gains are on top of the whole plan. The best addition found is: {order}."
        ),
    };
    format!(
        "{base} Each gain is in the chance of a win, over {}.",
        counted(*runs, "run")
    )
}

fn by_square(prospects: &Prospects, map: &ScaledMap) -> Figure {
    let mut best_in: BTreeMap<Square, (Square, Difference)> = BTreeMap::new();
    for &(square, gain) in &prospects.by_square {
        let best = best_in.entry(map.cell_of(square)).or_insert((square, gain));
        if gain.share > best.1.share {
            *best = (square, gain);
        }
    }
    let gains = Vec::from_iter(best_in.values().map(|(_, gain)| 100.0 * gain.share));
    let scale = Scale::even(&gains);
    let tiles = best_in.iter().map(|(&cell, (square, gain))| Tile {
        cell,
        class: maps::shade(&scale, 100.0 * gain.share),
        text: tip(square, gain),
    });
    let legend = maps::legend(&scale, gains.first().copied().unwrap_or(0.0));
    let mut figure = maps::framed(
        "Gain by square",
        map,
        maps::over(map, tiles.collect()),
        legend,
    );
    figure.unit = GAIN.into();
    let blocks = if map.side > 1 {
        " Each cell shows its best square."
    } else {
        ""
    };
    figure.noting(format!(
        "If it is sent in turn {}.{blocks}",
        prospects.best.turn
    ))
}

fn by_turn(prospects: &Prospects) -> Figure {
    let points = prospects.by_turn.iter().map(|(turn, gain)| Point {
        x: f64::from(*turn),
        y: 100.0 * gain.share,
        interval: Some((100.0 * gain.low, 100.0 * gain.high)),
        tip: Some(tip(format_args!("Turn {turn}"), gain)),
    });
    let curve = Curve {
        name: "Gain, with its 95% interval as a band".into(),
        points: points.collect(),
    };
    let (first, last) = extent(curve.points.iter().map(|point| point.x));
    let (least, most) = extent(curve.heights().chain([0.0]));
    let x = Axis::whole("Turn", first, last);
    let y = Axis::around("Percentage points", least, most, "");
    let note = format!("If it is sent to {}.", prospects.best.square);
    charts::curves("Gain by turn", x, y, vec![curve]).noting(note)
}
