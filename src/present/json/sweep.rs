//! The odds at every point of a sweep.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::odds::{Point, Shared};
use super::parts::{Aim, setting_value};
use crate::{Difference, Differences, SweepOdds};

#[derive(Serialize)]
struct SweepJson<'a> {
    #[serde(flatten)]
    shared: Shared<'a>,
    #[serde(flatten)]
    aim: Aim<'a>,
    runs: u64,
    partial: bool,
    varied: Vec<AxisJson<'a>>,
    baseline: Point<'a>,
    points: Vec<ComparedPoint<'a>>,
}

#[derive(Serialize)]
struct AxisJson<'a> {
    name: &'a str,
    values: Vec<Value>,
    written: Value,
}

#[derive(Serialize)]
struct ComparedPoint<'a> {
    #[serde(flatten)]
    point: Point<'a>,
    difference: Difference,
    differences: &'a Differences,
}

/// As `sweep --json` prints it.
impl Serialize for SweepOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let varied = self.axes.iter().map(|axis| AxisJson {
            name: &axis.name,
            values: axis.values.iter().map(|v| setting_value(v)).collect(),
            written: setting_value(&axis.written),
        });
        let points = self.points.iter().map(|point| ComparedPoint {
            point: Point::new(&point.settings, &point.odds),
            difference: point.difference,
            differences: &point.differences,
        });
        let json = SweepJson {
            shared: Shared::from(&self.baseline.basis),
            aim: (&self.objective).into(),
            runs: self.runs,
            partial: self.partial,
            varied: varied.collect(),
            baseline: Point::new(&[], &self.baseline),
            points: points.collect(),
        };
        json.serialize(serializer)
    }
}
