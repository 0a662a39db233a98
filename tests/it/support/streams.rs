//! The check that no game reads one stream of draws twice.

use std::collections::HashSet;

use gridquest::{Event, Observer};

/// Watches one game, and panics if two of its acts draw from the same stream.
#[derive(Default)]
pub struct StreamCheck {
    /// The stream that is open, until it is first read.
    unread: Option<(u32, u64)>,
    read: HashSet<(u32, u64)>,
}

impl Observer for StreamCheck {
    fn observe(&mut self, event: Event<'_>) {
        // A player's own draws are not reported, so any choice counts as reading them.
        if let Event::Rolled { .. } | Event::Chose { .. } = event
            && let Some(stream) = self.unread.take()
        {
            assert!(self.read.insert(stream), "{event:?} reads a stream again");
        }
    }

    fn note_stream(&mut self, turn: u32, key: u64) {
        self.unread = Some((turn, key));
    }
}
