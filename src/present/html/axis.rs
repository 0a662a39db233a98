//! The labelled edges of a figure.

use crate::SweepAxis;
use crate::present::text::scale::{multiples, round_step};

/// About how many labels fit along an axis on a phone.
const TICKS: f64 = 6.0;

/// About how many characters fit along an axis on a phone.
const AXIS_CHARACTERS: usize = 40;

/// A range of values, with a title and some labels.
pub struct Axis {
    pub title: String,
    pub ticks: Vec<Tick>,
    start: f64,
    end: f64,
}

/// A label on an axis.
pub struct Tick {
    pub value: f64,
    pub label: String,
}

impl Axis {
    /// For whole numbers from `first` to `last`, with half a step of room at each end.
    pub fn whole(title: &str, first: f64, last: f64) -> Self {
        Self::in_steps(title, first, last, 1.0)
    }

    /// The same for values that come in steps of `grain`.
    pub fn in_steps(title: &str, first: f64, last: f64, grain: f64) -> Self {
        let step = round_step(((last - first) / TICKS).max(grain));
        Self {
            start: first - grain / 2.0,
            end: last + grain / 2.0,
            ..Self::stepped(title, step, first, last, "")
        }
    }

    /// From a round number to a round number, which hold `least` and `most` between them.
    pub fn around(title: &str, least: f64, most: f64, unit: &str) -> Self {
        let step = round_step((most - least) / TICKS);
        // A value that is barely past a round number is not worth a whole step more.
        let start = (least / step + 0.02).floor() * step;
        let end = ((most / step - 0.02).ceil() * step).max(start + step);
        Self::stepped(title, step, start, end, unit)
    }

    /// For `count` cells in a row, of which some have labels.
    pub fn cells(title: &str, count: usize, labels: impl Iterator<Item = (usize, String)>) -> Self {
        let tick = |(cell, label)| Tick {
            value: cell as f64,
            label,
        };
        Self {
            title: title.into(),
            ticks: labels.map(tick).collect(),
            start: -0.5,
            end: count as f64 - 0.5,
        }
    }

    /// A sweep's values evenly spaced, with as many labels as fit where `cells` span a phone.
    pub fn listed(axis: &SweepAxis, cells: usize) -> Self {
        let longest = axis.values.iter().map(|value| value.chars().count()).max();
        let step = (cells * (longest.unwrap_or(0) + 1)).div_ceil(AXIS_CHARACTERS);
        let labels = axis.values.iter().cloned().enumerate().step_by(step);
        Self::cells(&axis.name, axis.values.len(), labels)
    }

    fn stepped(title: &str, step: f64, start: f64, end: f64, unit: &str) -> Self {
        let tick = |value: f64| Tick {
            value,
            label: match end.abs() {
                1e7.. => format!("{}M{unit}", value / 1e6),
                1e4.. if step >= 1e3 => format!("{}k{unit}", value / 1e3),
                _ => format!("{value}{unit}"),
            },
        };
        Self {
            title: title.into(),
            ticks: multiples(step, start, end).into_iter().map(tick).collect(),
            start,
            end,
        }
    }

    /// The same values, running the other way.
    pub fn reversed(self) -> Self {
        let (start, end) = (self.end, self.start);
        Self { start, end, ..self }
    }

    /// How far `value` lies from the left or the top, in percent.
    pub fn place(&self, value: f64) -> f64 {
        ((value - self.start) / (self.end - self.start) * 1e4).round() / 1e2 + 0.0
    }

    /// Each label, with its place.
    pub fn labels(&self) -> impl Iterator<Item = (f64, &str)> {
        (self.ticks.iter()).map(|tick| (self.place(tick.value), tick.label.as_str()))
    }

    /// The characters in the longest label.
    pub fn label_width(&self) -> usize {
        let widths = self.ticks.iter().map(|tick| tick.label.chars().count());
        widths.max().unwrap_or(0).min(12)
    }
}
