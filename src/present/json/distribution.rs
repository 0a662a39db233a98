//! A mean with its distribution, and differences between means.

use serde::{Serialize, Serializer};

use super::parts::ByName;
use crate::{Difference, Differences, Distribution, Doubt, Reading};

const QUANTILES: [(&str, f64); 5] = [
    ("0.05", 0.05),
    ("0.25", 0.25),
    ("0.5", 0.5),
    ("0.75", 0.75),
    ("0.95", 0.95),
];

/// A value of a figure. A whole one is written with no point.
struct Value(f64);

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

#[derive(Serialize)]
struct DistributionJson {
    #[serde(flatten)]
    reading: Reading,
    min: Value,
    max: Value,
    min_run: Option<u64>,
    max_run: Option<u64>,
    doubt: Option<&'static str>,
    quantiles: ByName<'static, Option<Value>>,
    histogram: Vec<BinJson>,
}

#[derive(Serialize)]
struct BinJson {
    from: Value,
    to: Value,
    count: u64,
    at_least: f64,
}

/// As any mean of `simulate --json`.
impl Serialize for Distribution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (runs, mut below) = (self.runs(), 0);
        let bins = self.histogram.iter().map(|bin| {
            let at_least = (runs - below) as f64 / runs as f64;
            below += bin.count;
            BinJson {
                from: Value(bin.from),
                to: Value(bin.to),
                count: bin.count,
                at_least,
            }
        });
        let quantiles = QUANTILES.map(|(key, share)| (key, self.quantile(share).map(Value)));
        let json = DistributionJson {
            reading: self.reading,
            min: Value(self.min),
            max: Value(self.max),
            min_run: self.min_run,
            max_run: self.max_run,
            doubt: self.doubt.map(|doubt| match doubt {
                Doubt::NoSpread => "no-spread",
                Doubt::FewRuns => "few-runs",
            }),
            quantiles: quantiles.into_iter().collect(),
            histogram: bins.collect(),
        };
        json.serialize(serializer)
    }
}

/// A difference in any objective.
#[derive(Serialize)]
pub struct Change {
    mean: f64,
    low: f64,
    high: f64,
    gained: u64,
    lost: u64,
    tie: bool,
}

impl From<Difference> for Change {
    fn from(difference: Difference) -> Self {
        Self {
            mean: difference.share,
            low: difference.low,
            high: difference.high,
            gained: difference.gained,
            lost: difference.lost,
            tie: !difference.is_clear(),
        }
    }
}

/// As the `differences` of `compare --json`.
impl Serialize for Differences {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, each)| (name, Change::from(each))))
    }
}
