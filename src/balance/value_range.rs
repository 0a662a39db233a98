//! The values of a variation, numbered from 0.

use super::error::{BalanceError, refuse};
use super::number::{self, Exact, Notation, round_up};
use super::variation::{Range, Values, Variation};
use super::workbench::Workbench;
use crate::quest::Setting;

/// The most values in a range. Only a tuning can use so many, since it tries few of them.
const MOST_VALUES: i128 = 10_000_000_000;
/// A range of up to this many steps is tried at every value.
const SHORT_RANGE: u64 = 40;

/// How to step through a range that names no step.
#[derive(Clone, Copy)]
pub(super) enum Spacing {
    /// Few enough values to read as a table.
    Coarse,
    /// Every whole number, or decimals finer than games can tell apart.
    Fine,
}

/// A variation's values. Those of a range are worked out when they are asked for.
#[derive(Clone, Debug)]
pub(super) struct ValueRange {
    name: String,
    operator: &'static str,
    source: Source,
}

/// Where the values come from.
#[derive(Clone, Debug)]
enum Source {
    List(Vec<String>),
    /// Value `i` is `base + i * step`, held within the range.
    Steps {
        range: Range,
        base: Exact,
        step: Exact,
        count: u64,
    },
}

impl ValueRange {
    pub fn new(
        bench: &Workbench,
        variation: &Variation,
        spacing: Spacing,
    ) -> Result<Self, BalanceError> {
        let (name, operator) = (variation.name().to_owned(), variation.operator);
        if bench.fixes(&name) {
            return refuse(format!("`{name}` cannot be both set and varied"));
        }
        let range = match &variation.values {
            Values::Range(range) => *range,
            Values::List(values) => {
                let source = Source::List(values.clone());
                return Ok(Self {
                    name,
                    operator,
                    source,
                });
            }
        };
        let Range { from, to, .. } = range;
        let (base, step, steps) = match range.step {
            Some(step) => (from, step, ((to - from) / step).floor()),
            None => {
                let step = spacing.step(to - from, is_whole(bench, variation, range));
                let (first, last) = ((from / step).floor(), (to / step).ceil());
                (first * step, step, last - first)
            }
        };
        if steps.to_integer() >= MOST_VALUES {
            return refuse(format!(
                "`{variation}` has too many values: take a longer step or a shorter range"
            ));
        }
        let source = Source::Steps {
            range,
            base,
            step,
            count: steps.to_integer() as u64 + 1,
        };
        Ok(Self {
            name,
            operator,
            source,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many values there are: at least one.
    pub fn count(&self) -> u64 {
        match &self.source {
            Source::List(values) => values.len() as u64,
            Source::Steps { count, .. } => *count,
        }
    }

    pub fn setting(&self, index: u64) -> Setting {
        let value = format!("{}{}", self.operator, self.value(index));
        match (value.strip_prefix("+=-"), self.number(index)) {
            (Some(amount), Some(_)) => Setting::new(&self.name, &format!("-={amount}")),
            _ => Setting::new(&self.name, &value),
        }
    }

    fn value(&self, index: u64) -> String {
        match &self.source {
            Source::List(values) => values[index as usize].clone(),
            Source::Steps {
                range, base, step, ..
            } => {
                let value = (base + step * i128::from(index)).clamp(range.from, range.to);
                range.notation.write(value)
            }
        }
    }

    /// The value at an index, if it is a plain number.
    pub fn number(&self, index: u64) -> Option<f64> {
        number::read(&self.value(index)).map(number::approximate)
    }

    /// With a list of numbers put in rising order, as a range already is.
    pub fn sorted(mut self) -> Self {
        if let Source::List(values) = &mut self.source
            && values.iter().all(|value| number::read(value).is_some())
        {
            values.sort_by_key(|value| number::read(value));
        }
        self
    }

    /// The indices that give a first view of the whole: all of a list or a short range, or else the ends
    /// and up to 20 round values.
    pub fn first_pass(&self) -> Vec<u64> {
        let last = self.count() - 1;
        if last <= SHORT_RANGE || matches!(self.source, Source::List(_)) {
            return (0..=last).collect();
        }
        let stride = round_up(Exact::new(last.into(), 20), &[1, 2, 5]).to_integer() as u64;
        let inner = (self.next_multiple(0, stride)..last).step_by(stride as usize);
        [0].into_iter().chain(inner).chain([last]).collect()
    }

    /// The middle one of the values with the fewest digits between two indices that are not neighbours.
    pub fn roundest_between(&self, low: u64, high: u64) -> u64 {
        let mut stride = 10_u64.pow(high.ilog10() + 1);
        while self.next_multiple(low, stride) >= high {
            stride /= 10;
        }
        let first = self.next_multiple(low, stride);
        first + (high - 1 - first) / stride / 2 * stride
    }

    /// The first index after this one whose value is a multiple of `stride` steps.
    fn next_multiple(&self, index: u64, stride: u64) -> u64 {
        let steps_to_base = match &self.source {
            Source::List(_) => 0,
            Source::Steps { base, step, .. } => (base / step).to_integer(),
        };
        index + stride - (steps_to_base + i128::from(index)).rem_euclid(stride.into()) as u64
    }
}

impl Spacing {
    fn step(self, span: Exact, is_whole: bool) -> Exact {
        match (self, is_whole) {
            (Self::Coarse, true) if span <= i128::from(SHORT_RANGE).into() => Exact::ONE,
            (Self::Coarse, true) => round_up(span / 25, &[1, 2, 5]),
            (Self::Coarse, false) => round_up(span / 12, &[1, 2, 5]),
            (Self::Fine, true) => Exact::ONE,
            (Self::Fine, false) => round_up(span / 100_000, &[1]),
        }
    }
}

/// Whether only whole numbers will do. The loader knows how the quest uses a setting, so it is asked.
fn is_whole(bench: &Workbench, variation: &Variation, range: Range) -> bool {
    let fraction = Notation::Decimal.write(range.from + Exact::new(1, 10));
    let fraction = format!("{}{fraction}", variation.operator);
    range.from.is_integer()
        && range.to.is_integer()
        && bench
            .load(&[Setting::new(variation.name(), &fraction)])
            .is_err()
}
