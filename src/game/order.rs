//! The reinforcements of a plan, and the check that a quest allows them.

use crate::grid::{Spot, Square};
use crate::quest::model::{KindId, Reserve, Rules};

/// One reinforcement of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The turn at whose start it appears.
    pub turn: u32,
    /// Where it appears.
    pub square: Square,
    /// Its kind, which is needed only where the quest has several to send.
    pub kind: Option<String>,
}

impl Order {
    /// Sends the quest's one kind of reinforcement.
    pub fn new(turn: u32, square: Square) -> Self {
        let kind = None;
        Self { turn, square, kind }
    }

    /// Sends this kind.
    #[must_use]
    pub fn of_kind(self, kind: &str) -> Self {
        let kind = Some(kind.into());
        Self { kind, ..self }
    }
}

/// Why a quest does not allow a plan. It displays with what the quest does allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OrderError(String);

/// An order that has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrival {
    pub turn: u32,
    pub spot: Spot,
    pub kind: KindId,
}

/// The orders of a plan, checked.
pub(super) fn arrivals(rules: &Rules, orders: &[Order]) -> Result<Vec<Arrival>, OrderError> {
    let mut arrivals: Vec<Arrival> = Vec::new();
    for order in orders {
        let reserve = find_reserve(rules, order).map_err(OrderError)?;
        let sent = arrivals.iter().filter(|a| a.kind == reserve.kind).count();
        arrivals.push(check(rules, reserve, order, sent).map_err(OrderError)?);
    }
    Ok(arrivals)
}

fn find_reserve<'r>(rules: &'r Rules, order: &Order) -> Result<&'r Reserve, String> {
    let id = |reserve: &Reserve| rules.kind(reserve.kind).id.as_str();
    let kinds = || Vec::from_iter(rules.reinforcements.iter().map(id)).join(", ");
    match (&rules.reinforcements[..], &order.kind) {
        ([], _) => Err("this quest has no reinforcements to send".into()),
        ([only], None) => Ok(only),
        (_, None) => Err(format!(
            "an order must name its kind; the choices are: {}",
            kinds()
        )),
        (all, Some(kind)) => all.iter().find(|r| id(r) == kind).ok_or_else(|| {
            let kind = crate::quest::printable(kind);
            format!("`{kind}` cannot be sent; the choices are: {}", kinds())
        }),
    }
}

fn check(rules: &Rules, reserve: &Reserve, order: &Order, sent: usize) -> Result<Arrival, String> {
    let (map, id) = (&rules.map, &rules.kind(reserve.kind).id);
    let (turn, spot) = (order.turn, map.layout.spot(order.square));
    if sent >= reserve.most {
        return Err(format!(
            "a plan can send at most {} of `{id}`",
            reserve.most
        ));
    }
    if !reserve.turns.contains(&turn) {
        let (first, last) = (reserve.turns.start(), reserve.turns.end());
        return Err(format!(
            "`{id}` can be sent in turns {first} to {last}, not in turn {turn}"
        ));
    }
    let open = Vec::from_iter(map.open_squares(reserve.at));
    if !open.contains(&spot) {
        let squares = open.iter().map(|&spot| map.layout.square(spot));
        return Err(format!(
            "`{id}` cannot be sent to {}, only to the open squares of `{}`: {}",
            order.square,
            reserve.at_name,
            describe(squares)
        ));
    }
    let kind = reserve.kind;
    Ok(Arrival { turn, spot, kind })
}

/// Squares in reading order, with each run along a row told by its ends.
fn describe(squares: impl Iterator<Item = Square>) -> String {
    const MOST_RUNS: usize = 12;
    let mut runs: Vec<(Square, Square)> = Vec::new();
    for square in squares {
        match runs.last_mut() {
            Some((_, end)) if (end.row, end.col + 1) == (square.row, square.col) => *end = square,
            _ => runs.push((square, square)),
        }
    }
    let tell = |&(start, end): &(Square, Square)| match start == end {
        true => start.to_string(),
        false => format!("{start} to {end}"),
    };
    let more = (runs.len() > MOST_RUNS).then(|| "...".into());
    Vec::from_iter(runs.iter().take(MOST_RUNS).map(tell).chain(more)).join(", ")
}
