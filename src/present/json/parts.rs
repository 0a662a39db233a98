//! The small objects that several results share.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{Objective, Order, Square};

#[derive(Debug, Serialize)]
pub struct SquareJson {
    row: usize,
    col: usize,
}

impl From<Square> for SquareJson {
    fn from(Square { row, col }: Square) -> Self {
        Self { row, col }
    }
}

#[derive(Serialize)]
pub struct OrderJson<'a> {
    turn: u32,
    #[serde(flatten)]
    square: SquareJson,
    kind: Option<&'a str>,
}

impl<'a> From<&'a Order> for OrderJson<'a> {
    fn from(order: &'a Order) -> Self {
        Self {
            turn: order.turn,
            square: order.square.into(),
            kind: order.kind.as_deref(),
        }
    }
}

pub fn orders(orders: &[Order]) -> Vec<OrderJson<'_>> {
    orders.iter().map(OrderJson::from).collect()
}

/// The objective that some work was done for.
#[derive(Serialize)]
pub struct Aim<'a> {
    objective: &'a str,
    minimise: bool,
}

impl<'a> From<&'a Objective> for Aim<'a> {
    fn from(objective: &'a Objective) -> Self {
        Self {
            objective: objective.name(),
            minimise: objective.is_minimised(),
        }
    }
}

/// An object whose keys are a quest's own names, in their order.
#[derive(Debug)]
pub struct ByName<'a, T>(Vec<(&'a str, T)>);

impl<'a, T> FromIterator<(&'a str, T)> for ByName<'a, T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for ByName<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Values by name. Of several with one name, the last counts.
pub type Settings = Map<String, Value>;

pub fn settings<'a>(values: impl Iterator<Item = (&'a str, &'a str)>) -> Settings {
    let entries = values.map(|(name, value)| (name.into(), setting_value(value)));
    entries.collect()
}

/// A number where the setting is a plain one, or else its text.
pub fn setting_value(text: &str) -> Value {
    text.parse().map_or_else(|_| text.into(), Value::Number)
}
