//! How the turns, the reward and the measures are spread, for people.

use std::fmt::{self, Write};

use super::bars::Bars;
use super::table::Table;
use crate::present::figures::{brief_decimals_for, listed, rare_share, short};
use crate::{Distribution, Doubt, Odds};

pub const QUANTILES: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];
/// The most rows of a histogram, and the characters in its longest bar.
const MOST_ROWS: usize = 24;
const LONGEST_BAR: f64 = 32.0;
/// The most characters in a histogram that fits in a table's cell.
const SHAPE_WIDTH: usize = 12;

/// The turns, any reward and the measures, each with its name.
pub fn all(odds: &Odds) -> impl Iterator<Item = (&str, &Distribution)> + Clone {
    let reward = odds.basis.has_reward.then_some(("reward", &odds.reward));
    let measures = odds.measures.iter().map(|m| (&*m.name, &m.distribution));
    let built_in = [("turns", &odds.length)].into_iter().chain(reward);
    built_in.chain(measures)
}

/// Those that are numbers, and took more than one value.
pub fn varied(odds: &Odds) -> impl Iterator<Item = (&str, &Distribution)> + Clone {
    all(odds).filter(|(_, values)| !values.reading.is_share && values.min < values.max)
}

/// The quantiles of each, and the runs at its ends. There is none if nothing varies.
pub fn spread(odds: &Odds, with_shapes: bool) -> Option<Table> {
    varied(odds).next()?;
    let mut table = Table::new(&"lrrrrrrrl"[..8 + usize::from(with_shapes)]);
    table.row([
        "spread", "5%", "25%", "50%", "75%", "95%", "least in", "most in", "shape",
    ]);
    for (name, values) in varied(odds) {
        let mut row = vec![name.into()];
        row.extend(
            QUANTILES
                .iter()
                .flat_map(|&share| values.quantile(share))
                .map(short),
        );
        row.extend(
            [values.min_run, values.max_run]
                .iter()
                .flatten()
                .map(|run| format!("run {run}")),
        );
        row.push(shape(values));
        table.push(row);
        table.name_run(6, values.min_run);
        table.name_run(7, values.max_run);
    }
    Some(table)
}

fn shape(values: &Distribution) -> String {
    const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bars = Bars::new(values, SHAPE_WIDTH);
    let height = |share: f64| HEIGHTS[(8.0 * share / bars.tallest()).ceil() as usize];
    bars.even.iter().map(|bar| height(bar.runs.share)).collect()
}

/// What a reader must know before trusting these means or quantiles, in sentences.
pub fn caveats<'a>(all: impl Iterator<Item = (&'a str, &'a Distribution)> + Clone) -> Vec<String> {
    let opening = |doubt| {
        let mut names = Vec::new();
        for (name, _) in all
            .clone()
            .filter(|(_, values)| values.doubt == Some(doubt))
        {
            names.extend(Some(name).filter(|name| !names.contains(name)));
        }
        let plural = if names.len() > 1 { "s" } else { "" };
        let names = listed(&names);
        (!names.is_empty()).then(|| format!("The interval{plural} of {names} cannot be trusted"))
    };
    let reasons = [
        (
            Doubt::NoSpread,
            "every run gave the same value, and a rare one may not have come yet",
        ),
        (
            Doubt::FewRuns,
            "a few rare runs decide the width. Play more",
        ),
    ];
    let caveat = |(doubt, reason)| Some(format!("{}: {reason}.", opening(doubt)?));
    reasons.into_iter().filter_map(caveat).collect()
}

/// How far the quantiles may be out, for each whose histogram is not exact.
pub fn roundings(odds: &Odds) -> impl Iterator<Item = String> {
    let rounded = varied(odds).filter(|(_, values)| !values.is_exact());
    rounded.map(|(name, values)| {
        let widths = values.histogram.iter().map(|bin| bin.to - bin.from);
        let error = short(widths.fold(0.0, f64::max) / 2.0);
        format!("The quantiles of {name} may be out by {error}, since it took so many values.")
    })
}

/// For each bar, its share of the runs, and the chance of at least its first value.
pub fn histogram(name: &str, bars: &Bars, runs: u64, is_drawn: bool) -> Table {
    let decimals = brief_decimals_for(100.0 / (runs as f64).sqrt());
    let mut table = Table::new(&"rrrl"[..3 + usize::from(is_drawn)]);
    table.row([name, "share", "at least"]);
    for bar in bars.filled() {
        let length = (LONGEST_BAR * bar.runs.share / bars.tallest()).round() as usize;
        let [share, at_least] = [bar.runs, bar.at_least].map(|it| rare_share(&it, decimals));
        table.row([&bar.label(), &share[0], &at_least[0], &"█".repeat(length)]);
    }
    table
}

pub fn write_histogram(out: &mut impl Write, name: &str, values: &Distribution) -> fmt::Result {
    let bars = Bars::new(values, MOST_ROWS);
    writeln!(out, "{}", histogram(name, &bars, values.runs(), true))
}
