//! Notes and warnings, which go to standard error.

use std::io::{self, Write};

use gridquest::Quest;

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Tells of the likely mistakes in a quest.
pub fn tell_warnings(quest: &Quest) {
    for warning in quest.warnings() {
        tell(format_args!("{warning}\n"));
    }
}
