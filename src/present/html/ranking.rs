//! A chart of differences: a bar from 0 for each, with its interval.

use askama::Template;

use super::axis::Axis;
use super::figure::Key;
use crate::Difference;
use crate::present::figures::change_figures;
use crate::present::text::scale::extent;

/// The CSS class of each sort of bar, and its name in the legend.
const SORTS: [(&str, &str); 3] = [("up", "Higher"), ("down", "Lower"), ("tie", "May be luck")];

/// Bars that lie one above another, and start from one line.
#[derive(Template)]
#[template(path = "ranking.html")]
pub struct Ranking {
    title: String,
    note: String,
    axis: Axis,
    rows: Vec<Row>,
    legend: Vec<Key>,
}

/// One difference.
pub struct Row {
    name: String,
    detail: String,
    /// Whether it is the first of those with its name.
    starts_a_group: bool,
    class: &'static str,
    /// The difference, and the ends of its interval.
    values: [f64; 3],
    figure: String,
    tip: String,
}

impl Ranking {
    /// Each of `differences` comes with a name and a detail.
    pub fn new(
        title: &str,
        note: &str,
        is_share: bool,
        differences: impl Iterator<Item = (String, String, Difference)>,
    ) -> Self {
        let (factor, unit) = match is_share {
            true => (100.0, "Percentage points"),
            false => (1.0, "Change in the mean"),
        };
        let mut rows: Vec<Row> = Vec::new();
        for (name, detail, change) in differences {
            let [figure, interval] = change_figures(&change, is_share);
            rows.push(Row {
                starts_a_group: rows.last().is_none_or(|last| last.name != name),
                name,
                detail,
                class: match change.share > 0.0 {
                    _ if !change.is_clear() => "tie",
                    true => "up",
                    false => "down",
                },
                values: [change.share, change.low, change.high].map(|value| factor * value),
                tip: format!("{figure} ({interval})"),
                figure,
            });
        }
        let values = rows.iter().flat_map(|row| row.values).chain([0.0]);
        let (least, most) = extent(values.filter(|value| value.is_finite()));
        let sorts = SORTS
            .iter()
            .filter(|(class, _)| rows.iter().any(|row| row.class == *class));
        Self {
            title: title.into(),
            note: note.into(),
            axis: Axis::around(unit, least, most, ""),
            legend: Vec::from_iter(
                sorts.map(|&(class, name)| Key::swatch(class.into(), name.into())),
            ),
            rows,
        }
    }

    /// Its left end and its width, in percent.
    fn bar(&self, row: &Row) -> (f64, f64) {
        let [zero, end] = [0.0, row.values[0]].map(|value| self.axis.place(value));
        (zero.min(end), ((end - zero).abs() * 100.0).round() / 100.0)
    }

    /// The ends of its interval, if they are known.
    fn whisker(&self, row: &Row) -> Option<(f64, f64)> {
        let [_, low, high] = row.values;
        low.is_finite()
            .then(|| (self.axis.place(low), self.axis.place(high)))
    }
}
