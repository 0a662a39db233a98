//! The map: its terrains, and the drawing that lays them out.

use std::collections::HashMap;

use unicode_width::UnicodeWidthChar;

use super::Compiler;
use super::drawing::ASK_FOR_SPACES;
use super::names::Meaning;
use super::scope::Scope;
use crate::grid::{Grid, Layout, SpotList, Square};
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{Entry, Node};
use crate::quest::limits;
use crate::quest::model::*;

/// What a glyph in the drawing stands for.
#[derive(Clone, Copy)]
enum Symbol {
    Terrain(TerrainId),
    Creature(KindId),
    /// More than one kind has this glyph.
    Ambiguous,
}

/// What each character of the map stands for.
type Symbols = HashMap<char, Symbol>;

impl Compiler<'_> {
    pub fn map(&mut self) {
        let (mut symbols, all_known) = self.terrains();
        self.has_map = self.draw_map(&mut symbols, all_known).is_ok();
    }

    /// Declares the terrains. Also returns whether every glyph could be read.
    fn terrains(&mut self) -> (Symbols, bool) {
        let mut symbols = Symbols::new();
        let mut all_known = self.drafts.iter().all(|kind| kind.glyph.is_some());
        for (id, kind) in (0..).zip(&self.drafts) {
            let Some(glyph) = kind.glyph else { continue };
            symbols
                .entry(glyph)
                .and_modify(|shared| *shared = Symbol::Ambiguous)
                .or_insert(Symbol::Creature(id));
        }
        let entries = self.section_within("terrain", "terrains", limits::TERRAINS);
        all_known &= !self.names.are_incomplete;
        for entry in entries {
            let terrain = self.terrain(entry, &mut symbols);
            let meaning = terrain.map(|id| Meaning::Zone(Zone::Terrain(id)));
            all_known &= meaning.is_ok();
            let meaning = meaning.unwrap_or(Meaning::Broken);
            self.declare_name(&entry.key, &entry.origin, "terrain", meaning);
        }
        if entries.iter().all(|entry| entry.key != "floor") {
            let dot = symbols.entry('.').or_insert(Symbol::Terrain(Map::FLOOR));
            if !matches!(dot, Symbol::Terrain(Map::FLOOR)) {
                self.rules.map.terrains[usize::from(Map::FLOOR)].shown = ' ';
            }
        }
        (symbols, all_known)
    }

    fn terrain(&mut self, entry: &Entry, symbols: &mut Symbols) -> Checked<TerrainId> {
        let glyph_node = entry.node.required("glyph")?;
        let glyph = self.glyph(glyph_node)?;
        let shown = entry.node.get("shown");
        let blocks = entry.node.flag("blocks").unwrap_or(false);
        let terrain = Terrain {
            id: entry.key.clone(),
            name: self.display_name(entry),
            glyph,
            shown: shown.map_or(Ok(glyph), |node| self.glyph_or_blank(node))?,
            blocks,
            opaque: entry.node.flag("opaque").unwrap_or(blocks),
            squares: SpotList::default(),
        };
        if symbols.contains_key(&glyph) {
            let message = format!("`{glyph}` is already the glyph of a creature or a terrain");
            return self.fail(&glyph_node.origin, message);
        }
        let id = if entry.key != "floor" {
            self.rules.map.terrains.push(terrain);
            (self.rules.map.terrains.len() - 1) as TerrainId
        } else if terrain.blocks {
            return self.fail(
                &entry.origin,
                "the floor cannot block: creatures stand on it",
            );
        } else {
            self.rules.map.terrains[usize::from(Map::FLOOR)] = terrain;
            Map::FLOOR
        };
        symbols.insert(glyph, Symbol::Terrain(id));
        Ok(id)
    }

    fn draw_map(&mut self, symbols: &mut Symbols, all_known: bool) -> Checked<()> {
        let node = self.file.required("map")?;
        let spaces = node.get("spaces").map(|name| self.terrain_named(name));
        let spaces = spaces.transpose()?.map(Symbol::Terrain);
        symbols.extend(spaces.map(|symbol| (' ', symbol)));
        let rows = self.rows(node.required("rows")?, spaces.is_some())?;
        self.check_separators(&rows, |glyph| !all_known || symbols.contains_key(&glyph))?;
        let (width, even) = match spaces {
            Some(_) => (self.widest(&rows)?, Ok(())),
            None => self.width(&rows)?,
        };
        let origin = node.get("origin");
        let origin = origin.map_or(Ok(Square::default()), |n| self.origin(n, rows.len(), width))?;
        let diagonals = node.flag("diagonals").unwrap_or(true);
        let mut layout = Layout::new(rows.len() - origin.row, width - origin.col, diagonals);
        if node.flag("corners") == Some(false) {
            layout.close_corners();
        }
        let map = &mut self.rules.map;
        map.terrain = layout.grid(Map::EDGE);
        map.backdrop = Grid::filled(rows.len(), width, ' ');
        map.numbered = node.flag("numbers").unwrap_or(false);
        (map.layout, map.origin) = (layout, origin);
        let mut sound = even;
        for (row, line) in rows.iter().enumerate() {
            let filling = spaces.into_iter().flat_map(|_| std::iter::repeat((0, ' ')));
            for (col, (at, glyph)) in line.glyphs().chain(filling).enumerate().take(width) {
                let at = || line.origin.part(at..at + glyph.len_utf8());
                let symbol = match symbols.get(&glyph) {
                    Some(&symbol) => symbol,
                    None => {
                        if all_known {
                            self.unknown_glyph(glyph, &at());
                        }
                        // Each unknown glyph is told once.
                        symbols.insert(glyph, Symbol::Terrain(Map::FLOOR));
                        sound = Err(Reported);
                        Symbol::Terrain(Map::FLOOR)
                    }
                };
                if let Err(message) = self.lay(symbol, Square::new(row, col)) {
                    self.complain(&at(), message);
                    symbols.insert(glyph, Symbol::Terrain(Map::FLOOR));
                    sound = Err(Reported);
                }
            }
        }
        sound
    }

    fn lay(&mut self, symbol: Symbol, drawn: Square) -> Result<(), &'static str> {
        let map = &mut self.rules.map;
        let spot = map.layout.spot_at(
            drawn.row as i32 - map.origin.row as i32,
            drawn.col as i32 - map.origin.col as i32,
        );
        let terrain = match symbol {
            Symbol::Terrain(terrain) => terrain,
            Symbol::Ambiguous => return Err("more than one kind has this glyph: use `start`"),
            Symbol::Creature(_) if !spot.is_somewhere() => {
                return Err("a creature cannot stand above or left of the map's `origin`");
            }
            Symbol::Creature(kind) => {
                self.drafts[usize::from(kind)].drawn_at.push(spot);
                Map::FLOOR
            }
        };
        self.drawn_terrains.insert(terrain);
        map.backdrop[drawn] = map.terrains[usize::from(terrain)].shown;
        if spot.is_somewhere() {
            map.terrain[spot] = terrain;
            map.terrains[usize::from(terrain)].squares.push(spot);
        }
        Ok(())
    }

    fn unknown_glyph(&self, glyph: char, origin: &Origin) {
        let code = u32::from(glyph);
        self.reporter.report(if glyph.width() == Some(0) {
            origin
                .problem(format!("the map holds the unseen character U+{code:04X}"))
                .help("delete it, or type the row again")
        } else if glyph.is_whitespace() {
            origin
                .problem("a space or a tab cannot stand inside a row of the map")
                .help("write each square, with no gaps; `.` is the floor")
                .help(ASK_FOR_SPACES)
        } else {
            origin
                .problem(format!("no terrain or creature has the glyph `{glyph}`"))
                .help(format!(
                    "add it under [terrain], as in wall = {{ glyph = {:?} }}",
                    glyph.to_string()
                ))
        });
    }

    fn origin(&mut self, node: &Node, height: usize, width: usize) -> Checked<Square> {
        self.scope = Scope::default();
        if let [row, col] = node.items()
            && let (row, col) = (
                self.constant_at(row)? as usize,
                self.constant_at(col)? as usize,
            )
            && row < height
            && col < width
        {
            return Ok(Square::new(row, col));
        }
        self.fail(
            &node.origin,
            "`origin` must be a [row, column] inside the drawing",
        )
    }
}
