//! Results as CSV, in which nothing that a user wrote can be taken for a formula or a date.

mod runs;
mod sweep;

use std::io::{self, Write};

pub use runs::RunCsv;
pub use sweep::SweepCsv;

/// Writes rows, and flushes them.
fn write_rows(out: &mut impl Write, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    // Rows are made in memory, so that a closed pipe is still told as one.
    let mut text = csv::Writer::from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| text.write_record(row))?;
    text.flush()?;
    out.write_all(text.get_ref())?;
    out.flush()
}

/// Whether a spreadsheet leaves this name as it is.
fn stays_text(name: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let lower = name.to_lowercase();
    let may_be_date = name.ends_with(|c: char| c.is_ascii_digit())
        && MONTHS.split(' ').any(|month| lower.starts_with(month));
    name.starts_with(char::is_alphabetic) && !may_be_date && !matches!(&*lower, "true" | "false")
}
