//! Lowers moves.

use super::lowering::Lowering;
use crate::game::rules::code::{Effect, Move, Register};
use crate::quest::model::{self, Ahead};

impl Lowering<'_> {
    pub(super) fn movement(&mut self, order: &model::Move) -> Effect {
        let who = self.who(&order.who);
        let lowered = Move {
            who,
            movement: order.movement.clone(),
            offset: (order.offset.as_ref()).map(|both| both.each_ref().map(|n| self.number(n))),
            target: order.target.as_ref().map(|place| self.place(place)),
            facing: match order.ahead {
                Ahead::Chosen => None,
                Ahead::Own(stat) => Some((who, stat)),
                Ahead::OfSelf(stat) => Some((Register::SELF, stat)),
            },
            ties: self.rules.ties,
            bounds: order.bounds.if_any(),
            share: order.share,
        };
        let asks_more = order.ahead != Ahead::Chosen || order.bounds.detour || order.has_weights;
        match self.has_plain_moves && !asks_more {
            true => Effect::PlainMove(lowered),
            false => Effect::Move(lowered),
        }
    }
}
