//! The board as it is drawn: as characters, or in colour a window at a time.

use std::collections::HashSet;

use super::play::Game;
use super::view::View;
use crate::grid::{Grid, Spot, Square};
use crate::quest::LegendEntry;
use crate::quest::model::{Colour, Map, Tile};

impl Game {
    /// The board as it is drawn. Square (0, 0) lies at [`Quest::origin`](crate::Quest::origin).
    ///
    /// Where creatures share a square, the earliest in the order is drawn. A creature hides a
    /// grave, except on the last board of a game.
    pub fn board(&self) -> Grid<char> {
        self.view(None).board()
    }

    /// A part of [`Game::board`], in colour. It starts at `corner`, and is cut short at the edges.
    ///
    /// ```
    /// use gridquest::{Game, QuestFile, Scenario, Square};
    ///
    /// let quest = QuestFile::bundled("starter")?.load()?;
    /// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
    /// game.advance(&mut ())?;
    /// let tiles = game.tiles(Square::new(1, 0), 1, 3);
    /// assert_eq!(tiles.map(|tile| tile.glyph).to_string(), "#@.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tiles(&self, corner: Square, height: usize, width: usize) -> Grid<Tile> {
        self.view(None).tiles(corner, height, width)
    }
}

impl View<'_> {
    /// What [`View::board`] has where a creature was last seen.
    pub const LAST_SEEN: char = '?';

    /// As [`Game::board`]. An unknown square is blank, and a creature that is only remembered is
    /// [`View::LAST_SEEN`], until its square is seen without it.
    pub fn board(&self) -> Grid<char> {
        let (map, ground) = (&self.rules().map, &self.world().ground);
        let mut board = map.backdrop.clone();
        let doubtful = match self.is_limited() {
            true => Vec::from_iter(map.layout.spots()),
            false => ground.touched().into(),
        };
        for spot in doubtful {
            board[map.drawn_at(spot)] = map.glyph(spot, self.terrain(spot).unwrap_or(Map::EDGE));
        }
        for (spot, tile) in self.layers() {
            let is_recalled = tile.is_creature && !self.sees(spot);
            board[map.drawn_at(spot)] = if is_recalled {
                Self::LAST_SEEN
            } else {
                tile.glyph
            };
        }
        board
    }

    /// As [`Game::tiles`]. What is only remembered is drawn as it was: [`View::visibility`] tells.
    pub fn tiles(&self, corner: Square, height: usize, width: usize) -> Grid<Tile> {
        let (map, palette) = (&self.rules().map, &self.rules().palette);
        let height = height.min(map.backdrop.height().saturating_sub(corner.row));
        let width = width.min(map.backdrop.width().saturating_sub(corner.col));
        let mut tiles = Grid::filled(height, width, palette.terrains[usize::from(Map::EDGE)]);
        for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
            tiles[Square::new(row, col)] =
                self.ground_tile(Square::new(corner.row + row, corner.col + col));
        }
        for (spot, tile) in self.layers() {
            let drawn = map.drawn_at(spot);
            let within = Square::new(
                drawn.row.wrapping_sub(corner.row),
                drawn.col.wrapping_sub(corner.col),
            );
            if let Some(under) = tiles.get(within) {
                let tint = tile.tint.or(under.tint);
                tiles[within] = Tile { tint, ..tile };
            }
        }
        tiles
    }

    /// The part of [`Quest::legend`](crate::Quest::legend) for what is seen or remembered.
    pub fn legend(&self) -> Vec<LegendEntry> {
        let mut legend = self.game().scenario().quest().legend();
        if self.is_limited() {
            let map = &self.rules().map;
            let ground =
                (map.layout.spots()).filter_map(|at| Some(map.glyph(at, self.terrain(at)?)));
            let recalled = self.remembered().into_iter().map(|creature| creature.tile);
            let others = self.layers().map(|(_, tile)| tile).chain(recalled);
            let known = HashSet::<_>::from_iter(ground.chain(others.map(|tile| tile.glyph)));
            legend.retain(|entry| known.contains(&entry.glyph));
        }
        legend
    }

    /// What lies on the ground, from the bottom up.
    fn layers(&self) -> impl Iterator<Item = (Spot, Tile)> {
        let (rules, world) = (self.rules(), self.world());
        let recalled_graves = self.memory().into_iter().flat_map(|memory| &memory.graves);
        let recalled_graves = recalled_graves.map(|(&spot, &glyph)| (spot, glyph));
        let graves = (world.graves.iter().copied()).filter(|&(spot, _)| self.sees(spot));
        let graves = recalled_graves.chain(graves);
        let graves = Vec::from_iter(graves.map(|(spot, glyph)| (spot, Tile::grave(glyph))));
        let on_top = world.ending.map_or(Vec::new(), |_| graves.clone());
        let recalled = (self.sightings())
            .filter(|(_, seen)| !seen.has_left && !self.sees(seen.spot))
            .map(|(id, seen)| (seen.spot, self.recalled(id, seen).tile));
        let living = Vec::from_iter(self.seen()).into_iter().rev();
        let living = living.map(|slot| (world.roster[slot].spot, world.tile(rules, slot)));
        (graves.into_iter().chain(recalled).chain(living)).chain(on_top)
    }

    fn ground_tile(&self, drawn: Square) -> Tile {
        let rules = self.rules();
        let (map, terrains) = (&rules.map, &rules.palette.terrains);
        let spot = map.layout.spot_at(
            drawn.row as i32 - map.origin.row as i32,
            drawn.col as i32 - map.origin.col as i32,
        );
        if !spot.is_somewhere() {
            // Of scenery, only the glyph is kept.
            let alike = terrains.iter().find(|t| t.glyph == map.backdrop[drawn]);
            return *alike.unwrap_or(&terrains[usize::from(Map::EDGE)]);
        }
        let Some(terrain) = self.terrain(spot) else {
            return Tile::plain(' ', Colour::GREY);
        };
        let (tile, tint) = (terrains[usize::from(terrain)], self.region_colour(spot));
        match map.glyph(spot, terrain) {
            mark if mark != tile.glyph => Tile::mark(mark, tint),
            _ => Tile {
                tint: tile.tint.or(tint),
                ..tile
            },
        }
    }

    fn region_colour(&self, spot: Spot) -> Option<Colour> {
        let rules = self.rules();
        let mut regions = rules.map.regions.iter().zip(&rules.palette.regions);
        regions.find_map(|(region, colour)| colour.filter(|_| region.has(spot)))
    }
}
