//! Prints a result.

use std::io::{self, Write};

use gridquest::present::Report;

pub fn print(out: &mut impl Write, report: &Report<'_>, as_json: bool) -> io::Result<()> {
    if !as_json {
        return write!(out, "{report}");
    }
    serde_json::to_writer(&mut *out, report)?;
    writeln!(out)
}
