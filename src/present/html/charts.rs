//! Curves and stacked bars.

use super::axis::Axis;
use super::drawing::{Chart, Dot, Drawing, Path};
use super::figure::{Figure, Key};

/// How many series the style sheet has colours for.
pub const COLOURS: usize = 7;
/// A curve with more points than this has no dots.
const MOST_DOTS: usize = 30;

/// A line through some points.
pub struct Curve {
    pub name: String,
    pub points: Vec<Point>,
}

impl Curve {
    /// Every height that it or its band reaches.
    pub fn heights(&self) -> impl Iterator<Item = f64> {
        let ends = self.points.iter().filter_map(|point| point.interval);
        let ends = ends.flat_map(|(low, high)| [low, high]);
        self.points.iter().map(|point| point.y).chain(ends)
    }
}

/// One point of a curve.
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// Its 95% interval, if it is to be shown.
    pub interval: Option<(f64, f64)>,
    /// What is shown when the pointer is over it. Without that it has no dot.
    pub tip: Option<String>,
}

/// One colour of a stack of bars: its name, and its height in each bar. One with no
/// heights only uses up a colour.
pub type Layer = (String, Vec<f64>);

/// Lines that differ in dashes as well as in colour, each with a band for its intervals.
pub fn curves(title: &str, x: Axis, y: Axis, curves: Vec<Curve>) -> Figure {
    let y = y.reversed();
    let (mut chart, mut legend) = (Chart::default(), Vec::new());
    let place = |(across, up)| format!("{} {}", x.place(across), y.place(up));
    for (index, Curve { name, points }) in curves.into_iter().enumerate() {
        let class = format!("s{}", index % COLOURS);
        let lows = points.iter().filter_map(|p| Some((p.x, p.interval?.0)));
        let highs = points.iter().filter_map(|p| Some((p.x, p.interval?.1)));
        let band = Vec::from_iter(lows.chain(highs.rev()).map(place));
        let line = Vec::from_iter(points.iter().map(|p| (p.x, p.y)).map(place));
        for (role, corners) in [("band", band), ("line", line)] {
            chart.paths.extend((!corners.is_empty()).then(|| Path {
                class: format!("{role} {class}"),
                data: format!("M{}", corners.join("L")),
            }));
        }
        if points.len() <= MOST_DOTS {
            chart.dots.extend(points.into_iter().filter_map(|point| {
                Some(Dot {
                    class: class.clone(),
                    x: x.place(point.x),
                    y: y.place(point.y),
                    tip: point.tip?,
                })
            }));
        }
        legend.push(Key {
            class,
            is_line: true,
            label: name,
        });
    }
    Figure::new(title, x, y, Drawing::Chart(chart), legend)
}

/// Bars of `width` turns each, from turn 0. Layers past the last colour are drawn as one.
pub fn bars(title: &str, y_title: &str, unit: &str, width: f64, mut layers: Vec<Layer>) -> Figure {
    let count = layers
        .iter()
        .map(|(_, heights)| heights.len())
        .max()
        .unwrap_or(0);
    let total = |layers: &[Layer]| {
        Vec::from_iter(
            (0..count).map(|bar| layers.iter().filter_map(|(_, h)| h.get(bar)).sum::<f64>()),
        )
    };
    if layers.len() > COLOURS {
        let rest = layers.split_off(COLOURS - 1);
        layers.push((format!("{} others", rest.len()), total(&rest)));
    }
    let tallest = total(&layers).into_iter().fold(0.0, f64::max);
    let x_title = match width > 1.0 {
        true => format!("Turn, in bars of {width}"),
        false => "Turn".into(),
    };
    let x = Axis::whole(&x_title, 0.0, count as f64 * width - 1.0);
    let y = Axis::around(y_title, 0.0, tallest, unit).reversed();
    let (mut chart, mut legend) = (Chart::default(), Vec::new());
    let mut tops = vec![0.0; count];
    for (index, (label, heights)) in layers.into_iter().enumerate() {
        if heights.is_empty() {
            continue;
        }
        let mut data = String::new();
        for (bar, height) in heights.into_iter().enumerate().filter(|&(_, h)| h > 0.0) {
            let [left, right] = [0.06, 0.94].map(|e| x.place((bar as f64 + e) * width - 0.5));
            let bottom = y.place(tops[bar]);
            tops[bar] += height;
            data += &format!("M{left} {bottom}V{}H{right}V{bottom}z", y.place(tops[bar]));
        }
        let class = format!("s{index}");
        chart.paths.push(Path {
            class: format!("bar {class}"),
            data,
        });
        legend.push(Key::swatch(class, label));
    }
    Figure::new(title, x, y, Drawing::Chart(chart), legend)
}
