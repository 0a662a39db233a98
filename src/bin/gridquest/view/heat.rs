//! Fits heat maps to standard output.

use std::io::{self, IsTerminal};

use console::{Style, Term};
use gridquest::present::HeatMaps;

/// From dark purple to yellow, each lighter than the last, so that they need no sense of hue.
const COLOURS: [u8; 8] = [54, 90, 126, 162, 203, 209, 215, 227];
const WHITE: u8 = 231;
const BLACK: u8 = 16;

/// With a terminal's width and colours. A pipe gets the same text everywhere.
pub fn for_stdout(mut maps: HeatMaps<'_>) -> HeatMaps<'_> {
    if !io::stdout().is_terminal() {
        return maps;
    }
    if let Some((_, cols)) = Term::stdout().size_checked() {
        maps = maps.width(cols.into());
    }
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    match !is_declined && console::colors_enabled() {
        true => maps.paint(paint),
        false => maps,
    }
}

fn paint(shade: usize, mark: &str) -> String {
    let ink = if shade < COLOURS.len() / 2 {
        WHITE
    } else {
        BLACK
    };
    let style = Style::new().color256(ink).on_color256(COLOURS[shade]);
    style.force_styling(true).apply_to(mark).to_string()
}
