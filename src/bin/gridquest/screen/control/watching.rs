//! The keys of a game that plays itself, or is replayed.

use gridquest::present::square_in_words;
use ratatui::crossterm::event::KeyCode::{Down, End, Home, Left, Right, Up};
use ratatui::layout::Rect;

use super::keys::Input::{self, Click, Pressed, Typed};
use crate::screen::draw::Layout;
use crate::screen::state::GameScreen;

pub fn handle(screen: &mut GameScreen, input: Input, area: Rect) {
    let is_by_hand = matches!(input, Pressed(Left | Right | Home | End) | Typed(',' | '.'));
    screen.playback.is_paused |= is_by_hand;
    match input {
        Typed(' ' | 'P') => screen.playback.is_paused ^= true,
        Pressed(Right) | Typed('.') => screen.forward(),
        Pressed(Left) | Typed(',') => screen.back(),
        Pressed(Home) => screen.go_to(1),
        Pressed(End) => screen.go_to(usize::MAX),
        Pressed(Up) | Typed('+' | '=') => screen.playback.shift(1),
        Pressed(Down) | Typed('-') => screen.playback.shift(-1),
        Typed('D') => screen.toggle_debug(),
        Typed('F') => screen.follow_next(),
        Click(at) => {
            let square = Layout::new(screen, area).board.square_at(at);
            screen.notice = square.map(|square| square_in_words(&screen.view(), square));
        }
        _ => {}
    }
}
