//! Histograms, and curves of the chance of at least so much.

use super::axis::Axis;
use super::charts::{self, Curve, Point};
use super::drawing::{self, Chart, Drawing};
use super::figure::Figure;
use super::page::Page;
use super::palette::SOLE;
use crate::present::figures::{counted, reading_figures, short};
use crate::present::text::bars::{Bar, Bars};
use crate::present::text::distribution::{histogram, roundings, spread, varied};
use crate::present::text::scale::extent;
use crate::{Distribution, Estimate, Odds};

const MOST_BARS: usize = 30;

/// A section on every number that varies from game to game, if any does.
pub fn add(page: &mut Page, odds: &Odds) {
    let Some(spread) = spread(odds, false) else {
        return;
    };
    page.heading("How the games differ");
    page.note(
        "Under each share is the value that so many of the games did not pass: 50% is the median, and \
        5% and 95% mark off the lowest and the highest twentieth. The last two columns name the runs \
        to watch for the least and the most.",
    );
    page.table("spread", spread);
    page.note(Vec::from_iter(roundings(odds)).join(" "));
    for (name, values) in varied(odds) {
        let bars = Bars::new(values, MOST_BARS);
        let curve = at_least("Share of games".into(), SOLE, values);
        let mut tail = at_least_chart(name, vec![curve]);
        tail.legend.clear();
        page.figures([bar_chart(name, &bars), tail]);
        let table = histogram(name, &bars, odds.runs, false);
        page.folded_table(format!("The figures for {name}"), table);
    }
}

fn percent(estimate: Estimate) -> String {
    let [share, interval] = reading_figures(&estimate.into());
    format!("{share} ({interval})")
}

fn bar_chart(name: &str, bars: &Bars) -> Figure {
    let (first, last) = (bars.even[0], bars.even[bars.even.len() - 1]);
    let x = Axis::in_steps(name, first.from, last.to, bars.grain);
    let y = Axis::around("Share of games", 0.0, 100.0 * bars.tallest(), "%").reversed();
    let drawn = |bar: &Bar| {
        let [left, right] =
            [bar.from - bars.grain / 2.0, bar.to + bars.grain / 2.0].map(|at| x.place(at));
        let gap = (right - left) * 0.06;
        drawing::Bar {
            class: SOLE,
            left: ((left + gap) * 100.0).round() / 100.0,
            // Even the rarest value shows.
            top: y.place(100.0 * bar.runs.share).floor().min(99.0),
            width: ((right - left - 2.0 * gap) * 100.0).round() / 100.0,
            tip: format!("{}: {}", bar.label(), percent(bar.runs)),
        }
    };
    let filled = bars.even.iter().filter(|bar| bar.runs.count > 0);
    let chart = Chart {
        bars: filled.map(drawn).collect(),
        ..Chart::default()
    };
    let beyond = bars.tails.iter().flatten().map(|tail| {
        format!(
            "Off the chart: {} with {}.",
            counted(tail.runs.count, "game"),
            tail.label()
        )
    });
    let title = format!("Histogram of {name}");
    Figure::new(&title, x, y, Drawing::Chart(chart), Vec::new())
        .noting(Vec::from_iter(beyond).join(" "))
}

/// For some values, the share of the games that gave that much or more.
pub fn at_least(name: String, class: &'static str, values: &Distribution) -> Curve {
    let bars = Bars::new(values, MOST_BARS);
    let points = bars.even.iter().map(|Bar { from, at_least, .. }| Point {
        x: *from,
        y: 100.0 * at_least.share,
        interval: Some((100.0 * at_least.low, 100.0 * at_least.high)),
        tip: Some(format!("At least {}: {}", short(*from), percent(*at_least))),
    });
    let points = points.collect();
    Curve {
        name,
        class,
        points,
    }
}

/// Of curves that [`at_least`] has made for the figure with this `name`.
pub fn at_least_chart(name: &str, curves: Vec<Curve>) -> Figure {
    let places = curves
        .iter()
        .flat_map(|curve| &curve.points)
        .map(|point| point.x);
    let (least, most) = extent(places.clone());
    let x = match places.clone().all(|place| place.fract() == 0.0) {
        true => Axis::whole(name, least, most),
        false => Axis::around(name, least, most, ""),
    };
    let y = Axis::around("Share of games", 0.0, 100.0, "%");
    charts::curves(&format!("Chance of at least so much: {name}"), x, y, curves)
}
