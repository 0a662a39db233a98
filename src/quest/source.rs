//! From the bytes that people save to the text that the loader reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::limits;

/// Reads a file, but no further than it takes to see that it is too large.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let enough = limits::FILE_BYTES as u64 + 1;
    File::open(path)?.take(enough).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Decodes UTF-8 or UTF-16. The error says what is wrong, in an author's words.
pub(super) fn decode(bytes: &[u8]) -> Result<String, String> {
    check_size(bytes.len())?;
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err("the file is UTF-32 text; save it as UTF-8".into())
        }
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => decode_utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(String::from).map_err(|error| {
            let valid = &bytes[..error.valid_up_to()];
            let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
            format!(
                "line {line} is not UTF-8 text (it holds the byte 0x{:02X}, as in an ANSI or \
                 Latin-1 file); save the file as UTF-8",
                bytes[valid.len()]
            )
        }),
    }
}

pub(super) fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(format!("the file is larger than the limit of {limit} MiB"));
    }
    Ok(())
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| "the file is damaged UTF-16 text; save it as UTF-8".into())
}

/// Removes the differences that editors make unseen: a byte-order mark, line ends, a DOS
/// end-of-file mark, and whether an accent is one character or two.
pub(super) fn normalise(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{FEFF}')
        .trim_end_matches('\u{1A}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    if is_nfc(&text) {
        text
    } else {
        text.nfc().collect()
    }
}

/// Whether a terminal would obey this character rather than show it.
pub(super) fn is_control(character: char) -> bool {
    let reorders_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    reorders_text || (character.is_control() && !matches!(character, '\n' | '\t'))
}

/// `text`, with U+FFFD in place of each character that a terminal would obey.
///
/// ```
/// assert_eq!(gridquest::printable("a\u{1b}[2Jb"), "a\u{fffd}[2Jb");
/// ```
pub fn printable(text: &str) -> String {
    text.replace(is_control, "\u{FFFD}")
}

/// A passage without the indentation, trailing spaces and tabs that lay it out in its file.
pub(crate) fn tidy(text: &str) -> String {
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    lines.join("\n").replace('\t', " ")
}
