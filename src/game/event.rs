//! What a game reports as it goes, and who listens.

use std::fmt;

use super::ending::Ending;
use super::state::World;
use crate::grid::Square;
use crate::quest::model::{Pool, Side, Slot};

pub use super::state::Identity;

/// Listens to a game. `()` listens to nothing and costs nothing; any `FnMut(Event)` listens to all.
pub trait Observer {
    /// Something has happened.
    fn observe(&mut self, event: Event<'_>);

    /// What `side` perceives of it, if anything. This follows [`Observer::observe`], so an observer
    /// that must not know more than one side heeds this instead.
    ///
    /// No side perceives a roll, or how a deck stands. One with limited sight perceives only what
    /// is in sight, and is also told [`Event::Sighted`] and [`Event::Vanished`].
    fn observe_as(&mut self, _side: Side, _event: Event<'_>) {}

    /// Whether events are wanted at all. The game is the same either way.
    fn is_listening(&self) -> bool {
        true
    }

    /// The rolls that follow come from this stream. It lets the tests check that none is read twice.
    #[doc(hidden)]
    fn note_stream(&mut self, _turn: u32, _key: u64) {}

    /// What the engine calls, so that a game can tell which side sees the event.
    #[doc(hidden)]
    #[inline]
    fn observe_in(&mut self, event: Event<'_>, _scene: Scene<'_>) {
        self.observe(event);
    }
}

/// The circumstances of an event.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) world: &'a World,
    /// The `self` and the `other` of the rule in hand.
    pub(super) subjects: [Slot; 2],
}

impl Observer for () {
    fn observe(&mut self, _: Event<'_>) {}

    #[inline]
    fn is_listening(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event<'_>)> Observer for F {
    fn observe(&mut self, event: Event<'_>) {
        self(event);
    }
}

/// Any observer that listens, as one type.
pub(crate) struct Listener<'a>(pub &'a mut dyn Observer);

impl Observer for Listener<'_> {
    fn observe(&mut self, event: Event<'_>) {
        self.0.observe(event);
    }

    fn observe_as(&mut self, side: Side, event: Event<'_>) {
        self.0.observe_as(side, event);
    }

    fn note_stream(&mut self, turn: u32, key: u64) {
        self.0.note_stream(turn, key);
    }

    fn observe_in(&mut self, event: Event<'_>, scene: Scene<'_>) {
        self.0.observe_in(event, scene);
    }
}

/// One thing that happened in a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A turn began.
    #[non_exhaustive]
    TurnBegan {
        /// Its number, from 1.
        turn: u32,
    },
    /// A creature came onto the board.
    #[non_exhaustive]
    Appeared {
        /// The newcomer.
        who: Identity<'a>,
        /// Its square.
        at: Square,
    },
    /// The player chose an action.
    #[non_exhaustive]
    Chose {
        /// The creature that takes it.
        who: Identity<'a>,
        /// The action's name.
        action: &'a str,
    },
    /// A creature changed square.
    #[non_exhaustive]
    Moved {
        /// The creature.
        who: Identity<'a>,
        /// The square that it left.
        from: Square,
        /// The square that it reached.
        to: Square,
    },
    /// A creature lost health, or took a blow that did no harm.
    #[non_exhaustive]
    Struck {
        /// The victim.
        who: Identity<'a>,
        /// The creature to blame, if there is one.
        by: Option<Identity<'a>>,
        /// The size of the blow, which may be more than the health that was left.
        damage: u32,
        /// The victim's health now.
        health: i32,
    },
    /// A stat or a counter changed, other than by a blow.
    #[non_exhaustive]
    Changed {
        /// The stat's owner, or `None` for a counter.
        who: Option<Identity<'a>>,
        /// The name of the stat or counter.
        name: &'a str,
        /// Its value before.
        from: i32,
        /// Its value now.
        to: i32,
    },
    /// A creature died.
    #[non_exhaustive]
    Died {
        /// The creature.
        who: Identity<'a>,
        /// The creature to blame, if there is one.
        by: Option<Identity<'a>>,
        /// Where it died.
        at: Square,
    },
    /// A creature was taken off the board without dying.
    #[non_exhaustive]
    Left {
        /// The creature.
        who: Identity<'a>,
        /// Where it was.
        at: Square,
    },
    /// A creature came into the sight of a side, which did not know that it was there.
    #[non_exhaustive]
    Sighted {
        /// The creature.
        who: Identity<'a>,
        /// Its square.
        at: Square,
    },
    /// A creature moved out of the sight of a side.
    #[non_exhaustive]
    Vanished {
        /// The creature.
        who: Identity<'a>,
        /// Where it was last seen.
        at: Square,
    },
    /// A square's terrain changed.
    #[non_exhaustive]
    TerrainChanged {
        /// The square.
        at: Square,
        /// The name of its new terrain, as rules write it.
        into: &'a str,
    },
    /// The player was paid a reward, and any opponent its opposite.
    #[non_exhaustive]
    Paid {
        /// How much, before any discount.
        amount: f64,
    },
    /// The quest said something.
    #[non_exhaustive]
    Said {
        /// Its words.
        text: &'a str,
    },
    /// Chance decided something.
    #[non_exhaustive]
    Rolled {
        /// The creature that is `self`, if there is one.
        who: Option<Identity<'a>>,
        /// What was rolled, and how it fell.
        roll: Roll,
    },
    /// The game ended.
    #[non_exhaustive]
    Ended {
        /// How.
        ending: Ending<'a>,
    },
}

impl Event<'_> {
    /// Whether it is kept from every side: a roll, or a change in a deck.
    pub fn is_secret(&self) -> bool {
        match self {
            Self::Changed {
                who: None, name, ..
            } => is_in_deck(name),
            _ => matches!(self, Self::Rolled { .. }),
        }
    }
}

/// A deck is kept as a counter for each card, named `DECK.CARD`.
pub(super) fn is_in_deck(counter: &str) -> bool {
    counter.contains('.')
}

/// One decision of chance. It displays in words, such as `2d6 rolls 7`.
#[derive(Clone, Copy, Debug)]
pub struct Roll(pub(super) Rolled);

/// The sorts of [`Roll`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Rolled {
    Dice {
        count: u32,
        sides: u32,
        total: u32,
    },
    Pool {
        count: u32,
        pool: Pool,
        total: i32,
    },
    Successes {
        count: u32,
        sides: u32,
        successes: u32,
    },
    Between {
        least: i32,
        most: i32,
        result: i32,
    },
    Chance {
        top: u64,
        bottom: u64,
        happened: bool,
    },
    Pick {
        what: &'static str,
        index: usize,
        count: usize,
    },
    Square(Square),
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Rolled::Dice {
                count,
                sides,
                total,
            } => write!(f, "{count}d{sides} rolls {total}"),
            Rolled::Pool { count, pool, total } => write!(f, "{count}{pool} rolls {total}"),
            Rolled::Successes {
                count,
                sides,
                successes,
            } => write!(f, "{successes} of {count}d{sides} succeed"),
            Rolled::Between {
                least,
                most,
                result,
            } => {
                write!(f, "random({least}, {most}) gives {result}")
            }
            Rolled::Chance {
                top,
                bottom,
                happened,
            } => {
                let result = if happened { "comes up" } else { "fails" };
                write!(f, "a chance of {top}/{bottom} {result}")
            }
            Rolled::Pick { what, index, count } => {
                write!(f, "a random {what} is number {} of {count}", index + 1)
            }
            Rolled::Square(square) => write!(f, "a random open square is {square}"),
        }
    }
}
