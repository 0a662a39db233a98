//! The keys of a game that plays itself, or is replayed.

use ratatui::crossterm::event::KeyCode::{Down, End, Home, Left, Right, Up};
use ratatui::layout::Rect;

use super::keys::Input::{self, Click, Pressed, Typed};
use super::route;
use crate::screen::draw::Plan;
use crate::screen::state::Stage;

pub fn handle(stage: &mut Stage, input: Input, area: Rect) {
    let is_by_hand = matches!(input, Pressed(Left | Right | Home | End) | Typed(',' | '.'));
    stage.playback.is_paused |= is_by_hand;
    match input {
        Typed(' ' | 'P') => stage.playback.is_paused ^= true,
        Pressed(Right) | Typed('.') => stage.forward(),
        Pressed(Left) | Typed(',') => stage.back(),
        Pressed(Home) => stage.go_to(1),
        Pressed(End) => stage.go_to(usize::MAX),
        Pressed(Up) | Typed('+' | '=') => stage.playback.shift(1),
        Pressed(Down) | Typed('-') => stage.playback.shift(-1),
        Typed('D') => stage.toggle_debug(),
        Typed('F') => stage.follow_next(),
        Click(at) => {
            let square = Plan::new(stage, area).board.square_at(at);
            stage.notice = square.map(|square| route::describe(stage.game(), square));
        }
        _ => {}
    }
}
