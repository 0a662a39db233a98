//! Gives each ending, creature or variant one colour for a whole page.

use std::cmp::Reverse;

/// The CSS classes of the colours that the style sheet has.
const CLASSES: [&str; 7] = ["s0", "s1", "s2", "s3", "s4", "s5", OTHERS];
pub const COLOURS: usize = CLASSES.len();
/// Grey, for all that have no colour of their own.
pub const OTHERS: &str = "s6";
/// For a chart of one thing, which must not look like any ending or creature.
pub const SOLE: &str = "sole";

/// The colours of some things, by their places.
pub struct Palette(Vec<usize>);

impl Palette {
    /// Those with any weight get colours in their order. If they are too many, the heaviest do.
    pub fn new(weights: &[u64]) -> Self {
        let mut places = Vec::from_iter((0..weights.len()).filter(|&at| weights[at] > 0));
        if places.len() > COLOURS {
            places.sort_by_key(|&at| Reverse(weights[at]));
            places.truncate(COLOURS - 1);
            places.sort();
        }
        Self(places)
    }

    /// For so many things of equal weight.
    pub fn of(count: usize) -> Self {
        Self::new(&vec![1; count])
    }

    pub fn class(&self, place: usize) -> Option<&'static str> {
        Some(CLASSES[self.0.iter().position(|&at| at == place)?])
    }
}
