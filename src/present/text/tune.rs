//! A tuning's result, for people.

use std::fmt::{self, Write};

use super::distribution::caveats;
use super::heading::write_heading;
use super::table::{Table, wrapped};
use crate::present::figures::{
    counted, decimals_for, reading_figures, share_and_interval, with_commas,
};
use crate::present::objective::short_name;
use crate::{Reach, Trend, Trial, Tuned, capitalised};

/// The most rows in the table of trials.
const MOST_ROWS: usize = 9;

pub fn write(out: &mut impl Write, tuned: &Tuned) -> fmt::Result {
    let Tuned {
        nearest, partial, ..
    } = tuned;
    let games = counted(tuned.games, "run");
    write_heading(out, &tuned.basis, &format!("tuned in {games}"))?;
    let (subject, target) = (subject(tuned), target(tuned));
    writeln!(
        out,
        "Wanted: {subject} at {target}, from {}",
        tuned.variation
    )?;
    if *partial {
        writeln!(out, "This result is partial: the tuning was interrupted.")?;
    }
    if nearest.odds.runs == 0 {
        return Ok(());
    }
    writeln!(out, "\n{}", trials(tuned))?;
    for finding in [trend(tuned), reach(tuned)].into_iter().flatten() {
        writeln!(out, "{finding}")?;
    }
    let [share, interval] = figures(nearest);
    let (label, noun) = match partial {
        true => ("Nearest so far", "run"),
        false => ("Nearest", "fresh run"),
    };
    let runs = counted(nearest.odds.runs, noun);
    writeln!(out, "\n{label}: {}", nearest.setting)?;
    writeln!(out, "  {subject} {share} ({interval}) in {runs}")?;
    let values = nearest.odds.distribution(tuned.objective.name());
    let doubts = caveats(values.into_iter().map(|values| (subject, values)));
    (doubts.iter()).try_for_each(|doubt| write!(out, "{}", wrapped(doubt)))
}

fn subject(tuned: &Tuned) -> &str {
    short_name(tuned.objective.name())
}

fn target(tuned: &Tuned) -> String {
    match tuned.nearest.reading.is_share {
        true => format!("{}%", (tuned.target * 1e12).round() / 1e10),
        false => format!("a mean of {}", tuned.target),
    }
}

fn figures(trial: &Trial) -> [String; 2] {
    if !trial.reading.is_share {
        return reading_figures(&trial.reading);
    }
    let margin = 100.0 / (trial.odds.runs.max(1) as f64).sqrt();
    share_and_interval(&trial.chance, decimals_for(margin))
}

/// The nearest value's neighbours, and enough others to show the shape of the odds.
fn trials(tuned: &Tuned) -> Table {
    let Tuned {
        trials, nearest, ..
    } = tuned;
    let chosen = trials.iter().position(|t| t.setting == nearest.setting);
    let stride = trials.len().div_ceil(MOST_ROWS - 4);
    let is_shown = |index: usize| {
        trials.len() <= MOST_ROWS
            || index.is_multiple_of(stride)
            || index + 1 == trials.len()
            || chosen.is_some_and(|chosen| chosen.abs_diff(index) <= 1)
    };
    let mut table = Table::new("rrrr");
    let name = tuned.nearest.setting.name();
    table.row([name, subject(tuned), "95% interval", "runs in search"]);
    for (_, trial) in trials.iter().enumerate().filter(|&(i, _)| is_shown(i)) {
        let [share, interval] = figures(trial);
        let runs = with_commas(trial.odds.runs);
        table.row([trial.setting.value(), &share, &interval, &runs]);
    }
    table
}

/// What moves, and the ending of its verb.
fn mover(tuned: &Tuned) -> (&str, &str) {
    match tuned.nearest.reading.is_share {
        true => ("odds", ""),
        false => ("mean", "s"),
    }
}

fn trend(tuned: &Tuned) -> Option<String> {
    let (name, (odds, s)) = (tuned.nearest.setting.name(), mover(tuned));
    let (does, it) = if s.is_empty() {
        ("do", "they")
    } else {
        ("does", "it")
    };
    Some(match tuned.trend? {
        Trend::Rising => format!("The {odds} rise{s} with {name}."),
        Trend::Falling => format!("The {odds} fall{s} as {name} grows."),
        Trend::Flat => {
            format!("The {odds} {does} not move with {name}, as far as these runs tell.")
        }
        Trend::Mixed => format!(
            "The {odds} {does} not move one way: {it} both rise{s} and fall{s}.\n\
            Other values may do as well or better. `gridquest sweep` shows the whole curve."
        ),
    })
}

fn reach(tuned: &Tuned) -> Option<String> {
    let (target, (odds, s)) = (target(tuned), mover(tuned));
    let is_above = |trial: &Trial| trial.reading.mean > tuned.target;
    Some(capitalised(&match tuned.reach? {
        Reach::Met => format!("{target} is within reach."),
        Reach::Between => format!("no value gives {target}: the {odds} step{s} over it."),
        Reach::OutOfReach if tuned.trials.iter().all(is_above) => {
            format!("{target} is out of reach: every value tried gives more.")
        }
        Reach::OutOfReach => format!("{target} is out of reach: every value tried gives less."),
    }))
}
