//! A simulation's result, for people.

use std::io::{self, Write};

use gridquest::{Estimate, Mean, Odds, Verdict};

use super::counted;
use super::setup::Setup;
use super::table::Table;

/// Odds, and all that they depend on.
pub struct Report<'a> {
    pub setup: Setup<'a>,
    pub odds: &'a Odds,
}

impl Report<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        command_to_watch: impl Fn(u64) -> String,
    ) -> io::Result<()> {
        self.write_heading(out)?;
        let mut outcomes = self.odds.outcomes.iter();
        let Some((name, run)) = outcomes.find_map(|o| Some((&o.name, o.example_run?))) else {
            return Ok(());
        };
        writeln!(out, "\n{}\n{}", self.endings(), self.means())?;
        writeln!(out, "To watch a run that ends as {name}:")?;
        writeln!(out, "  {}", command_to_watch(run))
    }

    fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        let runs = counted(self.odds.runs, "run");
        self.setup.write_heading(out, &runs)?;
        if self.odds.partial {
            writeln!(
                out,
                "These odds are partial: the simulation was interrupted."
            )?;
        }
        Ok(())
    }

    /// The chance of a win, and its interval.
    pub fn win(&self) -> [String; 2] {
        let win = self.odds.win;
        percentages([win.share, win.low, win.high], self.percent_decimals())
    }

    /// The mean length of a game, and its interval.
    pub fn turns(&self) -> [String; 2] {
        mean_figures(&self.odds.turns)
    }

    pub fn endings(&self) -> Table {
        let mut table = Table::new("llrrr");
        table.row(["ending", "result", "share", "95% interval", "run to watch"]);
        let decimals = self.percent_decimals();
        let figures = |e: &Estimate| percentages([e.share, e.low, e.high], decimals);
        for outcome in &self.odds.outcomes {
            let run = outcome.example_run.map(|run| run.to_string());
            let [share, interval] = figures(&outcome.estimate);
            table.row([
                &outcome.name,
                verdict_word(outcome.verdict),
                &share,
                &interval,
                &run.unwrap_or_default(),
            ]);
        }
        let [share, interval] = figures(&self.odds.win);
        table.row(["any win", "", &share, &interval]);
        table
    }

    pub fn means(&self) -> Table {
        let mut table = Table::new("lrrrr");
        table.row(["measure", "mean", "95% interval", "least", "most"]);
        add_mean(&mut table, "turns", &self.odds.turns);
        for measure in &self.odds.measures {
            let value = &measure.value;
            if measure.is_share {
                let shares = [value.mean, value.low, value.high];
                let [share, interval] = percentages(shares, self.percent_decimals());
                table.row([&measure.name, &share, &interval]);
            } else {
                add_mean(&mut table, &measure.name, value);
            }
        }
        table
    }

    /// Enough for the widest interval, and for the rarest ending to show as more than 0.
    fn percent_decimals(&self) -> usize {
        let estimates = self.odds.outcomes.iter().map(|outcome| outcome.estimate);
        let widest = estimates.clone().map(|e| e.margin()).fold(0.0, f64::max);
        let rarest = estimates
            .filter(|e| e.count > 0)
            .map(|e| e.share)
            .fold(1.0, f64::min);
        decimals_for(100.0 * widest).max(decimals_for(1000.0 * rarest))
    }
}

fn add_mean(table: &mut Table, name: &str, value: &Mean) {
    let [mean, interval] = mean_figures(value);
    let [min, max] = [value.min, value.max].map(|extreme| extreme.to_string());
    table.row([name, &mean, &interval, &min, &max]);
}

/// A mean, and its interval.
fn mean_figures(value: &Mean) -> [String; 2] {
    let places = decimals_for(value.high - value.mean);
    let [mean, low, high] = [value.mean, value.low, value.high].map(|x| format!("{x:.places$}"));
    let interval = match value.low.is_finite() {
        true => format!("{low} to {high}"),
        false => "unknown".into(),
    };
    [mean, interval]
}

/// The decimals that show a margin to about two digits.
pub fn decimals_for(margin: f64) -> usize {
    if margin == 0.0 {
        return 0;
    }
    (0.9 - margin.log10()).ceil().clamp(0.0, 10.0) as usize
}

/// A share, and its interval.
pub fn percentages(shares: [f64; 3], decimals: usize) -> [String; 2] {
    let steps = 100.0 * 10_f64.powi(decimals as i32);
    let [share, mut low, mut high] = shares.map(|share| share * steps);
    // A sample never gives certainty, so ends that would read alike are rounded outward.
    if low.round() == high.round() {
        (low, high) = (low.floor(), high.ceil());
    }
    let shown = |step: f64| format!("{:.decimals$}%", 100.0 * step.round() / steps);
    [shown(share), format!("{} to {}", shown(low), shown(high))]
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Loss => "loss",
        _ => "draw",
    }
}
