//! Colours. The board is dark on every terminal, and the text round it keeps the terminal's own.

use std::env;

use gridquest::{Colour, Tile};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

type Rgb = [u8; 3];

const NIGHT: Rgb = [0x12, 0x12, 0x16];
/// Every other square of an enlarged board.
const DUSK: Rgb = [0x1C, 0x1C, 0x22];
const WHITE: Rgb = [0xFF; 3];
/// The least brightness, out of 255, that reads well on the board.
const DIMMEST: f64 = 96.0;

pub const DIM: Style = Style::new().add_modifier(Modifier::DIM);
pub const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub const CHOSEN: Style = BOLD.add_modifier(Modifier::REVERSED);
// These middle tones have enough contrast on both black and white.
pub const GOOD: Style = Style::new().fg(Color::Indexed(34));
pub const BAD: Style = Style::new().fg(Color::Indexed(167));
pub const WARY: Style = Style::new().fg(Color::Indexed(172));
pub const ACCENT: Style = Style::new().fg(Color::Indexed(32));
pub const KEY: Style = ACCENT.add_modifier(Modifier::BOLD);

pub const STRUCK: Style = BOLD.fg(rgb(WHITE)).bg(rgb([0xAF, 0x00, 0x00]));
pub const DIED: Style = BOLD.fg(rgb([0xAF, 0x00, 0x00])).bg(rgb([0xFF, 0xD7, 0xAF]));
pub const IN_REACH: Style = Style::new().bg(rgb([0x00, 0x5F, 0x87]));
pub const THIN_WALL: Style = Style::new().fg(rgb(WHITE));
pub const UNKNOWN: Style = Style::new().bg(rgb([0; 3]));
/// Dimming tells it apart without colour too.
pub const REMEMBERED: Style = (DIM.remove_modifier(Modifier::BOLD))
    .fg(rgb([0x8A, 0x8A, 0x9E]))
    .bg(rgb([0; 3]));

const fn rgb([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    let mix = |from: u8, to: u8| f64::from(from) + (f64::from(to) - f64::from(from)) * share;
    [0, 1, 2].map(|part| mix(from[part], to[part]).round() as u8)
}

fn readable(colour: Colour) -> Rgb {
    let parts = [colour.red, colour.green, colour.blue];
    let [red, green, blue] = parts.map(f64::from);
    let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
    let lacking = (DIMMEST - brightness).max(0.0);
    blend(parts, WHITE, lacking / (255.0 - brightness).max(1.0))
}

pub fn tile(tile: Tile, is_light_square: bool) -> Style {
    let ground = if is_light_square { DUSK } else { NIGHT };
    let strength = if tile.tint == Some(tile.colour) && tile.is_creature {
        0.35
    } else {
        0.2
    };
    let ground = (tile.tint).map_or(ground, |tint| blend(ground, readable(tint), strength));
    let weight = if tile.is_creature { BOLD } else { Style::new() };
    weight.fg(rgb(readable(tile.colour))).bg(rgb(ground))
}

/// The colours that a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    None,
    Indexed,
    Full,
}

impl Depth {
    pub fn of_terminal() -> Self {
        let value = |name| env::var(name).unwrap_or_default();
        match value("COLORTERM").as_str() {
            _ if !value("NO_COLOR").is_empty() => Self::None,
            "truecolor" | "24bit" => Self::Full,
            _ => Self::Indexed,
        }
    }

    /// Brings a finished drawing down to this depth.
    pub fn apply(self, buffer: &mut Buffer) {
        let lower = |colour| match (self, colour) {
            (Self::None, _) => Color::Reset,
            (Self::Indexed, Color::Rgb(red, green, blue)) => nearest_indexed([red, green, blue]),
            _ => colour,
        };
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (lower(cell.fg), lower(cell.bg));
        }
    }
}

/// The nearest of xterm's 6 by 6 by 6 colours, and its 24 greys.
fn nearest_indexed(colour: Rgb) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let level = |part: u8| (0..6_u8).min_by_key(|&i| LEVELS[usize::from(i)].abs_diff(part));
    let cube = colour.map(|part| level(part).unwrap_or(0));
    let mean = colour.map(u32::from).iter().sum::<u32>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |other: Rgb| -> u32 {
        let gap = |part: usize| u32::from(colour[part].abs_diff(other[part])).pow(2);
        (0..3).map(gap).sum()
    };
    match error(cube.map(|i| LEVELS[usize::from(i)])) <= error([8 + 10 * grey; 3]) {
        true => Color::Indexed(16 + 36 * cube[0] + 6 * cube[1] + cube[2]),
        false => Color::Indexed(232 + grey),
    }
}
