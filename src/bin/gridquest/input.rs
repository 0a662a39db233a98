//! Lines from standard input.

use std::io::{self, BufRead, Read};

/// No answer is this long, so the rest of a longer line is dropped unread.
const LONGEST_LINE: u64 = 4096;

/// The next line, trimmed and safe to show, or `None` at the end of input.
pub fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length = (&mut input)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&line);
    let line = line.trim_start_matches('\u{FEFF}').trim();
    Ok((length > 0).then(|| gridquest::printable(line)))
}
