//! A setting, and the values to try for it.

use std::fmt;
use std::str::FromStr;

use super::error::{BalanceError, refuse};
use super::number::{self, Exact, Notation};
use crate::quest::Setting;

/// A setting and the values to try for it, read from `NAME=A..B`, `NAME=A..B:STEP` or `NAME=A,B,C`.
///
/// A range includes both ends, and is stepped without rounding. A list holds any values that a
/// [`Setting`] can have. With `+=` or `-=` in place of `=`, they are changes to the quest's own value.
///
/// ```
/// use gridquest::Variation;
///
/// let variation: Variation = "spawn_chance=10%..90%:20%".parse()?;
/// assert_eq!(variation.name(), "spawn_chance");
/// assert!("damage=1d6,2d4,5".parse::<Variation>().is_ok());
/// assert!("health=20..10".parse::<Variation>().is_err());
/// # Ok::<(), gridquest::BalanceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    written: Setting,
    /// `+=`, `-=` or nothing.
    pub(super) operator: &'static str,
    pub(super) values: Values,
}

/// What follows the `=`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Values {
    List(Vec<String>),
    Range(Range),
}

/// The numbers from one up to a greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub from: Exact,
    pub to: Exact,
    pub step: Option<Exact>,
    pub notation: Notation,
}

impl Variation {
    /// What is varied.
    pub fn name(&self) -> &str {
        self.written.name()
    }
}

impl FromStr for Variation {
    type Err = BalanceError;

    fn from_str(text: &str) -> Result<Self, BalanceError> {
        let (name, values) = text.split_once('=').unwrap_or_default();
        let (name, operator) = match (name.strip_suffix('+'), name.strip_suffix('-')) {
            (Some(name), _) => (name, "+="),
            (_, Some(name)) => (name, "-="),
            _ => (name, ""),
        };
        let written = Setting::new(name, &format!("{operator}{}", values.trim()));
        let values = &written.value()[operator.len()..];
        if written.name().is_empty() || values.is_empty() {
            return refuse("write NAME=A..B, NAME=A..B:STEP or NAME=A,B,C");
        }
        let values = match values.split_once("..") {
            Some((from, rest)) => Values::Range(read_range(from, rest)?),
            None => Values::List(read_list(values)?),
        };
        Ok(Self {
            written,
            operator,
            values,
        })
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written.fmt(f)
    }
}

fn read_range(first: &str, rest: &str) -> Result<Range, BalanceError> {
    let (last, stride) = match rest.split_once(':') {
        Some((last, stride)) => (last, Some(stride)),
        None => (rest, None),
    };
    let (from, to) = (read_number(first, "start")?, read_number(last, "end")?);
    let step = stride.map(|text| read_number(text, "step")).transpose()?;
    if from > to {
        return refuse(format!("this range runs backward: write {last}..{first}"));
    }
    if from == to {
        return refuse(format!(
            "this range is empty, since it ends where it starts: for one value, write just {first}"
        ));
    }
    if step.is_some_and(|step| step <= Exact::ZERO) {
        return refuse("the step must be above 0");
    }
    if step.is_some_and(|step| step > to - from) {
        return refuse("the step is longer than the whole range");
    }
    let notation = match Notation::of(&format!("{first}{rest}")) {
        // Steps that nobody wrote are decimals, and read best so.
        Notation::Fraction if step.is_none() => Notation::Decimal,
        notation => notation,
    };
    Ok(Range {
        from,
        to,
        step,
        notation,
    })
}

fn read_number(text: &str, part: &str) -> Result<Exact, BalanceError> {
    match number::read(text) {
        Some(number) => Ok(number),
        None if text.trim().is_empty() => refuse(format!("this range has no {part}")),
        None => refuse(format!(
            "the {part} of a range is a number of up to 9 digits, such as 20, 0.6, 60% or 3/5, \
            but this is `{text}`; other values go in a list, as in 1d6,2d6"
        )),
    }
}

/// Splits at commas, but for those in brackets, as in `random(1, 6)`.
fn read_list(text: &str) -> Result<Vec<String>, BalanceError> {
    let mut depth = 0;
    let items = text.split(|character| {
        depth += i64::from(character == '(') - i64::from(character == ')');
        character == ',' && depth <= 0
    });
    let items = Vec::from_iter(items.map(|item| item.trim().to_owned()));
    if items.iter().any(String::is_empty) {
        return refuse("this list has a comma with no value beside it");
    }
    Ok(items)
}
