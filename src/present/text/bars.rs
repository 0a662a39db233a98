//! Groups a histogram into a few bars of one width.

use crate::odds::sums::Unit;
use crate::present::figures::short;
use crate::{Distribution, Estimate};

/// The runs from one value to another, both included.
#[derive(Clone, Copy)]
pub struct Bar {
    pub from: f64,
    pub to: f64,
    pub runs: Estimate,
    /// The runs that gave `from` or more.
    pub at_least: Estimate,
}

/// A distribution, as it is drawn.
pub struct Bars {
    /// Side by side. Some may be empty.
    pub even: Vec<Bar>,
    /// The few runs that lie far below those, and far above.
    pub tails: [Option<Bar>; 2],
    /// The least step between two values.
    pub grain: f64,
}

impl Bar {
    /// Such as `7` or `10 to 14`.
    pub fn label(&self) -> String {
        match [self.from, self.to].map(short) {
            [from, to] if from == to => from,
            [from, to] => format!("{from} to {to}"),
        }
    }
}

impl Bars {
    /// At most so many even bars. There must have been a run.
    pub fn new(values: &Distribution, most: usize) -> Self {
        const UNIT: Unit = Unit::Billionth;
        // So much at each end may be set apart, so as not to crush the rest. Fewer bars need more.
        let tail = 4.0 / (most * most) as f64;
        let [min, max] = [values.min, values.max].map(|end| UNIT.count(end));
        let ends = values.histogram.iter().flat_map(|bin| [bin.from, bin.to]);
        // Values that come in steps, such as tens, must not fall unevenly among the bars.
        let grain = ends.fold(0, |grain, end| common_divisor(grain, UNIT.count(end) - min));
        let grain = if grain == 0 { UNIT.count(1.0) } else { grain };
        let inner = [tail, 1.0 - tail].map(|share| values.quantile(share).unwrap_or_default());
        let (first, last) = match inner.map(|end| UNIT.count(end)) {
            [low, high]
                if 3 * (high - low) < 2 * (max - min) && (max - min) / grain >= most as i128 =>
            {
                (low, high)
            }
            _ => (min, max),
        };
        let widest_bin = values
            .histogram
            .iter()
            .map(|bin| UNIT.count(bin.to - bin.from));
        let (widest_bin, offset) = (widest_bin.max().unwrap_or(0), min.rem_euclid(grain));
        let place = |value: i128, width: i128| (value - offset).div_euclid(width);
        let widths =
            (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power) * grain));
        let mut widths = widths.filter(|&width| widest_bin == 0 || width >= 5 * widest_bin);
        let fits = |&width: &i128| place(last, width) - place(first, width) < most as i128;
        let width = widths.find(fits).unwrap_or(grain);

        let bar = |from: i128, to: i128| {
            let within = |value: f64| (from..=to).contains(&UNIT.count(value));
            let bins = values.histogram.iter().filter(|bin| within(bin.from));
            let at_least = values
                .histogram
                .iter()
                .filter(|bin| UNIT.count(bin.from) >= from);
            Bar {
                from: UNIT.value(from),
                to: UNIT.value(to),
                runs: Estimate::new(bins.map(|bin| bin.count).sum(), values.runs()),
                at_least: Estimate::new(at_least.map(|bin| bin.count).sum(), values.runs()),
            }
        };
        let start = |place: i128| offset + place * width;
        let places = place(first, width)..place(last, width) + 1;
        let (start_of_all, end_of_all) = (start(places.start), start(places.end));
        let mut bins = values.histogram.iter();
        let below = bins
            .clone()
            .rfind(|bin| UNIT.count(bin.from) < start_of_all);
        let above = bins.find(|bin| UNIT.count(bin.from) >= end_of_all);
        Self {
            even: Vec::from_iter(places.map(|at| bar(start(at), start(at + 1) - grain))),
            tails: [
                below.map(|bin| bar(min, UNIT.count(bin.to))),
                above.map(|bin| bar(UNIT.count(bin.from), max)),
            ],
            grain: UNIT.value(grain),
        }
    }

    /// Those that hold any run, tails included, in rising order.
    pub fn filled(&self) -> impl Iterator<Item = &Bar> + Clone {
        let [below, above] = &self.tails;
        let all = below.iter().chain(&self.even).chain(above);
        all.filter(|bar| bar.runs.count > 0)
    }

    /// The share of the runs in the tallest.
    pub fn tallest(&self) -> f64 {
        self.filled().map(|bar| bar.runs.share).fold(0.0, f64::max)
    }
}

fn common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
