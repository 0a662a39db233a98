//! The first lines of a result: what was played, and how.

use std::fmt::{self, Write};

use crate::odds::Basis;
pub(crate) use crate::odds::basis::order_in_words;

/// The title and the settings. `work` is what was done, such as `11 points of 2,000 runs`.
pub fn write_title(out: &mut impl Write, basis: &Basis, work: &str) -> fmt::Result {
    let play = String::from_iter(basis.play_in_words().map(|words| format!(", {words}")));
    writeln!(out, "{}: {work}, seed {}{play}", basis.title, basis.seed)?;
    write_with(out, basis.settings.iter().map(|(setting, _)| setting))
}

/// The same, and then the orders.
pub fn write_heading(out: &mut impl Write, basis: &Basis, work: &str) -> fmt::Result {
    write_title(out, basis, work)?;
    write_with(out, basis.orders_in_words())
}

/// A line for each thing that the result depends on.
pub fn write_with(
    out: &mut impl Write,
    mut things: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    things.try_for_each(|thing| writeln!(out, "With {thing}"))
}
