//! The keys that make out an order for a reinforcement.

use ratatui::crossterm::event::KeyCode::{Backspace, Delete, Enter, Esc, Tab};
use ratatui::layout::Rect;

use super::keys::Input::{self, Click, Pressed, Typed, Wheel};
use crate::screen::draw::Layout;
use crate::screen::options::Options;
use crate::screen::state::{Draft, GameScreen};

pub fn handle(screen: &mut GameScreen, draft: Draft, input: Input, area: Rect, options: Options) {
    match (input, input.direction()) {
        (_, Some(way)) => screen.move_order(draft, way),
        (Pressed(Tab), _) => screen.move_order_on(draft),
        (Click(at), _) => match Layout::new(screen, area).board.square_at(at) {
            Some(square) if square == draft.square => screen.give_order(draft, options),
            Some(square) => screen.place_order(draft, square),
            None => {}
        },
        (Typed('+' | '='), _) => screen.delay_order(draft, 1),
        (Typed('-'), _) => screen.delay_order(draft, -1),
        (Wheel(lines), _) => screen.delay_order(draft, -lines as i32),
        (Typed('K'), _) => screen.draft_order(Some(draft)),
        (Pressed(Enter), _) => screen.give_order(draft, options),
        (Typed('X') | Pressed(Backspace | Delete), _) => screen.withdraw_last_order(options),
        (Typed('Q') | Pressed(Esc), _) => screen.close_page(),
        _ => {}
    }
}
