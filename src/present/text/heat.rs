//! Heat maps as text: a mark for each band, over the quest's own map.

use std::fmt::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::scaled_map::{Heat, ScaledMap};
use super::survey::{causes, coverage, where_it_dies, where_it_goes};
use crate::{Findings, Grid, KindFindings, Quest, Square};

/// The columns that hold a row's number.
const MARGIN: usize = 5;
/// The first set that the map itself does not use is taken.
const MARKS: [&str; 3] = ["12345678", "abcdefgh", "▁▂▃▄▅▆▇█"];

/// A survey's heat maps as text. It displays as what `simulate --heat` and `--deaths` add.
///
/// ```
/// use gridquest::present::HeatMaps;
/// use gridquest::{QuestFile, Scenario, Surveyor};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let findings = Surveyor::new(&Scenario::new(&quest), 1).runs(100).run()?;
/// let maps = HeatMaps::new(&quest, &findings)
///     .visits(findings.kind("troll"))
///     .deaths(findings.kind("hero"))
///     .width(60)
///     .paint(|shade, mark| format!("<{shade}>{mark}"));
/// assert!(maps.to_string().contains("Where the hero dies"));
/// assert!(maps.to_string().contains("<0>[1]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HeatMaps<'a> {
    quest: &'a Quest,
    findings: &'a Findings,
    going: Vec<&'a KindFindings>,
    dying: Option<Vec<&'a KindFindings>>,
    width: usize,
    paint: fn(usize, &str) -> String,
}

impl<'a> HeatMaps<'a> {
    /// With no maps yet, 80 columns wide, and with plain marks.
    pub fn new(quest: &'a Quest, findings: &'a Findings) -> Self {
        Self {
            quest,
            findings,
            going: Vec::new(),
            dying: None,
            width: 80,
            paint: |_, mark| mark.into(),
        }
    }

    /// Maps where each of these kinds goes.
    pub fn visits(self, kinds: impl IntoIterator<Item = &'a KindFindings>) -> Self {
        let going = kinds.into_iter().collect();
        Self { going, ..self }
    }

    /// Maps where each of these kinds dies, and lists what kills it. With no kinds, it says that
    /// nobody died.
    pub fn deaths(self, kinds: impl IntoIterator<Item = &'a KindFindings>) -> Self {
        let dying = Some(kinds.into_iter().collect());
        Self { dying, ..self }
    }

    /// Scales down any map that would take more columns than this.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Lets `paint` colour each mark. It is given the mark's shade, from 0 for the coolest to 7.
    pub fn paint(self, paint: fn(usize, &str) -> String) -> Self {
        Self { paint, ..self }
    }
}

impl fmt::Display for HeatMaps<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (going, dying) = (&self.going, self.dying.as_deref());
        writeln!(out, "\n{}", coverage(self.findings))?;
        let view = HeatView::new(self);
        for kind in going {
            view.write(out, &where_it_goes(kind), "visits", &kind.visits)?;
        }
        for kind in dying.unwrap_or_default() {
            view.write(out, &where_it_dies(kind), "deaths", &kind.deaths)?;
        }
        let has_deaths = dying.is_some_and(|kinds| kinds.iter().any(|kind| kind.died > 0));
        if has_deaths || going.iter().any(|kind| kind.appeared > 0) {
            view.write_legend(out)?;
        }
        match dying {
            Some(kinds) if has_deaths => write!(out, "\n{}", causes(self.findings, kinds)),
            Some([]) => writeln!(out, "\nNobody died."),
            _ => Ok(()),
        }
    }
}

/// Draws the heat maps of one survey.
struct HeatView {
    width: usize,
    paint: fn(usize, &str) -> String,
    map: ScaledMap,
    /// The columns that a cell takes.
    cell_width: usize,
    marks: Vec<char>,
}

impl HeatView {
    fn new(maps: &HeatMaps<'_>) -> Self {
        let (quest, survey) = (maps.quest, maps.findings);
        let room = maps.width.saturating_sub(MARGIN).max(2);
        let mut glyphs = survey.backdrop.rows().flatten();
        let narrowest = 1 + usize::from(glyphs.any(|glyph| glyph.width() == Some(2)));
        // A map that must be scaled down anyway gets cells of two columns, which look square.
        let fits_only_narrow = (room / 2 + 1..=room / narrowest).contains(&survey.backdrop.width());
        let cell_width = if fits_only_narrow { 1 } else { 2 };
        let map = ScaledMap::new(quest, survey, usize::MAX, room / cell_width);
        let is_free = |marks: &&str| !map.glyphs.rows().flatten().any(|&g| marks.contains(g));
        let marks = MARKS.into_iter().find(is_free).unwrap_or(MARKS[0]);
        Self {
            width: maps.width,
            paint: maps.paint,
            map,
            cell_width,
            marks: marks.chars().collect(),
        }
    }

    /// A map of `counts`, which are so many of `unit`.
    fn write(
        &self,
        out: &mut impl Write,
        title: &str,
        unit: &str,
        counts: &Grid<u64>,
    ) -> fmt::Result {
        let Some(heat) = self.map.heat(counts) else {
            return writeln!(out, "\n{title}: nowhere");
        };
        writeln!(out, "\n{title}, in {unit} per 100 games\n{}", self.ruler())?;
        for row in 0..self.map.glyphs.height() {
            writeln!(out, "{}", self.row(&heat, row).trim_end())?;
        }
        let bands = heat.labels().into_iter().enumerate();
        let bands = bands.map(|(band, label)| {
            let mark = format!("[{}]", self.marks[band]);
            let width = mark.width() + 1 + label.width();
            (format!("{} {label}", self.paint(&heat, band, &mark)), width)
        });
        self.write_wrapped(out, bands)?;
        let (most, place) = (heat.figure(heat.peak), self.map.name_of(heat.peak));
        let notes = [format!("Most: {most} at {place}.")].into_iter();
        self.write_wrapped(out, notes.chain(self.map.scale_note()).map(with_width))
    }

    /// What the map's own glyphs stand for.
    fn write_legend(&self, out: &mut impl Write) -> fmt::Result {
        if self.map.legend.is_empty() {
            return Ok(());
        }
        writeln!(out, "\nOn the map:")?;
        let entries = self.map.legend.iter();
        let entries = entries.map(|e| format!("{} {}", e.glyph, e.name));
        self.write_wrapped(out, entries.map(with_width))
    }

    /// The number of every fifth column of cells.
    fn ruler(&self) -> String {
        let ScaledMap { origin, side, .. } = self.map;
        let mut ruler = String::new();
        for col in (origin.col..self.map.glyphs.width()).step_by(5) {
            let start = MARGIN + col * self.cell_width;
            let next = format!("{ruler:start$}{}", (col - origin.col) * side);
            if next.len() <= self.width {
                ruler = next;
            }
        }
        ruler
    }

    fn row(&self, heat: &Heat, row: usize) -> String {
        let ScaledMap { origin, side, .. } = self.map;
        let number = row.checked_sub(origin.row).map(|n| (n * side).to_string());
        let mut line = format!("{:>1$} ", number.unwrap_or_default(), MARGIN - 1);
        for col in 0..self.map.glyphs.width() {
            let cell = Square::new(row, col);
            line += &match heat.band(cell) {
                Some(band) => self.paint(heat, band, &self.padded(self.marks[band])),
                None => self.padded(self.map.glyphs[cell]),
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
        (self.paint)(heat.scale.shade(band), text)
    }

    /// Each item comes with its width, which paint does not add to.
    fn write_wrapped(
        &self,
        out: &mut impl Write,
        items: impl Iterator<Item = (String, usize)>,
    ) -> fmt::Result {
        let mut used = 0;
        for (item, width) in items {
            if used > 0 && used + 2 + width > self.width {
                writeln!(out)?;
                used = 0;
            }
            write!(out, "  {item}")?;
            used += 2 + width;
        }
        writeln!(out)
    }
}

fn with_width(text: String) -> (String, usize) {
    let width = text.width();
    (text, width)
}
