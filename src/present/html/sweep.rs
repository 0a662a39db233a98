//! The report of `sweep`: curves for one varied setting, and heat maps for more.

use super::axis::Axis;
use super::charts::{self, COLOURS, Curve};
use super::drawing::{Drawing, Mosaic, Tile};
use super::figure::Figure;
use super::maps;
use super::page::{Card, Page};
use crate::present::figures::{counted, share_and_interval};
use crate::present::text::scale::{Scale, extent};
use crate::present::text::sweep::{KEY, as_written, decimals, tables, work};
use crate::{Estimate, Mean, Odds, Square, SweepAxis, SweepOdds, SweepPoint};

const WIN: &str = "Chance of a win";
const MOST_HEAT_MAPS: usize = 24;
/// The most columns at which a cell has room for its value.
const MOST_LABELLED: usize = 12;
/// About how many characters fit along an axis on a phone.
const AXIS_CHARACTERS: usize = 40;

/// A value, and the low and high ends of its interval.
type Reading = [f64; 3];

pub fn page(swept: &SweepOdds) -> Page {
    let basis = &swept.baseline.basis;
    let mut page = Page::new("Sweep", basis, work(swept), swept.partial);
    page.name_orders(basis);
    let view = SweepView::new(swept);
    if swept.baseline.runs > 0 {
        page.cards(view.cards());
    }
    let Some(last) = swept.points.last() else {
        page.note("No point was measured.");
        return page;
    };
    page.heading("How the odds change");
    if last.odds.partial {
        page.note(format!(
            "The last point had only {}.",
            counted(last.odds.runs, "run")
        ));
    }
    match &swept.axes[..] {
        [axis] => view.add_curves(&mut page, axis),
        [.., down, across] => view.add_heat_maps(&mut page, down, across),
        [] => {}
    }
    page.heading("Every point");
    page.note(KEY);
    let names = [
        ("wins", "Wins"),
        ("endings", "Endings"),
        ("measures", "Measures"),
    ];
    for ((id, heading), table) in names.into_iter().zip(tables(swept, view.decimals)) {
        page.subheading(heading);
        page.table(id, table);
    }
    page
}

/// Draws the figures of one sweep.
struct SweepView<'a> {
    swept: &'a SweepOdds,
    /// Those of a percentage.
    decimals: usize,
}

impl<'a> SweepView<'a> {
    fn new(swept: &'a SweepOdds) -> Self {
        let decimals = decimals(swept);
        Self { swept, decimals }
    }

    fn cards(&self) -> Vec<Card> {
        let card = |label: String, odds: &Odds| {
            Card::new(&label, share_and_interval(&odds.win, self.decimals))
        };
        let label = format!("{WIN} as written: {}", as_written(self.swept));
        let mut cards = vec![card(label, &self.swept.baseline)];
        let points = self.swept.points.iter().filter(|point| !point.odds.partial);
        let by_win = |point: &&SweepPoint| point.odds.win.count;
        let ends = [
            ("Lowest", points.clone().min_by_key(by_win)),
            ("Highest", points.max_by_key(by_win)),
        ];
        for (word, point) in ends {
            cards.extend(point.map(|p| card(format!("{word}: {}", name(p, usize::MAX)), &p.odds)));
        }
        cards
    }

    fn add_curves(&self, page: &mut Page, axis: &SweepAxis) {
        let points = &self.swept.points[..];
        let chart = |title: &str, y_title: &str, unit, read: &dyn Fn(&SweepPoint) -> Reading| {
            let curve = curve(title, axis, points, read, self.decimals, unit);
            chart(title, axis, y_title, unit, vec![curve])
        };
        page.note("Each line joins the measured points, and its band is their 95% interval.");
        let change = |p: &SweepPoint| {
            [p.difference.share, p.difference.low, p.difference.high].map(|x| 100.0 * x)
        };
        let mut figures = vec![
            chart(WIN, WIN, "%", &|point| percent(point.odds.win)),
            chart(
                "Change from the quest as written",
                "Percentage points",
                "",
                &change,
            ),
            self.endings(axis),
            chart("Game length", "Mean turns", "", &|point| {
                mean(point.odds.turns, 1.0)
            }),
        ];
        for (index, measure) in self.swept.baseline.measures.iter().enumerate() {
            // One that is the same in every game has no curve worth the room.
            let values = points.iter().map(|point| point.odds.measures[index].value);
            let (least, most) = extent(values.flat_map(|v| [v.min.into(), v.max.into()]));
            if least == most {
                continue;
            }
            let (y_title, unit, factor) = match measure.is_share {
                true => ("Share of games", "%", 100.0),
                false => ("Mean", "", 1.0),
            };
            let read = |point: &SweepPoint| mean(point.odds.measures[index].value, factor);
            figures.push(chart(&measure.name, y_title, unit, &read));
        }
        page.figures(figures);
    }

    fn endings(&self, axis: &SweepAxis) -> Figure {
        let (points, outcomes) = (&self.swept.points, &self.swept.baseline.outcomes);
        let total = |&index: &usize| -> u64 {
            points
                .iter()
                .map(|p| p.odds.outcomes[index].estimate.count)
                .sum()
        };
        let mut came = Vec::from_iter((0..outcomes.len()).filter(|index| total(index) > 0));
        came.sort_by_key(|index| std::cmp::Reverse(total(index)));
        let curves = came.iter().take(COLOURS).map(|&index| {
            let read = |point: &SweepPoint| percent(point.odds.outcomes[index].estimate);
            curve(
                &outcomes[index].name,
                axis,
                points,
                &read,
                self.decimals,
                "%",
            )
        });
        let figure = chart("Endings", axis, "Share of games", "%", curves.collect());
        match came.len() > COLOURS {
            true => figure.noting(format!("Only the {COLOURS} commonest are shown.")),
            false => figure,
        }
    }

    /// One for each combination of the settings before the last two, all on one scale.
    fn add_heat_maps(&self, page: &mut Page, down: &SweepAxis, across: &SweepAxis) {
        let (points, cols) = (&self.swept.points, across.values.len());
        let shares = Vec::from_iter(points.iter().map(|point| 100.0 * point.odds.win.share));
        let scale = Scale::even(&shares);
        let slices = points.chunks(down.values.len() * cols);
        if slices.len() > MOST_HEAT_MAPS {
            page.note(format!(
                "Only the first {MOST_HEAT_MAPS} heat maps are drawn."
            ));
        }
        let heat_map = |slice| self.heat_map(slice, down, across, &scale);
        let mut figures = Vec::from_iter(slices.take(MOST_HEAT_MAPS).map(heat_map));
        if self.swept.axes.len() == 2 && down.values.len() <= COLOURS {
            let read = |point: &SweepPoint| percent(point.odds.win);
            let row = |row: &[SweepPoint]| {
                curve(&name(&row[0], 1), across, row, &read, self.decimals, "%")
            };
            let curves = points.chunks(cols).map(row).collect();
            let figure = chart("The same, as curves", across, WIN, "%", curves);
            figures.push(figure.noting("Each band is a 95% interval."));
        }
        page.figures(figures);
    }

    fn heat_map(
        &self,
        points: &[SweepPoint],
        down: &SweepAxis,
        across: &SweepAxis,
        scale: &Scale,
    ) -> Figure {
        let (rows, cols) = (down.values.len(), across.values.len());
        let mut mosaic = Mosaic::new(rows, cols, 64);
        for (index, point) in points.iter().enumerate() {
            let (cell, share) = (
                Square::new(index / cols, index % cols),
                100.0 * point.odds.win.share,
            );
            let class = maps::shade(scale, share);
            if cols.max(rows) <= MOST_LABELLED {
                let (class, text) = (format!("value {class}"), format!("{share:.0}"));
                mosaic.words.push(Tile { cell, class, text });
            }
            let [share, interval] = share_and_interval(&point.odds.win, self.decimals);
            let text = format!("{}: {share} ({interval})", name(point, usize::MAX));
            mosaic.tiles.push(Tile { cell, class, text });
        }
        let legend = maps::legend(scale, 100.0 * points[0].odds.win.share);
        let (x, y) = (listed(across, cols), listed(down, rows.max(cols)));
        let mut figure = Figure::new(WIN, x, y, Drawing::Mosaic(mosaic), legend);
        figure.unit = "Percent of games won".into();
        figure.noting(name(&points[0], self.swept.axes.len() - 2))
    }
}

/// The first `count` of a point's settings.
fn name(point: &SweepPoint, count: usize) -> String {
    Vec::from_iter(point.settings.iter().take(count).map(ToString::to_string)).join(", ")
}

fn percent(estimate: Estimate) -> Reading {
    [estimate.share, estimate.low, estimate.high].map(|share| 100.0 * share)
}

fn mean(value: Mean, factor: f64) -> Reading {
    [value.mean, value.low, value.high].map(|x| factor * x)
}

/// The values evenly spaced, with as many labels as fit where `cells` span a phone.
fn listed(axis: &SweepAxis, cells: usize) -> Axis {
    let longest = axis.values.iter().map(|value| value.chars().count()).max();
    let step = (cells * (longest.unwrap_or(0) + 1)).div_ceil(AXIS_CHARACTERS);
    let labels = axis.values.iter().cloned().enumerate().step_by(step);
    Axis::cells(&axis.name, axis.values.len(), labels)
}

/// Through `points`, which are those of `axis` in order.
fn curve(
    label: &str,
    axis: &SweepAxis,
    points: &[SweepPoint],
    read: &dyn Fn(&SweepPoint) -> Reading,
    decimals: usize,
    unit: &str,
) -> Curve {
    let mut points = Vec::from_iter(points.iter().enumerate().map(|(index, point)| {
        let [y, low, high] = read(point);
        charts::Point {
            x: (axis.numbers.as_ref()).map_or(index as f64, |numbers| numbers[index]),
            y,
            interval: low.is_finite().then_some((low, high)),
            tip: Some(format!("{}: {y:.decimals$}{unit}", name(point, usize::MAX))),
        }
    }));
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let name = label.into();
    Curve { name, points }
}

fn chart(title: &str, axis: &SweepAxis, y_title: &str, unit: &str, curves: Vec<Curve>) -> Figure {
    let x = match &axis.numbers {
        Some(numbers) => {
            let (least, most) = extent(numbers.iter().copied());
            Axis::around(&axis.name, least, most, "")
        }
        None => listed(axis, axis.values.len()),
    };
    let (least, most) = extent(curves.iter().flat_map(Curve::heights));
    let y = Axis::around(y_title, least, most, unit);
    let is_plain = matches!(&curves[..], [only] if only.name == title);
    let mut figure = charts::curves(title, x, y, curves);
    figure.legend.retain(|_| !is_plain);
    figure
}
