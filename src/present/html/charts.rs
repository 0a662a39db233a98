//! Curves and stacked bars.

use super::axis::Axis;
use super::drawing::{Chart, Dot, Drawing, Path};
use super::figure::{Figure, Key};
use super::palette::OTHERS;

/// A curve with more points than this has no dots.
const MOST_DOTS: usize = 30;

/// A line through some points.
pub struct Curve {
    pub name: String,
    /// The CSS class that gives its colour and its dashes.
    pub class: &'static str,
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

/// One colour of a stack of bars.
pub struct Layer {
    pub name: String,
    /// The CSS class of its colour. Those that have none are drawn as one.
    pub class: Option<&'static str>,
    /// Its height in each bar.
    pub heights: Vec<f64>,
}

/// Lines that differ in dashes as well as in colour, each with a band for its intervals.
pub fn curves(title: &str, x: Axis, y: Axis, curves: Vec<Curve>) -> Figure {
    let y = y.reversed();
    let (mut chart, mut legend) = (Chart::default(), Vec::new());
    let place = |(across, up)| format!("{} {}", x.place(across), y.place(up));
    for Curve {
        name,
        class,
        points,
    } in curves
    {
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
            (chart.dots).extend(
                points
                    .into_iter()
                    .filter_map(|point| point.dot(class, &x, &y)),
            );
        }
        legend.push(Key {
            class: class.into(),
            is_line: true,
            label: name,
        });
    }
    Figure::new(title, x, y, Drawing::Chart(chart), legend)
}

/// The points of `curves` with no lines between them, for values that have nothing in between. Those
/// at one value stand side by side, each with a stroke for its interval.
pub fn dots(title: &str, x: Axis, y: Axis, curves: Vec<Curve>) -> Figure {
    let (y, middle) = (y.reversed(), (curves.len() as f64 - 1.0) / 2.0);
    let (mut chart, mut legend) = (Chart::default(), Vec::new());
    for (
        index,
        Curve {
            name,
            class,
            points,
        },
    ) in curves.into_iter().enumerate()
    {
        let mut data = String::new();
        for mut point in points {
            point.x += 0.07 * (index as f64 - middle);
            if let Some((low, high)) = point.interval {
                data += &format!("M{} {}V{}", x.place(point.x), y.place(low), y.place(high));
            }
            chart.dots.extend(point.dot(class, &x, &y));
        }
        chart.paths.push(Path {
            class: format!("whisker {class}"),
            data,
        });
        legend.push(Key::swatch(class.into(), name));
    }
    Figure::new(title, x, y, Drawing::Chart(chart), legend)
}

impl Point {
    fn dot(self, class: &str, x: &Axis, y: &Axis) -> Option<Dot> {
        Some(Dot {
            class: class.into(),
            x: x.place(self.x),
            y: y.place(self.y),
            tip: self.tip?,
        })
    }
}

/// Bars of `width` turns each, from turn 0.
pub fn bars(title: &str, y_title: &str, unit: &str, width: f64, layers: Vec<Layer>) -> Figure {
    let count = layers.first().map_or(0, |layer| layer.heights.len());
    let total = |layers: &[Layer]| {
        Vec::from_iter((0..count).map(|bar| layers.iter().map(|it| it.heights[bar]).sum::<f64>()))
    };
    let tallest = total(&layers).into_iter().fold(0.0, f64::max);
    let (mut layers, rest): (Vec<_>, Vec<_>) =
        layers.into_iter().partition(|it| it.class.is_some());
    layers.extend((!rest.is_empty()).then(|| Layer {
        name: match &rest[..] {
            [only] => only.name.clone(),
            _ => format!("{} others", rest.len()),
        },
        class: None,
        heights: total(&rest),
    }));
    let x_title = match width > 1.0 {
        true => format!("Turn, in bars of {width}"),
        false => "Turn".into(),
    };
    let x = Axis::whole(&x_title, 0.0, count as f64 * width - 1.0);
    let y = Axis::around(y_title, 0.0, tallest, unit).reversed();
    let (mut chart, mut legend) = (Chart::default(), Vec::new());
    let mut tops = vec![0.0; count];
    for Layer {
        name,
        class,
        heights,
    } in layers
    {
        let mut data = String::new();
        for (bar, height) in heights.into_iter().enumerate().filter(|&(_, h)| h > 0.0) {
            let [left, right] = [0.06, 0.94].map(|e| x.place((bar as f64 + e) * width - 0.5));
            let bottom = y.place(tops[bar]);
            tops[bar] += height;
            data += &format!("M{left} {bottom}V{}H{right}V{bottom}z", y.place(tops[bar]));
        }
        let class = class.unwrap_or(OTHERS);
        chart.paths.push(Path {
            class: format!("bar {class}"),
            data,
        });
        legend.push(Key::swatch(class.into(), name));
    }
    Figure::new(title, x, y, Drawing::Chart(chart), legend)
}
