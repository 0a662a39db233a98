//! Colours: those that a quest names, and defaults for the rest.

use super::Compiler;
use super::names::Meaning;
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::model::{Colour, KindId, Look, Map, Palette, Tile};

/// The named colours but for brown, grey and white, which stand out too little or are spoken for.
const VIVID: usize = 8;

impl Compiler<'_> {
    /// Comes after the controls, since the player's creatures have a default of their own.
    pub fn colours(&mut self) {
        let mut spare = (0..VIVID).cycle().map(|index| Colour::NAMED[index].1);
        let mut spare = || spare.next().unwrap_or(Colour::WHITE);
        let mut kinds = self.kind_tiles(&mut spare);
        let terrains = self.terrain_tiles(&mut spare);
        for (tile, draft) in kinds.iter_mut().zip(&self.drafts) {
            if draft.inherited("colour").is_none() {
                *tile = look_alike(tile.glyph, &terrains).unwrap_or(*tile);
            }
        }
        let regions = self.file.section("regions").iter();
        let regions = regions.map(|entry| self.colour(entry.node.get("colour")));
        self.rules.palette = Palette {
            kinds,
            terrains,
            regions: regions.collect(),
            looks: Vec::new(),
            arrows: Vec::new(),
        };
        for kind in self.rules.all_kinds().iter() {
            let nodes = self.draft(kind).inherited("looks");
            let nodes = nodes.map_or(&[][..], Node::items).iter();
            let looks = Vec::from_iter(nodes.filter_map(|node| self.look(kind, node).ok()));
            self.rules.palette.looks.push(looks);
            let arrows = self.arrows(kind).unwrap_or_default();
            self.rules.palette.arrows.push(arrows);
        }
    }

    fn look(&mut self, kind: KindId, table: &Node) -> Checked<Look> {
        let named = table.required("while")?;
        let Some(Meaning::Counter(counter)) = self.meaning(named.text()?.trim()) else {
            return self.not_one_of(named, &["counter"]);
        };
        let palette = &self.rules.palette;
        let usual = palette.kinds[usize::from(kind)];
        let shown = table.get("shown");
        let glyph = shown.map_or(Ok(usual.glyph), |node| self.glyph_or_blank(node))?;
        let tile = match self.colour(table.get("colour")) {
            Some(colour) => Tile::creature(glyph, colour),
            None => {
                look_alike(glyph, &palette.terrains).unwrap_or(Tile::creature(glyph, usual.colour))
            }
        };
        let name = self.line_or(table, "name", &self.rules.kind(kind).name);
        Ok(Look {
            counter,
            tile,
            name,
        })
    }

    fn kind_tiles(&self, spare: &mut impl FnMut() -> Colour) -> Vec<Tile> {
        let tile = |kind| {
            let is_steered = self.rules.controls.kinds.has(kind);
            let named = self.colour(self.draft(kind).inherited("colour"));
            let colour = named.or(is_steered.then_some(Colour::WHITE));
            let glyph = self.rules.kind(kind).glyph;
            Tile::creature(glyph, colour.unwrap_or_else(&mut *spare))
        };
        self.rules.all_kinds().iter().map(tile).collect()
    }

    fn terrain_tiles(&self, spare: &mut impl FnMut() -> Colour) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for (id, terrain) in (0..).zip(&self.rules.map.terrains) {
            let table = self.file.get("terrain").and_then(|t| t.get(&terrain.id));
            let named = self.colour(table.and_then(|table| table.get("colour")));
            let disguise = look_alike(terrain.shown, &tiles).filter(|_| named.is_none());
            tiles.push(disguise.unwrap_or_else(|| {
                let colour = named.unwrap_or_else(|| match id {
                    Map::FLOOR => Colour::DARK_GREY,
                    _ if terrain.blocks => Colour::GREY,
                    _ => spare(),
                });
                let is_seen = terrain.shown != ' ' || named.is_some();
                Tile {
                    tint: (is_seen && (terrain.blocks || terrain.shown == ' ')).then_some(colour),
                    is_wall: terrain.blocks && terrain.opaque,
                    ..Tile::plain(terrain.shown, colour)
                }
            }));
        }
        tiles
    }

    fn colour(&self, node: Option<&Node>) -> Option<Colour> {
        let (node, text) = (node?, node?.text().ok()?);
        Colour::parse(text).or_else(|| {
            let problem = node.origin.problem(format!("there is no colour `{text}`"));
            let problem =
                problem.help("a colour is a name, or # and six hex digits, as in \"#ff8800\"");
            match text.starts_with('#') {
                true => self.reporter.report(problem),
                false => {
                    (self.reporter).unknown(problem, text, Colour::NAMED.map(|(name, _)| name))
                }
            };
            None
        })
    }
}

/// The first terrain that is drawn with `glyph`. Its look keeps a disguise from being given away.
fn look_alike(glyph: char, terrains: &[Tile]) -> Option<Tile> {
    terrains.iter().find(|tile| tile.glyph == glyph).copied()
}
