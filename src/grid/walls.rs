//! Thin walls between squares, and the corners that a diagonal passes.

use std::sync::Arc;

use super::{Direction, Grid, Layout, Spot};

/// What can stop a step or a look between two squares that are both open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Barriers {
    /// For each spot, a bit for each side that has a thin wall.
    walls: Option<Arc<Grid<u8>>>,
    /// Whether the corner of a square is an obstacle too.
    closes_corners: bool,
    /// Whether there is either.
    exist: bool,
}

/// One of the two ways in which straight steps go round a diagonal one.
#[derive(Clone, Copy)]
struct Flank {
    has_wall: bool,
    is_closed: bool,
}

impl Layout {
    pub fn close_corners(&mut self) {
        (self.barriers.closes_corners, self.barriers.exist) = (true, true);
    }

    /// Puts a thin wall on one of the four sides of a square. The edge of the map needs none.
    pub fn add_wall(&mut self, spot: Spot, side: Direction) {
        let ((row, col), (rows, cols)) = (self.row_and_col(spot), side.delta());
        let beyond = self.spot_at(row + rows, col + cols);
        if beyond.is_somewhere() {
            let walls = self.barriers.walls.take();
            let mut walls = walls.unwrap_or_else(|| Arc::new(self.grid(0)));
            let sides = Arc::make_mut(&mut walls);
            sides[spot] |= 1 << side as u8;
            sides[beyond] |= 1 << side.turned(4) as u8;
            (self.barriers.walls, self.barriers.exist) = (Some(walls), true);
        }
    }

    #[inline(always)]
    pub fn has_barriers(&self) -> bool {
        self.barriers.exist
    }

    #[inline]
    pub fn has_wall(&self, spot: Spot, side: Direction) -> bool {
        (self.barriers.walls.as_ref()).is_some_and(|walls| walls[spot] >> side as u8 & 1 == 1)
    }

    /// Whether nothing between a square of the map and the one beside it stops a step. What is on
    /// those two is not looked at.
    #[inline(always)]
    pub fn lets_step(&self, from: Spot, to: Spot, blocks: impl Fn(Spot) -> bool) -> bool {
        !self.barriers.exist || !self.stops_step_to(from, to, blocks)
    }

    #[cold]
    fn stops_step_to(&self, from: Spot, to: Spot, blocks: impl Fn(Spot) -> bool) -> bool {
        let mut ways = Direction::ALL.into_iter();
        let way = ways.find(|&way| self.step(from, way) == to);
        way.is_some_and(|way| self.stops_step(from, way, blocks))
    }

    /// The opposite of [`Self::lets_step`], for a direction.
    #[inline]
    pub fn stops_step(&self, from: Spot, way: Direction, blocks: impl Fn(Spot) -> bool) -> bool {
        if way.is_diagonal() && self.barriers.closes_corners {
            return self.flanks(from, way, blocks).iter().any(|f| f.is_closed);
        }
        self.stops_look(from, way, blocks)
    }

    /// A look can pass one corner, but not between two that are closed.
    #[inline]
    pub(super) fn stops_look(
        &self,
        from: Spot,
        way: Direction,
        is_opaque: impl Fn(Spot) -> bool,
    ) -> bool {
        if !way.is_diagonal() {
            return self.has_wall(from, way);
        }
        let [left, right] = self.flanks(from, way, is_opaque);
        let has_no_gap = self.barriers.closes_corners || left.has_wall || right.has_wall;
        left.is_closed && right.is_closed && has_no_gap
    }

    #[inline]
    fn flanks(&self, from: Spot, way: Direction, is_closed: impl Fn(Spot) -> bool) -> [Flank; 2] {
        let [left, right] = way.straight_parts();
        [(left, right), (right, left)].map(|(first, second)| {
            let corner = self.step(from, first);
            let has_wall = self.has_wall(from, first) || self.has_wall(corner, second);
            Flank {
                has_wall,
                is_closed: has_wall || is_closed(corner),
            }
        })
    }
}
