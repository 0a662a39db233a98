//! Heat maps as text: a mark for each band, over the quest's own map.

use std::io::{self, IsTerminal, Write};

use console::{Style, Term};
use gridquest::{Findings, Grid, Quest, Square};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::scale::{SHADES, rate};
use super::sketch::{Heat, Sketch};

/// A pipe has one width everywhere, so that a seed has one output.
const PIPE_WIDTH: usize = 80;
/// The columns that hold a row's number.
const MARGIN: usize = 5;
/// The first set that the map itself does not use is taken.
const MARKS: [&str; 3] = ["12345678", "abcdefgh", "▁▂▃▄▅▆▇█"];
/// From dark purple to yellow, each lighter than the last, so that they need no sense of hue.
const COLOURS: [u8; SHADES] = [54, 90, 126, 162, 203, 209, 215, 227];

/// What standard output can show.
#[derive(Clone, Copy)]
pub struct Screen {
    width: usize,
    has_colour: bool,
}

impl Screen {
    pub fn of_stdout() -> Self {
        let is_terminal = io::stdout().is_terminal();
        let size = Term::stdout().size_checked().filter(|_| is_terminal);
        let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self {
            width: size.map_or(PIPE_WIDTH, |(_, cols)| cols.into()),
            has_colour: is_terminal && !is_declined && console::colors_enabled(),
        }
    }
}

/// Draws the heat maps of one survey.
pub struct HeatView {
    screen: Screen,
    sketch: Sketch,
    /// The columns that a cell takes.
    cell_width: usize,
    marks: Vec<char>,
}

impl HeatView {
    pub fn new(quest: &Quest, survey: &Findings, screen: Screen) -> Self {
        let room = screen.width.saturating_sub(MARGIN).max(2);
        let mut glyphs = survey.backdrop.rows().flatten();
        let narrowest = 1 + usize::from(glyphs.any(|glyph| glyph.width() == Some(2)));
        // A map that must be scaled down anyway gets cells of two columns, which look square.
        let fits_only_narrow = (room / 2 + 1..=room / narrowest).contains(&survey.backdrop.width());
        let cell_width = if fits_only_narrow { 1 } else { 2 };
        let sketch = Sketch::new(quest, survey, usize::MAX, room / cell_width);
        let is_free = |marks: &&str| !sketch.glyphs.rows().flatten().any(|&g| marks.contains(g));
        let marks = MARKS.into_iter().find(is_free).unwrap_or(MARKS[0]);
        Self {
            screen,
            sketch,
            cell_width,
            marks: marks.chars().collect(),
        }
    }

    /// A map of `counts`, which are so many of `unit`.
    pub fn write(
        &self,
        out: &mut impl Write,
        title: &str,
        unit: &str,
        counts: &Grid<u64>,
    ) -> io::Result<()> {
        let Some(heat) = self.sketch.heat(counts) else {
            return writeln!(out, "\n{title}: nowhere");
        };
        writeln!(out, "\n{title}, in {unit} per 100 games\n{}", self.ruler())?;
        for row in 0..self.sketch.glyphs.height() {
            writeln!(out, "{}", self.row(&heat, row).trim_end())?;
        }
        let bands = heat.labels().into_iter().enumerate();
        let bands = bands.map(|(band, label)| {
            let mark = self.paint(&heat, band, &format!("[{}]", self.marks[band]));
            format!("{mark} {label}")
        });
        self.write_wrapped(out, bands)?;
        let (most, place) = (rate(heat.rates[heat.peak]), self.sketch.name_of(heat.peak));
        let notes = [format!("Most: {most} at {place}.")].into_iter();
        self.write_wrapped(out, notes.chain(self.sketch.scale_note()))
    }

    /// What the map's own glyphs stand for.
    pub fn write_legend(&self, out: &mut impl Write) -> io::Result<()> {
        if self.sketch.legend.is_empty() {
            return Ok(());
        }
        writeln!(out, "\nOn the map:")?;
        let entries = self.sketch.legend.iter();
        self.write_wrapped(out, entries.map(|e| format!("{} {}", e.glyph, e.name)))
    }

    /// The number of every fifth column of cells.
    fn ruler(&self) -> String {
        let Sketch { origin, side, .. } = self.sketch;
        let mut ruler = String::new();
        for col in (origin.col..self.sketch.glyphs.width()).step_by(5) {
            let start = MARGIN + col * self.cell_width;
            let next = format!("{ruler:start$}{}", (col - origin.col) * side);
            if next.len() <= self.screen.width {
                ruler = next;
            }
        }
        ruler
    }

    fn row(&self, heat: &Heat, row: usize) -> String {
        let Sketch { origin, side, .. } = self.sketch;
        let number = row.checked_sub(origin.row).map(|n| (n * side).to_string());
        let mut line = format!("{:>1$} ", number.unwrap_or_default(), MARGIN - 1);
        for col in 0..self.sketch.glyphs.width() {
            let cell = Square::new(row, col);
            line += &match heat.band(cell) {
                Some(band) => self.paint(heat, band, &self.padded(self.marks[band])),
                None => self.padded(self.sketch.glyphs[cell]),
            };
        }
        line
    }

    fn padded(&self, glyph: char) -> String {
        let glyph = glyph.to_string();
        let padding = " ".repeat(self.cell_width.saturating_sub(glyph.width()));
        glyph + &padding
    }

    fn paint(&self, heat: &Heat, band: usize, text: &str) -> String {
        const WHITE: u8 = 231;
        const BLACK: u8 = 16;
        let shade = heat.scale.shade(band);
        let ink = if shade < SHADES / 2 { WHITE } else { BLACK };
        let style = Style::new().color256(ink).on_color256(COLOURS[shade]);
        let style = style.force_styling(self.screen.has_colour);
        style.apply_to(text).to_string()
    }

    fn write_wrapped(
        &self,
        out: &mut impl Write,
        items: impl Iterator<Item = String>,
    ) -> io::Result<()> {
        let mut line = String::new();
        for item in items {
            let longer = format!("{line}  {item}");
            if line.is_empty() || console::measure_text_width(&longer) <= self.screen.width {
                line = longer;
            } else {
                writeln!(out, "{line}")?;
                line = format!("  {item}");
            }
        }
        writeln!(out, "{line}")
    }
}
