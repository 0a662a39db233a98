//! How a game can end.

use crate::quest::model::Rules;
use crate::quest::{OUT_OF_TURNS, Verdict};

/// One way for a game to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending<'a> {
    /// Its name, which may be [`OUT_OF_TURNS`].
    pub name: &'a str,
    /// Whether it is a win.
    pub verdict: Verdict,
}

impl<'a> Ending<'a> {
    /// One past the quest's last ending is `out-of-turns`.
    pub(crate) fn new(rules: &'a Rules, index: usize) -> Self {
        let authors = rules.endings.get(index);
        Self {
            name: authors.map_or(OUT_OF_TURNS, |ending| &ending.name),
            verdict: authors.map_or(Verdict::Draw, |ending| ending.verdict),
        }
    }
}
