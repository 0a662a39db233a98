//! Prints a result.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use gridquest::present::Report;

pub fn print(out: &mut impl Write, report: &Report<'_>, as_json: bool) -> io::Result<()> {
    if !as_json {
        return write!(out, "{report}");
    }
    serde_json::to_writer(&mut *out, report)?;
    writeln!(out)
}

/// Rows that are written while the work goes on. The first failure to write ends the work.
pub struct Stream<T> {
    rows: Option<T>,
    written: io::Result<()>,
}

impl<T> Stream<T> {
    /// With `None` it writes nothing.
    pub fn new(rows: Option<T>) -> Self {
        let written = Ok(());
        Self { rows, written }
    }

    pub fn write(&mut self, add: impl FnOnce(&mut T) -> io::Result<()>) -> ControlFlow<()> {
        if let Some(rows) = &mut self.rows {
            // The progress bar makes way for rows on the same terminal, and comes back below them.
            if io::stdout().is_terminal() && io::stderr().is_terminal() {
                write!(io::stderr(), "\r\x1b[K").ok();
            }
            self.written = add(rows);
        }
        match self.written {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.written
    }
}
