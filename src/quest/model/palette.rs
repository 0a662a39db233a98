//! How things look in colour. None of it has any bearing on a game.

use super::KindId;
use crate::grid::Direction;

/// A colour, as sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Colour {
    /// Its red part.
    pub red: u8,
    /// Its green part.
    pub green: u8,
    /// Its blue part.
    pub blue: u8,
}

impl Colour {
    pub(crate) const WHITE: Self = Self::hex(0xFFFFFF);
    pub(crate) const GREY: Self = Self::hex(0x9E9E9E);
    pub(crate) const DARK_GREY: Self = Self::hex(0x626262);

    /// The colours that a quest can name.
    pub(crate) const NAMED: [(&str, Self); 11] = [
        ("red", Self::hex(0xFF5F5F)),
        ("yellow", Self::hex(0xFFD75F)),
        ("cyan", Self::hex(0x5FD7D7)),
        ("green", Self::hex(0x5FD75F)),
        ("purple", Self::hex(0xAF87FF)),
        ("orange", Self::hex(0xFF9F3F)),
        ("blue", Self::hex(0x5F9FFF)),
        ("pink", Self::hex(0xFF87D7)),
        ("brown", Self::hex(0xAF875F)),
        ("grey", Self::GREY),
        ("white", Self::WHITE),
    ];

    const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self { red, green, blue }
    }

    /// Reads a name, or `#rrggbb`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix('#') else {
            let (_, colour) = Self::NAMED.iter().find(|(name, _)| *name == text)?;
            return Some(*colour);
        };
        let is_sound = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| is_sound)?;
        Some(Self::hex(value))
    }
}

/// What is drawn on one square, in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The character.
    pub glyph: char,
    /// The colour of the character.
    pub colour: Colour,
    /// A colour to tint the square behind it: that of a wall, or of a region.
    pub tint: Option<Colour>,
    /// Whether it shows a creature. One that is disguised as a terrain does not.
    pub is_creature: bool,
    /// Whether it shows a terrain that blocks both moves and sight, or something disguised as one.
    pub is_wall: bool,
}

impl Tile {
    pub(crate) fn plain(glyph: char, colour: Colour) -> Self {
        Self {
            glyph,
            colour,
            tint: None,
            is_creature: false,
            is_wall: false,
        }
    }

    pub(crate) fn creature(glyph: char, colour: Colour) -> Self {
        Self {
            is_creature: true,
            ..Self::plain(glyph, colour)
        }
    }

    pub(crate) fn grave(glyph: char) -> Self {
        Self::plain(glyph, Colour::GREY)
    }

    /// The floor of a region that has this mark and colour.
    pub(crate) fn mark(glyph: char, tint: Option<Colour>) -> Self {
        let plain = Self::plain(glyph, tint.unwrap_or(Colour::GREY));
        Self { tint, ..plain }
    }
}

/// The look of each kind, terrain and region, in their orders.
#[derive(Debug, Default)]
pub(crate) struct Palette {
    pub kinds: Vec<Tile>,
    pub terrains: Vec<Tile>,
    pub regions: Vec<Option<Colour>>,
    /// Each kind's other looks. The first that applies counts.
    pub looks: Vec<Vec<Look>>,
    /// The characters that show each kind's facing, clockwise from north: none, four or eight.
    pub arrows: Vec<Vec<char>>,
}

/// How a kind is drawn while a counter is not 0.
#[derive(Debug)]
pub(crate) struct Look {
    pub counter: u16,
    pub tile: Tile,
    /// What the legend calls it.
    pub name: String,
}

impl Palette {
    /// How a creature of `kind` is drawn while the counters have these values.
    pub fn creature(&self, kind: KindId, counters: &[i32]) -> Tile {
        let mut looks = self.looks[usize::from(kind)].iter();
        let look = looks.find(|look| counters[usize::from(look.counter)] != 0);
        look.map_or(self.kinds[usize::from(kind)], |look| look.tile)
    }

    /// The `tile` of a creature that faces this way. A look with a character of its own keeps that.
    pub fn turned(&self, kind: KindId, tile: Tile, way: Direction) -> Tile {
        let arrows = &self.arrows[usize::from(kind)];
        match arrows.get(way as usize * arrows.len() / 8) {
            Some(&glyph) if tile.glyph == self.kinds[usize::from(kind)].glyph => {
                Tile { glyph, ..tile }
            }
            _ => tile,
        }
    }
}
