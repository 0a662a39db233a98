//! A quest's map at a size that fits, and a survey's counts laid over it.

use std::collections::BTreeMap;

use super::scale::{Scale, rate};
use crate::survey::walls;
use crate::{Direction, Findings, Game, Grid, LegendEntry, Quest, Square};

/// The map in cells, each of which is a square or a block of them.
pub struct ScaledMap {
    /// The commonest glyph of each cell.
    pub glyphs: Grid<char>,
    /// Whether that glyph is a wall's.
    pub walls: Grid<bool>,
    /// The east and south sides of cells that have thin walls. A map that is scaled down has none.
    pub thin_walls: Vec<(Square, Direction)>,
    /// The cell that holds square (0, 0).
    pub origin: Square,
    /// How many squares lie along the side of a cell.
    pub side: usize,
    /// What the glyphs in use stand for.
    pub legend: Vec<LegendEntry>,
    block: usize,
    runs: u64,
}

/// How often something happens in each cell of a [`ScaledMap`].
pub struct Heat {
    /// In 100 games, rounded as they are shown, so that equal figures are in one band.
    pub rates: Grid<f64>,
    pub scale: Scale,
    /// The cell with the highest rate.
    pub peak: Square,
    totals: Grid<u64>,
    runs: u64,
}

/// Every value of `grid` with its square, in reading order.
pub fn cells<T: Copy>(grid: &Grid<T>) -> impl Iterator<Item = (Square, T)> {
    grid.rows().enumerate().flat_map(|(row, values)| {
        let values = values.iter().enumerate();
        values.map(move |(col, &value)| (Square::new(row, col), value))
    })
}

impl ScaledMap {
    /// In at most `rows` by `cols` cells. Scenery above and to the left is kept only at full size.
    pub fn new(quest: &Quest, survey: &Findings, rows: usize, cols: usize) -> Self {
        Self {
            runs: survey.runs,
            ..Self::in_blocks(quest, survey.block, rows, cols)
        }
    }

    /// The same for a map that shows no survey, in at most `side` cells each way.
    pub fn plain(quest: &Quest, side: usize) -> Self {
        Self::in_blocks(quest, 1, side, side)
    }

    /// Puts the creatures of `game` on it, as they stand.
    pub fn with_creatures(mut self, game: &Game) -> Self {
        for creature in game.creatures().iter().rev() {
            let cell = self.cell_of(creature.square);
            self.glyphs[cell] = creature.tile.glyph;
        }
        self.legend = legend(game.scenario().quest(), &self.glyphs);
        self
    }

    /// Each cell is a whole number of blocks of this side.
    fn in_blocks(quest: &Quest, block: usize, rows: usize, cols: usize) -> Self {
        let (backdrop, corner) = (&quest.rules.map.backdrop, quest.origin());
        let walls = walls(&quest.rules.map);
        let fits = block == 1 && backdrop.height() <= rows && backdrop.width() <= cols;
        let (skipped, origin) = match fits {
            true => (Square::default(), corner),
            false => (corner, Square::default()),
        };
        let (height, width) = (
            backdrop.height() - skipped.row,
            backdrop.width() - skipped.col,
        );
        let side = height.div_ceil(rows).max(width.div_ceil(cols));
        let side = side.next_multiple_of(block);
        let mut votes = Grid::filled(height.div_ceil(side), width.div_ceil(side), BTreeMap::new());
        for (at, glyph) in cells(backdrop) {
            if at.row >= skipped.row && at.col >= skipped.col {
                let cell =
                    Square::new((at.row - skipped.row) / side, (at.col - skipped.col) / side);
                *votes[cell].entry((glyph, walls[at])).or_insert(0) += 1;
            }
        }
        let looks = votes.map(|votes| {
            let commonest = votes.iter().max_by_key(|&(_, count)| count);
            commonest.map_or((' ', true), |(&look, _)| look)
        });
        let glyphs = looks.map(|&(glyph, _)| glyph);
        let thin_walls = quest.walls().filter(|_| side == 1);
        let shifted = |at: Square| Square::new(origin.row + at.row, origin.col + at.col);
        Self {
            legend: legend(quest, &glyphs),
            glyphs,
            thin_walls: thin_walls.map(|(at, way)| (shifted(at), way)).collect(),
            walls: looks.map(|&(_, is_wall)| is_wall),
            origin,
            side,
            block,
            runs: 0,
        }
    }

    pub fn cell_of(&self, square: Square) -> Square {
        let Square { row, col } = self.origin;
        Square::new(row + square.row / self.side, col + square.col / self.side)
    }

    /// A cell of the map proper in words, such as `(2, 24)` or `the block from (8, 16)`.
    pub fn name_of(&self, cell: Square) -> String {
        let (row, col) = (cell.row - self.origin.row, cell.col - self.origin.col);
        match self.side {
            1 => Square::new(row, col).to_string(),
            side => format!("the block from {}", Square::new(row * side, col * side)),
        }
    }

    /// What a reader must know if the map is scaled down.
    pub fn scale_note(&self) -> Option<String> {
        let side = self.side;
        (side > 1).then(|| format!("Each cell stands for {side} by {side} squares."))
    }

    /// One of the survey's grids, unless it counts nothing.
    pub fn heat(&self, counts: &Grid<u64>) -> Option<Heat> {
        let mut totals = self.glyphs.map(|_| 0);
        for (Square { row, col }, count) in cells(counts) {
            totals[self.cell_of(Square::new(row * self.block, col * self.block))] += count;
        }
        let counted = cells(&totals).filter(|&(_, total)| total > 0);
        let (peak, _) = counted.min_by_key(|&(_, total)| std::cmp::Reverse(total))?;
        let runs = self.runs;
        let rates = totals.map(|&total| rate(total, runs).parse().unwrap_or(0.0));
        let seen = cells(&rates)
            .map(|(_, rate)| rate)
            .filter(|&rate| rate > 0.0);
        let scale = Scale::for_rates(seen.collect());
        Some(Heat {
            rates,
            scale,
            peak,
            totals,
            runs,
        })
    }
}

/// What the glyphs in use stand for.
fn legend(quest: &Quest, glyphs: &Grid<char>) -> Vec<LegendEntry> {
    let mut legend = quest.legend();
    legend.retain(|entry| glyphs.rows().any(|row| row.contains(&entry.glyph)));
    legend
}

impl Heat {
    /// A cell's rate, as it is shown.
    pub fn figure(&self, cell: Square) -> String {
        rate(self.totals[cell], self.runs)
    }

    /// The band of a cell in which anything happened.
    pub fn band(&self, cell: Square) -> Option<usize> {
        (self.rates[cell] > 0.0).then(|| self.scale.band(self.rates[cell]))
    }

    pub fn labels(&self) -> Vec<String> {
        self.scale.labels(self.rates[self.peak])
    }
}
