//! Distances on foot, round whatever is in the way.
//!
//! The search goes a step at a time for a whole tile of 8 by 8 squares, which is one word of bits.

use super::direction::Direction;
use super::footing::Footing;
use super::layout::{Layout, Spot};
use super::ways::Slope;

const SIDE: u32 = 8;
/// Among barriers each step is tried by itself, so a patch counts as this many.
const PATCH_AMONG_BARRIERS: u32 = 10;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// What is known of one tile.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// Its walkable squares that have not been reached.
    ahead: u64,
    /// One more than the place of its latest patch, or 0.
    latest: u32,
    is_known: bool,
}

/// The squares of one tile that are so many steps from a goal.
#[derive(Clone, Copy, Debug)]
struct Patch {
    squares: u64,
    tile: u32,
    steps: u32,
    /// The tile's patch before this one, as in [`Tile::latest`].
    earlier: u32,
}

/// A breadth-first search from some goals, which goes only as far as it has been asked to.
///
/// A goal need not be walkable, so that a walk can lead up to a wall. Every call that takes the
/// search further must be given the same footing.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    layout: Layout,
    tiles: Vec<Tile>,
    tiles_across: u32,
    known_tiles: Vec<u32>,
    /// The nearest first.
    patches: Vec<Patch>,
    /// For each number of steps, how many patches are no farther.
    within: Vec<u32>,
}

impl Routes {
    pub fn new(layout: &Layout) -> Self {
        let (rows, cols) = layout.padded_size();
        let tiles_across = cols.div_ceil(SIDE);
        Self {
            layout: layout.clone(),
            tiles: vec![Tile::default(); (rows.div_ceil(SIDE) * tiles_across) as usize],
            tiles_across,
            known_tiles: Vec::new(),
            patches: Vec::new(),
            within: vec![0],
        }
    }

    /// Starts again, from these goals.
    pub fn start(&mut self, goals: &[Spot], footing: impl Footing) {
        for tile in self.known_tiles.drain(..) {
            self.tiles[tile as usize] = Tile::default();
        }
        self.patches.clear();
        self.within.clear();
        for &goal in goals {
            let (tile, bit) = self.locate(goal);
            self.look_at(tile, &footing).ahead |= bit;
            self.enter(tile, bit, &footing);
        }
        self.within.push(self.patches.len() as u32);
    }

    /// Searches as far as `from` and its neighbours. It returns how many patches that takes,
    /// however far the search had come before.
    pub fn reach(&mut self, from: Spot, footing: impl Footing) -> u32 {
        let each = if self.layout.has_barriers() {
            PATCH_AMONG_BARRIERS
        } else {
            1
        };
        loop {
            let steps = self.steps_from(from);
            if let Some(&patches) = steps.and_then(|steps| self.within.get(steps as usize + 1)) {
                return each * patches;
            }
            if !self.search_on(&footing) {
                return each * self.patches.len() as u32;
            }
        }
    }

    /// Adds the squares that are so many steps from a goal. False if there are none.
    pub fn add_ring(
        &mut self,
        steps: usize,
        squares: &mut Vec<Spot>,
        footing: impl Footing,
    ) -> bool {
        while self.within.len() <= steps {
            if !self.search_on(&footing) {
                return false;
            }
        }
        let ring = &self.patches[self.start_of(steps)..self.within[steps] as usize];
        for patch in ring {
            squares.extend(bits(patch.squares).filter_map(|bit| self.spot(patch.tile, bit)));
        }
        !ring.is_empty()
    }

    /// The length of the walk from a square that has been [reached](Self::reach), if there is one.
    pub fn steps_from(&self, spot: Spot) -> Option<u32> {
        let (tile, bit) = self.locate(spot);
        let mut next = self.tiles[tile as usize].latest;
        loop {
            let patch = &self.patches[next.checked_sub(1)? as usize];
            if patch.squares & bit != 0 {
                return Some(patch.steps);
            }
            next = patch.earlier;
        }
    }

    /// The slope at such a square.
    pub fn slope(&self, from: Spot, footing: impl Footing) -> Slope {
        let after = |&way: &Direction| {
            let to = self.layout.step(from, way);
            let is_clear = (self.layout).lets_step(from, to, |spot| footing.blocks(spot));
            Some((way, self.steps_from(to).filter(|_| is_clear)?))
        };
        let ways = self.layout.directions().iter().filter_map(after);
        (self.steps_from(from)).map_or(Slope::CUT_OFF, |steps| Slope::new(steps, ways))
    }

    fn start_of(&self, steps: usize) -> usize {
        (steps.checked_sub(1)).map_or(0, |fewer| self.within[fewer] as usize)
    }

    /// Goes one step farther. False if there is nowhere left to go.
    fn search_on(&mut self, footing: &impl Footing) -> bool {
        let ring = self.start_of(self.within.len() - 1)..self.patches.len();
        if ring.is_empty() {
            return false;
        }
        for index in ring {
            let Patch { squares, tile, .. } = self.patches[index];
            if self.layout.has_barriers() {
                self.spread_singly(tile, squares, footing);
                continue;
            }
            let beside = squares | (squares & !LAST_COLUMN) << 1 | (squares & !FIRST_COLUMN) >> 1;
            let (west, east) = ((squares & FIRST_COLUMN) << 7, (squares & LAST_COLUMN) >> 7);
            if self.layout.diagonals {
                self.spread(tile, beside, beside, footing);
                self.spread(tile.wrapping_sub(1), west, west, footing);
                self.spread(tile + 1, east, east, footing);
            } else {
                self.spread(tile, beside, squares, footing);
                self.enter(tile.wrapping_sub(1), west, footing);
                self.enter(tile + 1, east, footing);
            }
        }
        self.within.push(self.patches.len() as u32);
        true
    }

    /// Enters what is one step from `squares` of a tile, trying each step by itself.
    #[inline(never)]
    fn spread_singly(&mut self, tile: u32, squares: u64, footing: &impl Footing) {
        for bit in bits(squares) {
            let Some(from) = self.spot(tile, bit) else {
                continue;
            };
            for &way in self.layout.directions() {
                if !(self.layout).stops_step(from, way, |spot| footing.blocks(spot)) {
                    let (tile, square) = self.locate(self.layout.step(from, way));
                    self.enter(tile, square, footing);
                }
            }
        }
    }

    /// Enters `squares` of a tile, and those north and south of `climbers`.
    #[inline(always)]
    fn spread(&mut self, tile: u32, squares: u64, climbers: u64, footing: &impl Footing) {
        if squares != 0 {
            self.enter(tile, squares | climbers << SIDE | climbers >> SIDE, footing);
            self.enter(
                tile.wrapping_sub(self.tiles_across),
                climbers << 56,
                footing,
            );
            self.enter(tile + self.tiles_across, climbers >> 56, footing);
        }
    }

    /// Those of `squares` that were still ahead are now the farthest.
    #[inline(always)]
    fn enter(&mut self, tile: u32, squares: u64, footing: &impl Footing) {
        if squares == 0 {
            return;
        }
        let (steps, next) = (self.within.len() as u32, self.patches.len() as u32 + 1);
        let ring_start = self.within.last().copied().unwrap_or(0);
        let known = self.look_at(tile, footing);
        let (squares, earlier) = (squares & known.ahead, known.latest);
        if squares == 0 {
            return;
        }
        known.ahead &= !squares;
        if earlier > ring_start {
            self.patches[earlier as usize - 1].squares |= squares;
        } else {
            known.latest = next;
            self.patches.push(Patch {
                squares,
                tile,
                steps,
                earlier,
            });
        }
    }

    #[inline(always)]
    fn look_at(&mut self, tile: u32, footing: &impl Footing) -> &mut Tile {
        if !self.tiles[tile as usize].is_known {
            self.survey(tile, footing);
        }
        &mut self.tiles[tile as usize]
    }

    #[inline(never)]
    fn survey(&mut self, tile: u32, footing: &impl Footing) {
        let mut ahead = 0;
        for row in 0..SIDE {
            if let Some(Spot(first)) = self.spot(tile, row * SIDE) {
                let is_open = |col| u64::from(footing.is_walkable(Spot(first + col))) << col;
                ahead |= (0..SIDE).fold(0, |bits, col| bits | is_open(col)) << (row * SIDE);
            }
        }
        (
            self.tiles[tile as usize].ahead,
            self.tiles[tile as usize].is_known,
        ) = (ahead, true);
        self.known_tiles.push(tile);
    }

    /// A spot's tile, and its bit in that.
    #[inline(always)]
    fn locate(&self, spot: Spot) -> (u32, u64) {
        let (row, col) = self.layout.padded_row_and_col(spot);
        (
            row / SIDE * self.tiles_across + col / SIDE,
            1 << (row % SIDE * SIDE + col % SIDE),
        )
    }

    /// The reverse of that, unless the bit lies past the last row.
    #[inline(always)]
    fn spot(&self, tile: u32, bit: u32) -> Option<Spot> {
        let (rows, cols) = self.layout.padded_size();
        let row = (tile >> self.tiles_across.ilog2()) * SIDE + bit / SIDE;
        let col = (tile & (self.tiles_across - 1)) * SIDE + bit % SIDE;
        (row < rows).then_some(Spot(row * cols + col))
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(place)
    })
}
