//! A simulation's result, for people.

use std::io::{self, Write};

use gridquest::{Estimate, Mean, OUT_OF_TURNS, Odds, Player, Scenario, Setting, Verdict};

use super::counted;
use super::table::Table;

/// Odds, and all that they depend on.
pub struct Report<'a> {
    pub scenario: &'a Scenario,
    pub settings: &'a [Setting],
    pub seed: u64,
    pub player: Option<&'a Player>,
    pub odds: &'a Odds,
}

impl Report<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        command_to_watch: impl Fn(&str) -> String,
    ) -> io::Result<()> {
        let (title, runs) = (
            self.scenario.quest().title(),
            counted(self.odds.runs, "run"),
        );
        let player = self
            .player
            .map(|p| format!(", {p} player"))
            .unwrap_or_default();
        writeln!(out, "{title}: {runs}, seed {}{player}", self.seed)?;
        for setting in self.settings {
            writeln!(out, "With {setting}")?;
        }
        for order in self.scenario.orders() {
            let kind = order.kind.unwrap_or_default();
            writeln!(
                out,
                "With {kind} sent to {} in turn {}",
                order.square, order.turn
            )?;
        }
        if self.odds.partial {
            writeln!(
                out,
                "These odds are partial: the simulation was interrupted."
            )?;
        }
        let Some(run) = self.odds.outcomes.iter().find_map(|o| o.example_run) else {
            return Ok(());
        };
        write!(out, "\n{}\n{}", self.endings(), self.means())?;
        writeln!(
            out,
            "\nTo watch a run:\n  {}",
            command_to_watch(&run.to_string())
        )
    }

    fn endings(&self) -> Table {
        let mut table = Table::new("llrrr");
        table.row(["ending", "result", "share", "95% interval", "run to watch"]);
        let decimals = self.percent_decimals();
        let figures = |e: &Estimate| percentages([e.share, e.low, e.high], decimals);
        for outcome in &self.odds.outcomes {
            let result = if outcome.name == OUT_OF_TURNS {
                ""
            } else {
                verdict_word(outcome.verdict)
            };
            let run = outcome.example_run.map(|run| run.to_string());
            let [share, interval] = figures(&outcome.estimate);
            table.row([
                &outcome.name,
                result,
                &share,
                &interval,
                &run.unwrap_or_default(),
            ]);
        }
        let [share, interval] = figures(&self.odds.win);
        table.row(["any win", "", &share, &interval]);
        table
    }

    fn means(&self) -> Table {
        let mut table = Table::new("lrrrr");
        table.row(["measure", "mean", "95% interval", "least", "most"]);
        let measures = self
            .odds
            .measures
            .iter()
            .map(|m| (&*m.name, &m.value, m.is_share));
        for (name, value, is_share) in [("turns", &self.odds.turns, false)]
            .into_iter()
            .chain(measures)
        {
            let &Mean {
                mean,
                low,
                high,
                min,
                max,
                ..
            } = value;
            if is_share {
                let [share, interval] = percentages([mean, low, high], self.percent_decimals());
                table.row([name, &share, &interval]);
            } else {
                let places = decimals_for(high - mean);
                let interval = match low.is_finite() {
                    true => format!("{low:.places$} to {high:.places$}"),
                    false => "unknown".into(),
                };
                table.row([
                    name,
                    &format!("{mean:.places$}"),
                    &interval,
                    &min.to_string(),
                    &max.to_string(),
                ]);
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

/// The decimals that show a margin to about two digits.
fn decimals_for(margin: f64) -> usize {
    if margin == 0.0 {
        return 0;
    }
    (0.9 - margin.log10()).ceil().clamp(0.0, 10.0) as usize
}

/// A share, and its interval.
fn percentages(shares: [f64; 3], decimals: usize) -> [String; 2] {
    let [share, low, high] = shares.map(|share| format!("{:.decimals$}%", 100.0 * share));
    [share, format!("{low} to {high}")]
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Loss => "loss",
        _ => "draw",
    }
}
