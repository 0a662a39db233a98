//! The name of one creature.

use std::fmt;

use crate::quest::model::Kind;

/// Which creature is meant. It displays as its id: `troll`, or `goblin#2` where there may be many.
#[derive(Clone, Copy)]
pub struct Identity<'a> {
    pub(in crate::game) kind: &'a Kind,
    pub(in crate::game) number: u32,
}

impl<'a> Identity<'a> {
    /// The name of its kind, as rules write it.
    pub fn kind(&self) -> &'a str {
        &self.kind.id
    }

    /// What messages call it: `the Troll`, or `goblin #2`.
    pub fn name(&self) -> String {
        match self.kind.unique {
            Some(_) => self.kind.name.clone(),
            None => format!("{} #{}", self.kind.name, self.number),
        }
    }

    /// The character that is drawn for it.
    pub fn glyph(&self) -> char {
        self.kind.glyph
    }

    /// Whether it displays as `text`.
    pub(crate) fn is_written(&self, text: &str) -> bool {
        let Some(rest) = text.strip_prefix(self.kind()) else {
            return false;
        };
        match rest.strip_prefix('#') {
            _ if self.kind.unique.is_some() => rest.is_empty(),
            Some(digits) => !digits.starts_with(['0', '+']) && digits.parse() == Ok(self.number),
            None => false,
        }
    }

    /// Its kind's place among `kinds`, which are those of its quest.
    pub(crate) fn place_among(&self, kinds: &[Kind]) -> usize {
        (std::ptr::from_ref(self.kind).addr() - kinds.as_ptr().addr()) / size_of::<Kind>()
    }
}

impl fmt::Display for Identity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind.unique {
            Some(_) => f.write_str(&self.kind.id),
            None => write!(f, "{}#{}", self.kind.id, self.number),
        }
    }
}

impl fmt::Debug for Identity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
