//! A tuning's result, for people and as JSON.

use std::io::{self, Write};

use gridquest::{Reach, Trend, Trial, Tuned, Variation};
use serde_json::{Value, json};

use super::counted;
use super::json::{estimate, setting_value};
use super::odds::decimals_for;
use super::setup::Setup;
use super::sweep::share_and_interval;
use super::table::Table;

/// The most rows in the table of trials.
const MOST_ROWS: usize = 9;

/// What a tuning was asked, and what it found.
pub struct Report<'a> {
    pub setup: Setup<'a>,
    pub variation: &'a Variation,
    pub target: f64,
    pub ending: Option<&'a str>,
    pub tuned: &'a Tuned,
}

impl Report<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Tuned {
            nearest, partial, ..
        } = self.tuned;
        let games = counted(self.tuned.games, "run");
        self.setup
            .write_heading(out, &format!("tuned in {games}"))?;
        let (subject, target) = (self.subject(), self.percent());
        writeln!(
            out,
            "Wanted: {subject} at {target}, from {}",
            self.variation
        )?;
        if *partial {
            writeln!(out, "This result is partial: the tuning was interrupted.")?;
        }
        if nearest.odds.runs == 0 {
            return Ok(());
        }
        writeln!(out, "\n{}", self.trials())?;
        for finding in [self.trend(), self.reach()].into_iter().flatten() {
            writeln!(out, "{finding}")?;
        }
        let [share, interval] = self.figures(nearest);
        let (label, noun) = match partial {
            true => ("Nearest so far", "run"),
            false => ("Nearest", "fresh run"),
        };
        let runs = counted(nearest.odds.runs, noun);
        writeln!(out, "\n{label}: {}", nearest.setting)?;
        writeln!(out, "  {subject} {share} ({interval}) in {runs}")
    }

    fn subject(&self) -> &str {
        self.ending.unwrap_or("any win")
    }

    fn percent(&self) -> String {
        format!("{}%", (self.target * 1e12).round() / 1e10)
    }

    fn figures(&self, trial: &Trial) -> [String; 2] {
        let margin = 100.0 / (self.tuned.nearest.odds.runs as f64).sqrt();
        share_and_interval(&trial.chance, decimals_for(margin))
    }

    /// The nearest value's neighbours, and enough others to show the shape of the odds.
    fn trials(&self) -> Table {
        let Tuned {
            trials, nearest, ..
        } = self.tuned;
        let chosen = trials.iter().position(|t| t.setting == nearest.setting);
        let stride = trials.len().div_ceil(MOST_ROWS - 4);
        let is_shown = |index: usize| {
            trials.len() <= MOST_ROWS
                || index.is_multiple_of(stride)
                || index + 1 == trials.len()
                || chosen.is_some_and(|chosen| chosen.abs_diff(index) <= 1)
        };
        let mut table = Table::new("rrrr");
        let name = self.variation.name();
        table.row([name, self.subject(), "95% interval", "runs in search"]);
        for (_, trial) in trials.iter().enumerate().filter(|&(i, _)| is_shown(i)) {
            let [share, interval] = self.figures(trial);
            let runs = indicatif::HumanCount(trial.odds.runs).to_string();
            table.row([trial.setting.value(), &share, &interval, &runs]);
        }
        table
    }

    fn trend(&self) -> Option<String> {
        let name = self.variation.name();
        Some(match self.tuned.trend? {
            Trend::Rising => format!("The odds rise with {name}."),
            Trend::Falling => format!("The odds fall as {name} grows."),
            Trend::Flat => format!("The odds do not move with {name}, as far as these runs tell."),
            _ => "The odds do not move one way: they both rise and fall.\n\
                Other values may do as well or better. `gridquest sweep` shows the whole curve."
                .into(),
        })
    }

    fn reach(&self) -> Option<String> {
        let target = self.percent();
        let is_above = |trial: &Trial| trial.chance.share > self.target;
        Some(match self.tuned.reach? {
            Reach::Met => format!("{target} is within reach."),
            Reach::Between => format!("No value gives {target}: the odds step over it."),
            _ if self.tuned.trials.iter().all(is_above) => {
                format!("{target} is out of reach: every value tried gives more.")
            }
            _ => format!("{target} is out of reach: every value tried gives less."),
        })
    }

    pub fn json(&self) -> Value {
        let Tuned { nearest, .. } = self.tuned;
        let trials = self.tuned.trials.iter().map(|trial| {
            let (value, chance) = (
                setting_value(trial.setting.value()),
                estimate(&trial.chance),
            );
            json!({ "value": value, "runs": trial.odds.runs, "chance": chance })
        });
        let reach = self.tuned.reach.map(|reach| match reach {
            Reach::Met => "met",
            Reach::Between => "between",
            _ => "out-of-reach",
        });
        let trend = self.tuned.trend.map(|trend| match trend {
            Trend::Rising => "rising",
            Trend::Falling => "falling",
            Trend::Flat => "flat",
            _ => "mixed",
        });
        let varied = std::slice::from_ref(&nearest.setting);
        let findings = json!({
            "partial": self.tuned.partial,
            "target": self.target,
            "ending": self.ending,
            "chance": estimate(&nearest.chance),
            "reach": reach,
            "trend": trend,
            "games": self.tuned.games,
            "trials": Value::from_iter(trials),
        });
        let odds = self.setup.odds_json(varied, &nearest.odds);
        let parts = [self.setup.json(&nearest.odds), odds, findings];
        let fields = parts.iter().filter_map(Value::as_object).flatten();
        fields.map(|(name, value)| (name, value.clone())).collect()
    }
}
