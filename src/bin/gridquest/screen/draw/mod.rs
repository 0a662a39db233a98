//! Draws the state into a buffer of cells. Changes nothing, and knows no terminal.

mod bars;
mod board;
pub mod cards;
mod help;
mod hint;
mod log;
mod odds;
mod orders;
mod paint;
pub mod picker;
mod plan;
mod roster;
mod side;
mod story;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::state::{App, Mode, Page, Stage};

pub use paint::Depth;
pub use plan::Plan;

const SMALLEST: Size = Size::new(50, 14);

pub fn is_too_small(window: Rect) -> bool {
    window.width < SMALLEST.width || window.height < SMALLEST.height
}

pub fn screen(app: &App, depth: Depth, buffer: &mut Buffer) {
    match (&app.stage, &app.picker) {
        _ if is_too_small(buffer.area) => too_small(buffer),
        (Some(stage), _) => game(stage, buffer),
        (None, Some(list)) => picker::draw(list, buffer),
        (None, None) => {}
    }
    depth.apply(buffer);
}

fn game(stage: &Stage, buffer: &mut Buffer) {
    let plan = Plan::new(stage, buffer.area);
    bars::header(stage, plan.header, buffer);
    board::squares(stage.game(), &plan.board, buffer);
    board::marks(stage, &plan.board, buffer);
    side::panel(stage, plan.side, buffer);
    match stage.mode {
        // These cards lie where the log is, and its loose ends would show round them.
        Mode::Reading(Page::Story | Page::Ending, _) => {}
        Mode::Sending(draft) => orders::panel(stage, draft, plan.log, buffer),
        _ => log::panel(stage, plan.log, buffer),
    }
    bars::footer(stage, plan.footer, buffer);
    cards::draw(stage, &plan, buffer);
}

fn too_small(buffer: &mut Buffer) {
    let (window, Size { width, height }) = (buffer.area, SMALLEST);
    let advice = format!("The window is too small: it needs {width} by {height}. Q quits.");
    let lines = text::wrap(&advice, window.width.into(), paint::BOLD);
    text::put(lines, window, buffer);
}
