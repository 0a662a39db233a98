//! Counts the events of one game at a time.

use super::counts::{Block, Counts, Dated, Local, block_side};
use crate::game::{Event, Identity};
use crate::grid::Square;
use crate::quest::model::{KindId, Rules};

/// Keeps a game's counts apart until it ends, so that a game that is cut short counts for nothing.
pub(super) struct SurveyObserver<'a> {
    rules: &'a Rules,
    block_side: usize,
    turn: u32,
    game: Counts,
}

impl<'a> SurveyObserver<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            block_side: block_side(&rules.map.layout),
            turn: 0,
            game: Counts::default(),
        }
    }

    pub fn see(&mut self, event: Event<'_>) {
        match event {
            Event::TurnBegan { turn } => self.turn = turn,
            Event::Appeared { who, at } => self.note(Local::Appearance(self.kind(who)), at),
            Event::Moved { who, to, .. } => self.note(Local::Arrival(self.kind(who)), to),
            Event::Died { who, by, at } => {
                let (of, by) = (self.kind(who), by.map(|killer| self.kind(killer)));
                self.note(Local::Death(of), at);
                self.game.note_time(Dated::Death { of, by }, self.turn);
            }
            _ => {}
        }
    }

    /// Moves the game that has just ended into `counts`.
    pub fn end_game(&mut self, ending: usize, counts: &mut Counts) {
        let turns = std::mem::take(&mut self.turn);
        self.game.note_time(Dated::Ending(ending), turns);
        self.game.runs = 1;
        counts.absorb(&mut self.game);
    }

    fn note(&mut self, what: Local, square: Square) {
        let block = Block::holding(square, self.block_side);
        self.game.note_place(what, block);
    }

    fn kind(&self, who: Identity<'_>) -> KindId {
        who.place_among(&self.rules.kinds) as KindId
    }
}
