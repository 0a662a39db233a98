//! Lines of sight.
//!
//! A line joins the centres of two squares. In each row or column on its way, whichever are more,
//! it takes the square nearest to it. Where two are as near it could lean either way, and both
//! lines count. So nothing depends on which end looks, or on how the map is turned.

use super::{Direction, Layout, Spot};

/// The straight line from one square to another.
#[derive(Clone, Copy)]
struct Line {
    steps: u32,
    /// How many of those are diagonal.
    diagonals: u32,
    straight: Direction,
    diagonal: Direction,
}

impl Line {
    /// The directions of its steps. On a tie it goes diagonally sooner if it `leans`.
    #[inline(always)]
    fn steps(self, leans: bool) -> impl Iterator<Item = Direction> {
        let mut drift = self.steps + u32::from(leans) - 1;
        (0..self.steps).map(move |_| {
            drift += 2 * self.diagonals;
            let is_diagonal = drift >= 2 * self.steps;
            drift -= u32::from(is_diagonal) * 2 * self.steps;
            if is_diagonal {
                self.diagonal
            } else {
                self.straight
            }
        })
    }

    /// Whether it ever passes just between two squares.
    #[inline(always)]
    fn has_tie(self) -> bool {
        self.steps.trailing_zeros() > self.diagonals.trailing_zeros()
    }
}

impl Layout {
    /// Whether two squares of the map are in sight of each other.
    ///
    /// They are if a line between them is clear. An opaque square is also seen by its face, which
    /// is a clear square beside it on the near side. Without that, a wall would vanish for one who
    /// stands against it.
    #[inline]
    pub fn sees(&self, a: Spot, b: Spot, is_opaque: impl Fn(Spot) -> bool + Copy) -> bool {
        self.has_clear_line(a, b, is_opaque)
            || (is_opaque(b) && self.sees_face(a, b, is_opaque))
            || (is_opaque(a) && self.sees_face(b, a, is_opaque))
    }

    /// Adds the squares of the lines between two squares of the map, without those two. Some may be
    /// added twice.
    pub fn add_between(&self, a: Spot, b: Spot, squares: &mut Vec<Spot>) {
        let Some(line) = self.line(a, b) else { return };
        for leans in [false, true] {
            let mut at = a;
            for way in line.steps(leans).take(line.steps as usize - 1) {
                at = self.step(at, way);
                squares.push(at);
            }
        }
    }

    #[inline(always)]
    fn line(&self, from: Spot, to: Spot) -> Option<Line> {
        let (rows, cols) = self.offset(from, to);
        let diagonal = Direction::of_signs(rows, cols)?;
        let straight = match rows.abs() >= cols.abs() {
            true => Direction::of_signs(rows, 0)?,
            false => Direction::of_signs(0, cols)?,
        };
        Some(Line {
            steps: rows.unsigned_abs().max(cols.unsigned_abs()),
            diagonals: rows.unsigned_abs().min(cols.unsigned_abs()),
            straight,
            diagonal,
        })
    }

    #[inline(always)]
    fn has_clear_line(&self, a: Spot, b: Spot, is_opaque: impl Fn(Spot) -> bool + Copy) -> bool {
        let Some(line) = self.line(a, b) else {
            return true;
        };
        let is_clear = |leans| {
            let mut at = a;
            line.steps(leans).all(|way| {
                let is_stopped = self.has_barriers() && self.stops_look(at, way, is_opaque);
                at = self.step(at, way);
                !is_stopped && (at == b || !is_opaque(at))
            })
        };
        is_clear(false) || (line.has_tie() && is_clear(true))
    }

    fn sees_face(&self, eye: Spot, wall: Spot, is_opaque: impl Fn(Spot) -> bool + Copy) -> bool {
        let (rows, cols) = self.offset(wall, eye);
        let Some(back) = Direction::of_signs(rows, cols).filter(|way| way.is_diagonal()) else {
            return false;
        };
        let [left, right] = back.straight_parts();
        [left, right, back].into_iter().any(|way| {
            let face = self.step(wall, way);
            !(is_opaque(face) || self.has_barriers() && self.stops_look(wall, way, is_opaque))
                && self.has_clear_line(eye, face, is_opaque)
        })
    }
}
