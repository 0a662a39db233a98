//! A row for each point of a sweep.

use std::io::{self, Write};

use super::{stays_text, write_rows};
use crate::{Estimate, Mean, SweepPoint};

/// A column's heading, and its cell in one row.
type Field = (String, String);

/// Writes a row of CSV for each point of a sweep, after a row of headings.
///
/// ```
/// use gridquest::present::SweepCsv;
/// use gridquest::{QuestFile, Sweep, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("starter")?, 1);
/// let swept = Sweep::new(&bench, &["hero.health=5,10".parse()?])?.runs(100).run()?;
/// let mut bytes = Vec::new();
/// let mut csv = SweepCsv::new(&mut bytes);
/// swept.points.iter().try_for_each(|point| csv.add(point))?;
/// assert!(bytes.starts_with(b"hero.health,win.share,win.low,win.high,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SweepCsv<W> {
    out: W,
    has_headings: bool,
    has_differences: bool,
}

impl<W: Write> SweepCsv<W> {
    /// Writes nothing until the first point is added.
    pub fn new(out: W) -> Self {
        Self {
            out,
            has_headings: false,
            has_differences: false,
        }
    }

    /// With `true`, ends each row with the difference in every objective.
    #[must_use]
    pub fn differences(self, has_differences: bool) -> Self {
        Self {
            has_differences,
            ..self
        }
    }

    /// Writes a row, and flushes it.
    pub fn add(&mut self, point: &SweepPoint) -> io::Result<()> {
        let (headings, cells) = fields(point, self.has_differences).into_iter().unzip();
        let is_first = !std::mem::replace(&mut self.has_headings, true);
        write_rows(
            &mut self.out,
            is_first.then_some(headings).into_iter().chain([cells]),
        )
    }
}

/// The headings are paths in the JSON, so a quest's own names come only after a fixed word.
fn fields(point: &SweepPoint, has_differences: bool) -> Vec<Field> {
    let (odds, change) = (&point.odds, point.difference);
    let share = |path: &str, e: Estimate| interval(path, "share", [e.share, e.low, e.high]);
    let mean = |path: &str, m: Mean| interval(path, "mean", [m.mean, m.low, m.high]);
    let mut figures = Vec::from(share("win", odds.win));
    let change = [change.share, change.low, change.high];
    figures.extend(interval("difference", "share", change));
    for outcome in &odds.outcomes {
        let path = format!("outcomes.{}", outcome.name);
        figures.extend(share(&path, outcome.estimate));
    }
    figures.extend(mean("turns", odds.turns));
    for measure in &odds.measures {
        figures.extend(mean(&format!("measures.{}", measure.name), measure.value));
    }
    figures.extend([
        ("runs".into(), odds.runs.to_string()),
        ("seed".into(), odds.basis.seed.to_string()),
        ("partial".into(), odds.partial.to_string()),
    ]);
    if odds.basis.has_reward || has_differences {
        let reward = odds.reward.reading;
        figures.extend(interval(
            "reward",
            "mean",
            [reward.mean, reward.low, reward.high],
        ));
    }
    for (name, each) in point.differences.iter().filter(|_| has_differences) {
        let path = format!("differences.{name}");
        figures.extend(interval(&path, "mean", [each.share, each.low, each.high]));
    }
    let settings = point.settings.iter().map(|setting| {
        let heading = setting_heading(setting.name(), &figures);
        (heading, setting_cell(setting.value()))
    });
    [settings.collect(), figures].concat()
}

/// An end that is not known is left empty.
fn interval(path: &str, centre: &str, [figure, low, high]: [f64; 3]) -> [Field; 3] {
    [(centre, figure), ("low", low), ("high", high)].map(|(part, number)| {
        let cell = number.is_finite().then(|| number.to_string());
        (format!("{path}.{part}"), cell.unwrap_or_default())
    })
}

/// The bare name, unless another column has it or a spreadsheet could read something into it.
fn setting_heading(name: &str, others: &[Field]) -> String {
    let is_taken = others.iter().any(|(heading, _)| heading == name);
    match stays_text(name) && !is_taken {
        true => name.into(),
        false => format!("settings.{name}"),
    }
}

/// Numbers, percentages and flags are left as they are. An apostrophe marks the rest as text.
fn setting_cell(value: &str) -> String {
    let number = value.strip_suffix('%').unwrap_or(value).parse();
    match number.is_ok_and(f64::is_finite) || matches!(value, "true" | "false") {
        true => value.into(),
        false => format!("'{value}"),
    }
}
