//! Draws the state into a buffer of cells. Changes nothing, and knows no terminal.

mod bars;
mod board;
pub mod cards;
mod help;
mod hint;
mod layout;
mod log;
mod odds;
mod orders;
mod paint;
pub mod picker;
mod roster;
mod side;
mod story;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::state::{App, GameScreen, Mode, Page};

pub use layout::Layout;
pub use paint::Depth;

const SMALLEST: Size = Size::new(50, 14);

pub fn is_too_small(window: Rect) -> bool {
    window.width < SMALLEST.width || window.height < SMALLEST.height
}

pub fn screen(app: &App, depth: Depth, buffer: &mut Buffer) {
    match (&app.screen, &app.picker) {
        _ if is_too_small(buffer.area) => too_small(buffer),
        (Some(screen), _) => game(screen, buffer),
        (None, Some(list)) => picker::draw(list, buffer),
        (None, None) => {}
    }
    depth.apply(buffer);
}

fn game(screen: &GameScreen, buffer: &mut Buffer) {
    let layout = Layout::new(screen, buffer.area);
    bars::header(screen, layout.header, buffer);
    if screen.mode == Mode::Covered {
        return bars::footer(screen, layout.footer, buffer);
    }
    board::squares(&screen.view(), &layout.board, buffer);
    board::marks(screen, &layout.board, buffer);
    side::panel(screen, layout.side, buffer);
    match screen.mode {
        // These cards lie where the log is, and its loose ends would show round them.
        Mode::Reading(Page::Story | Page::Ending, _) => {}
        Mode::Sending(draft) => orders::panel(screen, draft, layout.log, buffer),
        _ => log::panel(screen, layout.log, buffer),
    }
    bars::footer(screen, layout.footer, buffer);
    cards::draw(screen, &layout, buffer);
}

fn too_small(buffer: &mut Buffer) {
    let (window, Size { width, height }) = (buffer.area, SMALLEST);
    let advice = format!("The window is too small: it needs {width} by {height}. Q quits.");
    let lines = text::wrap(&advice, window.width.into(), paint::BOLD);
    text::put(lines, window, buffer);
}
