//! Dice that are more than added up, and decks of cards.

use std::fmt;
use std::ops::Range;

use crate::quest::limits;

/// One sort of die, and what is made of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub sides: u32,
    /// Whether its three sides show -1, 0 and 1.
    pub is_fudge: bool,
    /// Whether a die that shows its most is rolled again, and counts for the total of its rolls.
    pub explodes: bool,
    pub keep: Keep,
}

/// Which dice count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
    AllButHighest(u32),
    AllButLowest(u32),
}

impl Pool {
    /// Whether it is no more than dice to add up.
    pub fn is_plain(self) -> bool {
        !self.is_fudge && !self.explodes && self.keep == Keep::All
    }

    /// The places of those that count, among `count` dice sorted from the lowest up.
    pub fn kept(self, count: u32) -> Range<u32> {
        match self.keep {
            Keep::All => 0..count,
            Keep::Highest(kept) => count.saturating_sub(kept)..count,
            Keep::Lowest(kept) => 0..kept.min(count),
            Keep::AllButHighest(dropped) => 0..count.saturating_sub(dropped),
            Keep::AllButLowest(dropped) => dropped.min(count)..count,
        }
    }

    /// How often one die can be rolled.
    pub fn most_rolls(self) -> u32 {
        1 + u32::from(self.explodes) * limits::EXPLOSIONS
    }

    /// What `count` dice give, if those that are kept add up to `total` with sides from 1 up.
    pub fn value(self, count: u32, total: u64) -> i64 {
        total as i64 - 2 * i64::from(self.is_fudge) * self.kept(count).len() as i64
    }
}

/// As it is written after a number of dice: `d6kh3`.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_fudge {
            true => f.write_str("dF")?,
            false => write!(f, "d{}{}", self.sides, if self.explodes { "!" } else { "" })?,
        }
        match self.keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) => write!(f, "kh{kept}"),
            Keep::Lowest(kept) => write!(f, "kl{kept}"),
            Keep::AllButHighest(dropped) => write!(f, "dh{dropped}"),
            Keep::AllButLowest(dropped) => write!(f, "dl{dropped}"),
        }
    }
}

/// A deck's place in the file.
pub(crate) type DeckId = u16;

/// Cards in no order. A game keeps how many of each are left, in counters that are not shown.
#[derive(Debug)]
pub(crate) struct Deck {
    pub cards: Vec<Card>,
    /// The name of each value from 0 up, if its cards are words.
    pub words: Vec<String>,
}

/// The cards of a deck that are alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Card {
    pub value: i32,
    /// How many a full deck has.
    pub copies: i32,
    /// The counter of how many are left.
    pub counter: u16,
}
