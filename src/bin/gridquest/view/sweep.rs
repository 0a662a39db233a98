//! A sweep's result, as tables and as JSON.

use std::io::{self, Write};

use gridquest::{Axis, Difference, Estimate, Mean, Odds, Point, Survey};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::counted;
use super::json::setting_value;
use super::odds::{decimals_for, percentages};
use super::setup::Setup;
use super::table::Table;

/// Columns that would pass this width go on in a table of their own.
const PAGE_WIDTH: usize = 80;

/// A heading, and then a cell for each point.
type Column = Vec<String>;

pub fn write(out: &mut impl Write, setup: &Setup<'_>, survey: &Survey) -> io::Result<()> {
    let points = counted(survey.points.len() as u64, "point");
    setup.write_heading(out, &format!("{points} of {}", counted(survey.runs, "run")))?;
    if survey.partial {
        writeln!(out, "These odds are partial: the sweep was interrupted.")?;
    }
    if let Some(last) = survey.points.last().filter(|last| last.odds.partial) {
        let runs = counted(last.odds.runs, "run");
        writeln!(out, "The last point had only {runs}.")?;
    }
    if survey.baseline.runs == 0 {
        return Ok(());
    }
    let decimals = decimals_for(100.0 / (survey.baseline.runs as f64).sqrt());
    let written = |axis: &Axis| format!("{}={}", axis.name, axis.written);
    let written = Vec::from_iter(survey.axes.iter().map(written)).join(", ");
    let [share, interval] = share_and_interval(&survey.baseline.win, decimals);
    writeln!(out, "As written, with {written}:")?;
    writeln!(out, "  any win {share} ({interval})")?;
    if survey.points.is_empty() {
        return Ok(());
    }
    write_tables(out, survey, wins(survey, decimals))?;
    write_tables(out, survey, endings(survey, decimals))?;
    write_tables(out, survey, means(survey, decimals))?;
    writeln!(
        out,
        "\nA change is from the quest as written, run for run, in percentage points.\n\
        Each ± covers a 95% interval. Endings that never came are left out."
    )
}

/// Writes `columns` beside the settings, in as many tables as the page needs.
fn write_tables(out: &mut impl Write, survey: &Survey, columns: Vec<Column>) -> io::Result<()> {
    let width = |column: &Column| {
        column
            .iter()
            .map(|cell| cell.width() + 2)
            .max()
            .unwrap_or(0)
    };
    let settings = settings(survey);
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
pub fn tables(survey: &Survey, decimals: usize) -> [Table; 3] {
    [wins, endings, means].map(|columns| {
        let columns = [settings(survey), columns(survey, decimals)].concat();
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

fn settings(survey: &Survey) -> Vec<Column> {
    let axes = survey.axes.iter().enumerate();
    let columns =
        axes.map(|(i, axis)| column(survey, &axis.name, |p| p.settings[i].value().into()));
    columns.collect()
}

fn column(survey: &Survey, heading: &str, cell: impl Fn(&Point) -> String) -> Column {
    let cells = survey.points.iter().map(cell);
    [heading.into()].into_iter().chain(cells).collect()
}

pub fn share_and_interval(estimate: &Estimate, decimals: usize) -> [String; 2] {
    percentages([estimate.share, estimate.low, estimate.high], decimals)
}

fn wins(survey: &Survey, decimals: usize) -> Vec<Column> {
    let win =
        |point: &Point, part: usize| share_and_interval(&point.odds.win, decimals)[part].clone();
    let change = |point: &Point| {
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
        column(survey, "any win", |point| win(point, 0)),
        column(survey, "95% interval", |point| win(point, 1)),
        column(survey, "change", change),
    ]
}

fn endings(survey: &Survey, decimals: usize) -> Vec<Column> {
    let outcomes = survey.baseline.outcomes.iter().enumerate();
    let columns = outcomes.filter_map(|(index, outcome)| {
        let estimate = |point: &Point| point.odds.outcomes[index].estimate;
        let came = survey.points.iter().any(|point| estimate(point).count > 0);
        let cell = |e: Estimate| percent_cell([e.share, e.low, e.high], decimals);
        came.then(|| column(survey, &outcome.name, |point| cell(estimate(point))))
    });
    columns.collect()
}

fn means(survey: &Survey, decimals: usize) -> Vec<Column> {
    let mut columns = vec![mean_column(survey, "turns", |odds| odds.turns)];
    for (index, measure) in survey.baseline.measures.iter().enumerate() {
        let value = |odds: &Odds| odds.measures[index].value;
        let cell = |m: Mean| percent_cell([m.mean, m.low, m.high], decimals);
        columns.push(match measure.is_share {
            true => column(survey, &measure.name, |point| cell(value(&point.odds))),
            false => mean_column(survey, &measure.name, value),
        });
    }
    columns
}

fn mean_column(survey: &Survey, heading: &str, value: impl Fn(&Odds) -> Mean) -> Column {
    let means = survey.points.iter().map(|point| value(&point.odds));
    let margins = means.map(|m| m.high - m.mean).filter(|m| m.is_finite());
    let decimals = decimals_for(margins.fold(0.0, f64::max));
    column(survey, heading, |point| {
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

pub fn json(setup: &Setup<'_>, survey: &Survey) -> Value {
    let axes = survey.axes.iter().map(|axis| {
        let values = Value::from_iter(axis.values.iter().map(|value| setting_value(value)));
        json!({ "name": axis.name, "values": values, "written": setting_value(&axis.written) })
    });
    let points = survey.points.iter().map(|point| {
        let (mut object, difference) = (
            setup.odds_json(&point.settings, &point.odds),
            point.difference,
        );
        object["difference"] = json!({
            "gained": difference.gained,
            "lost": difference.lost,
            "share": difference.share,
            "low": difference.low,
            "high": difference.high,
        });
        object
    });
    let mut object = setup.json(&survey.baseline);
    object["runs"] = survey.runs.into();
    object["partial"] = survey.partial.into();
    object["varied"] = axes.collect();
    object["baseline"] = setup.odds_json(&[], &survey.baseline);
    object["points"] = points.collect();
    object
}
