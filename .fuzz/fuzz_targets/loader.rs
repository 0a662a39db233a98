//! Any bytes, as a quest file.

#![no_main]

use gridquest::QuestFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridquest_fuzz::check(QuestFile::from_bytes("fuzz.toml", bytes).and_then(|file| file.load()));
});
