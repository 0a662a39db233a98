//! Measures a file before it is parsed, so that parsing cannot take too much memory.

/// The bytes outside strings and comments, each of which counts as one.
pub(super) fn structure_bytes(text: &str) -> usize {
    let (mut rest, mut size) = (text.as_bytes(), 0);
    while !rest.is_empty() {
        let length = match rest {
            [b'#', ..] => rest.iter().take_while(|&&byte| byte != b'\n').count(),
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => string_length(rest, 3),
            [b'"' | b'\'', ..] => string_length(rest, 1),
            _ => 1,
        };
        (rest, size) = (&rest[length..], size + 1);
    }
    size
}

/// The length of the string that `text` opens with so many quotes.
fn string_length(text: &[u8], quotes: usize) -> usize {
    let (quote, mut at) = (text[0], quotes);
    while at < text.len() {
        let rest = &text[at..];
        match rest {
            [b'\\', b'\\' | b'"', ..] if quote == b'"' => at += 2,
            [b'\n', ..] if quotes == 1 => return at,
            [first, ..] if *first == quote && rest.starts_with(&text[..quotes]) => {
                // A multi-line string may end in up to two quotes of its own.
                let closing = rest.iter().take(2 * quotes - 1);
                return at + closing.take_while(|&&byte| byte == quote).count();
            }
            _ => at += 1,
        }
    }
    text.len()
}
