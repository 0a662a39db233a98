//! A simulation's result, for people.

use std::fmt::{self, Write};

use super::heading::write_heading;
use super::table::Table;
use crate::present::command_line::CommandLine;
use crate::present::figures::{
    counted, decimals_for, percentages, share_and_interval, verdict_word,
};
use crate::{Mean, Odds};

pub fn write(
    out: &mut impl Write,
    odds: &Odds,
    command_to_watch: impl Fn(u64) -> CommandLine,
) -> fmt::Result {
    write_heading(out, &odds.basis, &counted(odds.runs, "run"))?;
    if odds.partial {
        writeln!(
            out,
            "These odds are partial: the simulation was interrupted."
        )?;
    }
    let mut outcomes = odds.outcomes.iter();
    let Some((name, run)) = outcomes.find_map(|o| Some((&o.name, o.example_run?))) else {
        return Ok(());
    };
    writeln!(out, "\n{}\n{}", endings(odds), means(odds))?;
    writeln!(out, "To watch a run that ends as {name}:")?;
    writeln!(out, "  {}", command_to_watch(run))
}

/// The chance of a win, and its interval.
pub fn win(odds: &Odds) -> [String; 2] {
    share_and_interval(&odds.win, percent_decimals(odds))
}

pub fn endings(odds: &Odds) -> Table {
    let mut table = Table::new("llrrr");
    table.row(["ending", "result", "share", "95% interval", "run to watch"]);
    let decimals = percent_decimals(odds);
    for outcome in &odds.outcomes {
        let run = outcome.example_run.map(|run| run.to_string());
        let [share, interval] = share_and_interval(&outcome.estimate, decimals);
        table.row([
            &outcome.name,
            verdict_word(outcome.verdict),
            &share,
            &interval,
            &run.unwrap_or_default(),
        ]);
    }
    let [share, interval] = share_and_interval(&odds.win, decimals);
    table.row(["any win", "", &share, &interval]);
    table
}

pub fn means(odds: &Odds) -> Table {
    let mut table = Table::new("lrrrr");
    table.row(["measure", "mean", "95% interval", "least", "most"]);
    add_mean(&mut table, "turns", &odds.turns);
    for measure in &odds.measures {
        let value = &measure.value;
        if measure.is_share {
            let shares = [value.mean, value.low, value.high];
            let [share, interval] = percentages(shares, percent_decimals(odds));
            table.row([&measure.name, &share, &interval]);
        } else {
            add_mean(&mut table, &measure.name, value);
        }
    }
    table
}

/// Enough for the widest interval, and for the rarest ending to show as more than 0.
fn percent_decimals(odds: &Odds) -> usize {
    let estimates = odds.outcomes.iter().map(|outcome| outcome.estimate);
    let widest = estimates.clone().map(|e| e.margin()).fold(0.0, f64::max);
    let rarest = estimates
        .filter(|e| e.count > 0)
        .map(|e| e.share)
        .fold(1.0, f64::min);
    decimals_for(100.0 * widest).max(decimals_for(1000.0 * rarest))
}

fn add_mean(table: &mut Table, name: &str, value: &Mean) {
    let [mean, interval] = mean_figures(value);
    let [min, max] = [value.min, value.max].map(|extreme| extreme.to_string());
    table.row([name, &mean, &interval, &min, &max]);
}

/// A mean, and its interval.
pub fn mean_figures(value: &Mean) -> [String; 2] {
    let places = decimals_for(value.high - value.mean);
    let [mean, low, high] = [value.mean, value.low, value.high].map(|x| format!("{x:.places$}"));
    let interval = match value.low.is_finite() {
        true => format!("{low} to {high}"),
        false => "unknown".into(),
    };
    [mean, interval]
}
