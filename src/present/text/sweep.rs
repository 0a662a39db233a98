//! A sweep's result, as tables.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::distribution::{all, caveats};
use super::heading::write_heading;
use super::table::{PAGE_WIDTH, Table, wrapped};
use crate::present::figures::{counted, decimals_for, percentages, reading_figures, short};
use crate::present::objective::{in_words, of_note, reading, short_name};
use crate::{Objective, Odds, Reading, SweepAxis, SweepOdds, SweepPoint, capitalised};

/// How to read the tables.
pub const KEY: &str = "A change is from the quest as written, run for run: for a chance, in percentage \
    points. Each ± covers a 95% interval. Endings that never came are left out.";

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
    let [value, interval] = figures(swept, &swept.baseline);
    writeln!(out, "As written{}:", as_written(swept))?;
    writeln!(
        out,
        "  {} {value} ({interval})",
        short_name(swept.objective.name())
    )?;
    if swept.points.is_empty() {
        return Ok(());
    }
    write_tables(out, swept, objective(swept))?;
    write_tables(out, swept, endings(swept))?;
    write_tables(out, swept, means(swept))?;
    if swept.objective != Objective::default() {
        writeln!(out, "\nThe change in each:")?;
        write_tables(out, swept, changes(swept))?;
    }
    let notes = doubts(swept).into_iter().chain([KEY.into()]);
    notes
        .into_iter()
        .try_for_each(|note| write!(out, "\n{}", wrapped(&note)))
}

/// Sentences on the means whose intervals cannot be trusted at some point.
pub fn doubts(swept: &SweepOdds) -> Vec<String> {
    let doubts = caveats(swept.points.iter().flat_map(|point| all(&point.odds)));
    let is_one = swept.points.len() == 1;
    let place = |doubt: String| match is_one {
        true => doubt,
        false => doubt.replacen("The", "At one point or more, the", 1),
    };
    doubts.into_iter().map(place).collect()
}

/// The objective in `odds`, and its interval.
pub fn figures(swept: &SweepOdds, odds: &Odds) -> [String; 2] {
    match reading(odds, swept.objective.name()) {
        it if it.is_share => percentages([it.mean, it.low, it.high], decimals(swept)),
        number => reading_figures(&number),
    }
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

/// The varied settings as the quest has them, after a comma.
pub fn as_written(swept: &SweepOdds) -> String {
    let axes = swept.axes.iter().filter(|axis| !axis.written.is_empty());
    let written = |axis: &SweepAxis| format!("{}={}", axis.name, axis.written);
    match Vec::from_iter(axes.map(written)).join(", ") {
        none if none.is_empty() => none,
        settings => format!(", with {settings}"),
    }
}

/// Such as `Chance of a win`.
pub fn title(swept: &SweepOdds, objective: &str) -> String {
    let is_share = reading(&swept.baseline, objective).is_share;
    capitalised(&in_words(objective, is_share))
}

/// The first `count` of a point's settings.
pub fn name(point: &SweepPoint, count: usize) -> String {
    Vec::from_iter(point.settings.iter().take(count).map(ToString::to_string)).join(", ")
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

/// The objective, the endings, the means and the changes, each in one table however wide.
pub fn tables(swept: &SweepOdds) -> [Table; 4] {
    [objective, endings, means, changes].map(|columns| {
        let columns = [settings(swept), columns(swept)].concat();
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

/// The objectives that tell a reader something. There must be a point.
pub fn names(swept: &SweepOdds) -> Vec<&str> {
    let odds = Vec::from_iter(swept.points.iter().map(|point| &point.odds));
    of_note(&swept.points[0].differences, &odds, &swept.objective)
}

fn objective(swept: &SweepOdds) -> Vec<Column> {
    let name = swept.objective.name();
    let part = |point: &SweepPoint, part: usize| figures(swept, &point.odds)[part].clone();
    vec![
        column(swept, short_name(name), |point| part(point, 0)),
        column(swept, "95% interval", |point| part(point, 1)),
        change_column(swept, "change", name),
    ]
}

fn endings(swept: &SweepOdds) -> Vec<Column> {
    let is_shown = |name: &&str| {
        name.starts_with("outcomes.") || (*name == "win" && swept.objective.name() != "win")
    };
    let names = names(swept).into_iter().filter(is_shown);
    names.map(|name| mean_column(swept, name)).collect()
}

fn means(swept: &SweepOdds) -> Vec<Column> {
    let names = names(swept).into_iter();
    let names = names.filter(|&name| swept.baseline.distribution(name).is_some());
    names.map(|name| mean_column(swept, name)).collect()
}

fn changes(swept: &SweepOdds) -> Vec<Column> {
    let column = |name| change_column(swept, short_name(name), name);
    names(swept).into_iter().map(column).collect()
}

fn mean_column(swept: &SweepOdds, name: &str) -> Column {
    let is_share = reading(&swept.baseline, name).is_share;
    let unit = if is_share { "%" } else { "" };
    let cell = |[mean, margin]: [String; 2], _| format!("{mean}{unit} ±{margin}");
    with_margins(
        swept,
        short_name(name),
        |point| reading(&point.odds, name),
        cell,
    )
}

fn change_column(swept: &SweepOdds, heading: &str, name: &str) -> Column {
    let cell = |[mean, margin]: [String; 2], exact: f64| {
        format!("{}{mean} ±{margin}", if exact > 0.0 { "+" } else { "" })
    };
    with_margins(swept, heading, |point| change(point, name), cell)
}

/// A point's difference in one objective.
pub fn change(point: &SweepPoint, name: &str) -> Reading {
    let difference = point.differences[name];
    Reading {
        mean: difference.share,
        low: difference.low,
        high: difference.high,
        ..reading(&point.odds, name)
    }
}

/// `cell` is given a figure and a margin that reaches the farther end of its interval, and then the
/// exact figure.
fn with_margins(
    swept: &SweepOdds,
    heading: &str,
    read: impl Fn(&SweepPoint) -> Reading,
    cell: impl Fn([String; 2], f64) -> String,
) -> Column {
    let margins = swept.points.iter().map(&read).map(|it| it.high - it.mean);
    let widest = margins.filter(|it| it.is_finite()).fold(0.0, f64::max);
    column(swept, heading, |point| {
        let it = read(point);
        let (factor, decimals) = match it.is_share {
            true => (100.0, decimals(swept)),
            false => (1.0, decimals_for(widest)),
        };
        let [mean, low, high] = [it.mean, it.low, it.high].map(|x| factor * x);
        let steps = 10_f64.powi(decimals as i32);
        let margin = ((high - mean).max(mean - low) * steps).ceil() / steps;
        let shown = [mean, margin].map(|number| match number.is_finite() {
            true if widest == 0.0 && !it.is_share => short(number),
            true => format!("{number:.decimals$}"),
            false => "?".into(),
        });
        cell(shown, mean)
    })
}
