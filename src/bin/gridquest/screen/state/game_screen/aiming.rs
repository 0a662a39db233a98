//! Picks one of many squares with a cursor.

use gridquest::{Direction, Square};

use super::{GameScreen, Mode};

/// The one of `squares` that lies most nearly that way from `from`, and then nearest.
pub(super) fn next_toward(
    squares: impl Iterator<Item = Square>,
    from: Square,
    way: Direction,
) -> Option<Square> {
    let (down, right) = way.delta();
    let rated = squares.filter_map(|to| {
        let (rows, cols) = (
            to.row as i32 - from.row as i32,
            to.col as i32 - from.col as i32,
        );
        let (ahead, aside) = (rows * down + cols * right, rows * right - cols * down);
        (ahead > 0).then_some(((aside.abs(), ahead), to))
    });
    rated.min_by_key(|&(rating, _)| rating).map(|(_, to)| to)
}

pub(super) fn nearest(squares: impl Iterator<Item = Square>, near: Square) -> Option<Square> {
    squares.min_by_key(|to| to.row.abs_diff(near.row).pow(2) + to.col.abs_diff(near.col).pow(2))
}

impl GameScreen {
    /// The squares that the action `base` can be aimed at.
    pub fn squares(&self, base: &str) -> std::vec::IntoIter<Square> {
        let offers = self.offers_of(base).into_iter();
        Vec::from_iter(offers.filter_map(|offer| offer.square)).into_iter()
    }

    pub(super) fn begin_aiming(&mut self, base: &str) {
        if let Some(square) = nearest(self.squares(base), self.focus) {
            self.mode = Mode::Aiming(base.into(), square);
        }
    }

    pub fn move_cursor(&mut self, base: &str, from: Square, way: Direction) {
        let square = next_toward(self.squares(base), from, way);
        self.mode = Mode::Aiming(base.into(), square.unwrap_or(from));
    }

    /// Moves it on to the next square on offer, which reaches even one that no direction does.
    pub fn move_cursor_on(&mut self, base: &str, from: Square) {
        let later = self.squares(base).skip_while(|&square| square != from);
        let square = later.chain(self.squares(base)).nth(1);
        self.mode = Mode::Aiming(base.into(), square.unwrap_or(from));
    }

    pub fn choose_square(&mut self, base: &str, square: Square) {
        match self.squares(base).any(|offered| offered == square) {
            true => self.choose(&format!("{base} {square}")),
            false => self.notice = Some(format!("{square} is not one of the marked squares.")),
        }
    }
}
