//! The first lines of a result: what was played, and how.

use std::fmt::{self, Write};

use crate::Order;
use crate::odds::Basis;

/// The title and the settings. `work` is what was done, such as `11 points of 2,000 runs`.
pub fn write_title(out: &mut impl Write, basis: &Basis, work: &str) -> fmt::Result {
    let player = String::from_iter(basis.player.iter().map(|name| format!(", {name} player")));
    writeln!(out, "{}: {work}, seed {}{player}", basis.title, basis.seed)?;
    write_with(out, basis.settings.iter().map(|(setting, _)| setting))
}

/// The same, and then the orders.
pub fn write_heading(out: &mut impl Write, basis: &Basis, work: &str) -> fmt::Result {
    write_title(out, basis, work)?;
    write_with(out, basis.orders.iter().map(order_in_words))
}

/// A line for each thing that the result depends on.
pub fn write_with(
    out: &mut impl Write,
    mut things: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    things.try_for_each(|thing| writeln!(out, "With {thing}"))
}

/// Such as `scout sent to (0, 8) in turn 2`.
pub fn order_in_words(order: &Order) -> String {
    let kind = order.kind.as_deref().unwrap_or_default();
    format!("{kind} sent to {} in turn {}", order.square, order.turn)
}
