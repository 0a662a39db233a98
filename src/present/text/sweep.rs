//! A sweep's result, as tables.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::heading::write_heading;
use super::table::Table;
use crate::present::figures::{counted, decimals_for, share_and_interval};
use crate::{Difference, Estimate, Mean, Odds, SweepAxis, SweepOdds, SweepPoint};

/// Columns that would pass this width go on in a table of their own.
const PAGE_WIDTH: usize = 80;

/// How to read the tables.
pub const KEY: &str = "A change is from the quest as written, run for run, in percentage points.\n\
    Each ± covers a 95% interval. Endings that never came are left out.";

/// A heading, and then a cell for each point.
type Column = Vec<String>;

pub fn write(out: &mut impl Write, swept: &SweepOdds) -> fmt::Result {
    write_heading(out, &swept.baseline.basis, &work(swept))?;
    if swept.partial {
        writeln!(out, "These odds are partial: the sweep was interrupted.")?;
    }
    if let Some(last) = swept.points.last().filter(|last| last.odds.partial) {
        let runs = counted(last.odds.runs, "run");
        writeln!(out, "The last point had only {runs}.")?;
    }
    if swept.baseline.runs == 0 {
        return Ok(());
    }
    let (decimals, written) = (decimals(swept), as_written(swept));
    let [share, interval] = share_and_interval(&swept.baseline.win, decimals);
    writeln!(out, "As written, with {written}:")?;
    writeln!(out, "  any win {share} ({interval})")?;
    if swept.points.is_empty() {
        return Ok(());
    }
    write_tables(out, swept, wins(swept, decimals))?;
    write_tables(out, swept, endings(swept, decimals))?;
    write_tables(out, swept, means(swept, decimals))?;
    writeln!(out, "\n{KEY}")
}

/// Such as `11 points of 2,000 runs`.
pub fn work(swept: &SweepOdds) -> String {
    let points = counted(swept.points.len() as u64, "point");
    format!("{points} of {}", counted(swept.runs, "run"))
}

/// Those of a percentage.
pub fn decimals(swept: &SweepOdds) -> usize {
    decimals_for(100.0 / (swept.baseline.runs.max(1) as f64).sqrt())
}

/// The varied settings, as the quest has them.
pub fn as_written(swept: &SweepOdds) -> String {
    let written = |axis: &SweepAxis| format!("{}={}", axis.name, axis.written);
    Vec::from_iter(swept.axes.iter().map(written)).join(", ")
}

/// Writes `columns` beside the settings, in as many tables as the page needs.
fn write_tables(out: &mut impl Write, swept: &SweepOdds, columns: Vec<Column>) -> fmt::Result {
    let width = |column: &Column| {
        column
            .iter()
            .map(|cell| cell.width() + 2)
            .max()
            .unwrap_or(0)
    };
    let settings = settings(swept);
    let mut columns = columns.iter().peekable();
    while let Some(first) = columns.next() {
        let mut shown = Vec::from_iter(settings.iter().chain([first]));
        while let Some(next) = columns.next_if(|&next| {
            shown
                .iter()
                .copied()
                .chain([next])
                .map(width)
                .sum::<usize>()
                <= PAGE_WIDTH + 2
        }) {
            shown.push(next);
        }
        write!(out, "\n{}", side_by_side(&shown))?;
    }
    Ok(())
}

/// The wins, the endings and the means, each in one table however wide.
pub fn tables(swept: &SweepOdds, decimals: usize) -> [Table; 3] {
    [wins, endings, means].map(|columns| {
        let columns = [settings(swept), columns(swept, decimals)].concat();
        side_by_side(&Vec::from_iter(&columns))
    })
}

fn side_by_side(columns: &[&Column]) -> Table {
    let mut table = Table::new(&"r".repeat(columns.len()));
    for row in 0..columns[0].len() {
        table.push(columns.iter().map(|column| column[row].clone()).collect());
    }
    table
}

fn settings(swept: &SweepOdds) -> Vec<Column> {
    let axes = swept.axes.iter().enumerate();
    let columns = axes.map(|(i, axis)| column(swept, &axis.name, |p| p.settings[i].value().into()));
    columns.collect()
}

fn column(swept: &SweepOdds, heading: &str, cell: impl Fn(&SweepPoint) -> String) -> Column {
    let cells = swept.points.iter().map(cell);
    [heading.into()].into_iter().chain(cells).collect()
}

fn wins(swept: &SweepOdds, decimals: usize) -> Vec<Column> {
    let win = |point: &SweepPoint, part: usize| {
        share_and_interval(&point.odds.win, decimals)[part].clone()
    };
    let change = |point: &SweepPoint| {
        let Difference {
            share, low, high, ..
        } = point.difference;
        let [share, margin] = with_margin([share, low, high].map(|x| 100.0 * x), decimals);
        let sign = if point.difference.share > 0.0 {
            "+"
        } else {
            ""
        };
        format!("{sign}{share} ±{margin}")
    };
    vec![
        column(swept, "any win", |point| win(point, 0)),
        column(swept, "95% interval", |point| win(point, 1)),
        column(swept, "change", change),
    ]
}

fn endings(swept: &SweepOdds, decimals: usize) -> Vec<Column> {
    let outcomes = swept.baseline.outcomes.iter().enumerate();
    let columns = outcomes.filter_map(|(index, outcome)| {
        let estimate = |point: &SweepPoint| point.odds.outcomes[index].estimate;
        let came = swept.points.iter().any(|point| estimate(point).count > 0);
        let cell = |e: Estimate| percent_cell([e.share, e.low, e.high], decimals);
        came.then(|| column(swept, &outcome.name, |point| cell(estimate(point))))
    });
    columns.collect()
}

fn means(swept: &SweepOdds, decimals: usize) -> Vec<Column> {
    let mut columns = vec![mean_column(swept, "turns", |odds| odds.turns)];
    for (index, measure) in swept.baseline.measures.iter().enumerate() {
        let value = |odds: &Odds| odds.measures[index].value;
        let cell = |m: Mean| percent_cell([m.mean, m.low, m.high], decimals);
        columns.push(match measure.is_share {
            true => column(swept, &measure.name, |point| cell(value(&point.odds))),
            false => mean_column(swept, &measure.name, value),
        });
    }
    columns
}

fn mean_column(swept: &SweepOdds, heading: &str, value: impl Fn(&Odds) -> Mean) -> Column {
    let means = swept.points.iter().map(|point| value(&point.odds));
    let margins = means.map(|m| m.high - m.mean).filter(|m| m.is_finite());
    let decimals = decimals_for(margins.fold(0.0, f64::max));
    column(swept, heading, |point| {
        let m = value(&point.odds);
        with_margin([m.mean, m.low, m.high], decimals).join(" ±")
    })
}

fn percent_cell(shares: [f64; 3], decimals: usize) -> String {
    with_margin(shares.map(|share| 100.0 * share), decimals).join("% ±")
}

/// A figure, and a margin that reaches the farther end of its interval.
fn with_margin([figure, low, high]: [f64; 3], decimals: usize) -> [String; 2] {
    let steps = 10_f64.powi(decimals as i32);
    let margin = ((high - figure).max(figure - low) * steps).ceil() / steps;
    [figure, margin].map(|number| match number.is_finite() {
        true => format!("{number:.decimals$}"),
        false => "?".into(),
    })
}
