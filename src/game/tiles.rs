//! The board in colour, a window at a time.

use super::play::Game;
use crate::grid::{Grid, Spot, Square};
use crate::quest::model::{Colour, Map, Tile};

impl Game {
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
        let (rules, roster) = (self.scenario.rules(), &self.world().roster);
        let (map, palette) = (&rules.map, &rules.palette);
        let height = height.min(map.backdrop.height().saturating_sub(corner.row));
        let width = width.min(map.backdrop.width().saturating_sub(corner.col));
        let mut tiles = Grid::filled(height, width, palette.terrains[usize::from(Map::EDGE)]);
        for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
            tiles[Square::new(row, col)] =
                self.ground_tile(Square::new(corner.row + row, corner.col + col));
        }
        let grave = |(spot, glyph)| (spot, Tile::grave(glyph));
        let graves = self.world().graves.iter().copied().map(grave);
        let on_top = self.graves_on_top().map(grave);
        let living = roster.order.iter().rev().filter(|&&s| roster[s].alive);
        let creatures = living.map(|&slot| (roster[slot].spot, self.world().tile(rules, slot)));
        for (spot, tile) in graves.chain(creatures).chain(on_top) {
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

    fn ground_tile(&self, drawn: Square) -> Tile {
        let rules = self.scenario.rules();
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
        let terrain = self.world().ground.terrain[spot];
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
        let rules = self.scenario.rules();
        let mut regions = rules.map.regions.iter().zip(&rules.palette.regions);
        regions.find_map(|(region, colour)| colour.filter(|_| region.has(spot)))
    }
}
