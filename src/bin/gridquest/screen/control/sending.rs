//! The keys that make out an order for a reinforcement.

use ratatui::crossterm::event::KeyCode::{Backspace, Delete, Enter, Esc, Tab};
use ratatui::layout::Rect;

use super::keys::Input::{self, Click, Pressed, Typed, Wheel};
use crate::screen::draw::Plan;
use crate::screen::options::Options;
use crate::screen::state::{Draft, Stage};

pub fn handle(stage: &mut Stage, draft: Draft, input: Input, area: Rect, options: Options) {
    match (input, input.direction()) {
        (_, Some(way)) => stage.move_order(draft, way),
        (Pressed(Tab), _) => stage.move_order_on(draft),
        (Click(at), _) => match Plan::new(stage, area).board.square_at(at) {
            Some(square) if square == draft.square => stage.give_order(draft, options),
            Some(square) => stage.place_order(draft, square),
            None => {}
        },
        (Typed('+' | '='), _) => stage.delay_order(draft, 1),
        (Typed('-'), _) => stage.delay_order(draft, -1),
        (Wheel(lines), _) => stage.delay_order(draft, -lines as i32),
        (Typed('K'), _) => stage.draft_order(Some(draft)),
        (Pressed(Enter), _) => stage.give_order(draft, options),
        (Typed('X') | Pressed(Backspace | Delete), _) => stage.withdraw_last_order(options),
        (Typed('Q') | Pressed(Esc), _) => stage.close_page(),
        _ => {}
    }
}
