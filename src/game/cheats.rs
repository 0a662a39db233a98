//! Counts the cheats that have rolled, since a cheat is the one act that can recur in a turn.

use super::event::{Event, Observer};
use crate::quest::Side;

/// The turn, and how many creatures have appeared. Together they give a cheat its key.
type Moment = (u32, u64);

/// How many cheats have rolled at one moment. It is no part of a stored state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CheatRolls {
    moment: Moment,
    count: u64,
}

impl CheatRolls {
    pub fn new(moment: Moment, count: u64) -> Self {
        Self { moment, count }
    }

    pub fn at(self, moment: Moment) -> u64 {
        if moment == self.moment { self.count } else { 0 }
    }
}

/// Passes events on, and notes whether any was a roll.
pub(super) struct RollDetector<'a> {
    observer: &'a mut dyn Observer,
    pub has_rolled: bool,
}

impl<'a> RollDetector<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        let has_rolled = false;
        Self {
            observer,
            has_rolled,
        }
    }
}

impl Observer for RollDetector<'_> {
    fn observe(&mut self, event: Event<'_>) {
        self.has_rolled |= matches!(event, Event::Rolled { .. });
        if self.observer.is_listening() {
            self.observer.observe(event);
        }
    }

    fn observe_as(&mut self, side: Side, event: Event<'_>) {
        self.observer.observe_as(side, event);
    }

    fn note_stream(&mut self, turn: u32, key: u64) {
        self.observer.note_stream(turn, key);
    }
}
