//! A second engine for the same game, in which a player can try things out.

use super::engine::Engine;
use crate::game::chance::{Chance, Keyed};
use crate::game::event::Observer;
use crate::game::rules::context::{Context, Scratch};
use crate::game::state::TurnLimit;

impl<'a, C: Chance, O: Observer> Engine<'a, C, O> {
    /// It has the same position and reinforcements, and plays at most so many further `turns`.
    pub fn fork(&self, turns: u32, scratch: Scratch) -> Engine<'a, Keyed, ()> {
        let horizon = self.world().turn.saturating_add(turns);
        let limit = TurnLimit::Fixed(match self.limit {
            TurnLimit::Fixed(last) => last.min(horizon),
            TurnLimit::Idle(_) => horizon,
        });
        let context = Context::new(&self.program.code, Keyed::new(0, 0), (), scratch);
        let (program, board) = (self.program, self.board.clone());
        Engine::new(
            program,
            &self.arrivals,
            limit,
            self.discount,
            board,
            context,
        )
    }

    pub fn discount(&self) -> f64 {
        self.discount
    }
}
