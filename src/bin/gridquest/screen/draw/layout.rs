//! Where everything goes in a window of some size.

use gridquest::{Quest, Square};
use ratatui::layout::{Position, Rect, Size};

use crate::screen::state::{GameScreen, Mode};

const LEAST_LOG: u16 = 4;
/// With this many rows under the board, the log shares them with the side panel.
const ROOMY_LOG: u16 = 8;
const LARGEST_ZOOM: u16 = 3;

/// The parts of a game's screen.
pub struct Layout {
    pub header: Rect,
    pub board: Viewport,
    pub side: Rect,
    pub log: Rect,
    pub footer: Rect,
}

/// The part of a board that is on show.
pub struct Viewport {
    /// The cells of the squares, without the row and column numbers.
    pub area: Rect,
    /// The first square on show, counted on the drawn board.
    pub corner: Square,
    /// A square is this many rows high, and twice as many columns wide.
    pub zoom: u16,
    origin: Square,
}

/// Whether rows and columns are numbered. An order or an action names its square by them.
pub fn has_rulers(quest: &Quest) -> bool {
    quest.is_numbered() || quest.aims_at_squares() || !quest.reinforcements().is_empty()
}

/// The room that row and column numbers take.
pub fn rulers(quest: &Quest) -> Size {
    match has_rulers(quest) {
        true => Size::new(quest.board_size().0.to_string().len() as u16 + 1, 1),
        false => Size::ZERO,
    }
}

/// The room that the whole board takes.
fn extent(quest: &Quest, zoom: u16) -> Size {
    let ((rows, cols), rulers) = (quest.board_size(), rulers(quest));
    Size::new(
        cols as u16 * 2 * zoom + rulers.width,
        rows as u16 * zoom + rulers.height,
    )
}

/// The largest zoom at which the whole board fits in `room`.
pub fn zoom_for(quest: &Quest, room: Size) -> Option<u16> {
    let fits = |size: Size| size.width <= room.width && size.height <= room.height;
    (1..=LARGEST_ZOOM).rfind(|&zoom| fits(extent(quest, zoom)))
}

impl Layout {
    /// The window must not be [too small](super::is_too_small).
    pub fn new(screen: &GameScreen, window: Rect) -> Self {
        let (quest, width) = (screen.quest(), window.width);
        let (top, bottom) = (1, window.height - 2);
        let side_width = (width * 2 / 5).min(32.max(width / 4)).min(44);
        let (left, height) = (width - side_width - 1, bottom - top);
        let beside = Size::new(left, height - LEAST_LOG);
        let above = Size::new(width, height * 9 / 20);
        let is_above = zoom_for(quest, above) > zoom_for(quest, beside);
        let room = if is_above { above } else { beside };
        let room = Rect::new(0, top, room.width, room.height);
        let board = Viewport::new(quest, room, looked_at(screen));
        let under = board.area.bottom();
        let is_log_narrow = is_above || bottom - under >= ROOMY_LOG;
        let side_top = if is_above { under } else { top };
        let side_bottom = if is_log_narrow { bottom } else { under };
        let log_width = if is_log_narrow { left } else { width };
        Self {
            header: Rect::new(0, 0, width, 1),
            board,
            side: Rect::new(left + 1, side_top, side_width, side_bottom - side_top),
            log: Rect::new(0, under, log_width, bottom - under),
            footer: Rect::new(0, bottom, width, 2),
        }
    }
}

/// A target may be far out of sight of whoever aims at it.
fn looked_at(screen: &GameScreen) -> Square {
    let target = match &screen.mode {
        Mode::Targeting(base, selected) => screen.targets(base).get(*selected).map(|t| t.square),
        Mode::Aiming(_, cursor) => Some(*cursor),
        Mode::Sending(draft) => Some(draft.square),
        _ => None,
    };
    target.unwrap_or(screen.focus)
}

impl Viewport {
    /// As much of the board as fits at the top of `room`, with `focus` near the middle.
    pub fn new(quest: &Quest, room: Rect, focus: Square) -> Self {
        let zoom = zoom_for(quest, room.as_size()).unwrap_or(1);
        let ((rows, cols), rulers, origin) = (quest.board_size(), rulers(quest), quest.origin());
        let shown_rows = rows.min(usize::from(
            room.height.saturating_sub(rulers.height) / zoom,
        ));
        let shown_cols = cols.min(usize::from(
            room.width.saturating_sub(rulers.width) / 2 / zoom,
        ));
        let first = |focus: usize, shown, all| focus.saturating_sub(shown / 2).min(all - shown);
        let (width, height) = (shown_cols as u16 * 2 * zoom, shown_rows as u16 * zoom);
        let margin = room.width.saturating_sub(width + rulers.width) / 2;
        Self {
            area: Rect::new(
                room.x + margin + rulers.width,
                room.y + rulers.height,
                width,
                height,
            ),
            corner: Square::new(
                first(focus.row + origin.row, shown_rows, rows),
                first(focus.col + origin.col, shown_cols, cols),
            ),
            zoom,
            origin,
        }
    }

    /// The rows and columns of squares on show.
    pub fn size(&self) -> (usize, usize) {
        let Rect { width, height, .. } = self.area;
        ((height / self.zoom).into(), (width / self.zoom / 2).into())
    }

    /// The cells of the square that is this far from the corner.
    pub fn cells(&self, row: usize, col: usize) -> Rect {
        let (width, height) = (2 * self.zoom, self.zoom);
        let (x, y) = (col as u16 * width, row as u16 * height);
        Rect::new(self.area.x + x, self.area.y + y, width, height)
    }

    /// How far a square of the game is from the corner, if it is on show.
    pub fn place_of(&self, square: Square) -> Option<Square> {
        let row = (square.row + self.origin.row).checked_sub(self.corner.row)?;
        let col = (square.col + self.origin.col).checked_sub(self.corner.col)?;
        let (rows, cols) = self.size();
        (row < rows && col < cols).then(|| Square::new(row, col))
    }

    /// The cells of a square of the game, if it is on show.
    pub fn cells_of(&self, square: Square) -> Option<Rect> {
        let Square { row, col } = self.place_of(square)?;
        Some(self.cells(row, col))
    }

    pub fn square_at(&self, at: Position) -> Option<Square> {
        let at = Some(at).filter(|&at| self.area.contains(at))?;
        let (row, col) = (at.y - self.area.y, (at.x - self.area.x) / 2);
        self.square_in((row / self.zoom).into(), (col / self.zoom).into())
    }

    /// The square of the game that is this far from the corner, unless that is scenery.
    pub fn square_in(&self, row: usize, col: usize) -> Option<Square> {
        let (row, col) = (row + self.corner.row, col + self.corner.col);
        Some(Square::new(
            row.checked_sub(self.origin.row)?,
            col.checked_sub(self.origin.col)?,
        ))
    }
}
