//! Tells quests apart by their content, alike on any machine.

use std::hash::Hasher;

use fnv::FnvHasher;

/// Equal for two loads of one text whose settings end up written alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub text: u64,
    pub settings: u64,
}

impl Fingerprint {
    /// `settings` are all that the quest has, with their values.
    pub(super) fn new(text: &str, settings: &[impl ToString]) -> Self {
        Self {
            text: digest([text]),
            settings: digest(settings.iter().map(ToString::to_string)),
        }
    }
}

/// A hash that shows an accidental difference. It is no guard against forgery.
pub(crate) fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let mut hasher = FnvHasher::default();
    for part in parts {
        hasher.write(&(part.as_ref().len() as u64).to_le_bytes());
        hasher.write(part.as_ref());
    }
    hasher.finish()
}
