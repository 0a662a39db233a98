//! A simulation's result, for people.

use std::fmt::{self, Write};

use super::distribution::{all, caveats, roundings, spread, write_histogram};
use super::heading::write_heading;
use super::table::{Table, wrapped};
use crate::Odds;
use crate::present::figures::{
    counted, decimals_for, rare_share, reading_figures, short, verdict_word,
};
use crate::present::objective::short_name;
use crate::present::report::Report;

pub fn write(out: &mut impl Write, odds: &Odds, report: &Report<'_>) -> fmt::Result {
    write_heading(out, &odds.basis, &counted(odds.runs, "run"))?;
    if odds.partial {
        writeln!(
            out,
            "These odds are partial: the simulation was interrupted."
        )?;
    }
    let Some((name, run)) = first_example(odds) else {
        return Ok(());
    };
    writeln!(out, "\n{}\n{}", endings(odds), means(odds))?;
    if let Some(spread) = spread(odds, true) {
        writeln!(out, "{spread}")?;
    }
    for objective in report.histograms {
        if let Some(values) = odds.distribution(objective.name()) {
            write_histogram(out, short_name(objective.name()), values)?;
        }
    }
    for note in caveats(all(odds)).into_iter().chain(roundings(odds)) {
        writeln!(out, "{}", wrapped(&note))?;
    }
    writeln!(out, "Each game is a numbered run, which `--run` shows.")?;
    writeln!(out, "To watch a run that ends as {name}:")?;
    writeln!(out, "  {}", report.command_to_watch(odds, run))
}

/// The first ending that came, and a run that had it.
pub fn first_example(odds: &Odds) -> Option<(&str, u64)> {
    (odds.outcomes.iter()).find_map(|outcome| Some((&*outcome.name, outcome.example_run?)))
}

pub fn endings(odds: &Odds) -> Table {
    let mut table = Table::new("llrrr");
    table.row(["ending", "result", "share", "95% interval", "run to watch"]);
    let decimals = percent_decimals(odds);
    for outcome in &odds.outcomes {
        let run = outcome.example_run.map(|run| run.to_string());
        let [share, interval] = rare_share(&outcome.estimate, decimals);
        table.row([
            &outcome.name,
            verdict_word(outcome.verdict),
            &share,
            &interval,
            &run.unwrap_or_default(),
        ]);
        table.name_run(4, outcome.example_run);
    }
    let [share, interval] = rare_share(&odds.win, decimals);
    table.row(["any win", "", &share, &interval]);
    table
}

pub fn means(odds: &Odds) -> Table {
    let mut table = Table::new("lrrrr");
    table.row(["measure", "mean", "95% interval", "least", "most"]);
    for (name, values) in all(odds) {
        if values.reading.is_share {
            let share = values.at_least(1.0);
            let decimals = percent_decimals(odds).min(decimals_for(100.0 * share.margin()));
            let [share, interval] = rare_share(&share, decimals);
            table.row([name, &share, &interval]);
        } else {
            let [mean, interval] = reading_figures(&values.reading);
            table.row([
                name,
                &mean,
                &interval,
                &short(values.min),
                &short(values.max),
            ]);
        }
    }
    table
}

/// Enough for the widest interval.
fn percent_decimals(odds: &Odds) -> usize {
    let margins = odds.outcomes.iter().map(|it| it.estimate.margin());
    decimals_for(100.0 * margins.fold(0.0, f64::max))
}
