//! The heat maps of a sweep over two settings or more.

use super::axis::Axis;
use super::drawing::{Drawing, Mosaic, Tile};
use super::figure::Figure;
use super::maps;
use super::page::Page;
use super::palette::{COLOURS, Palette};
use super::sweep_curves::Along;
use crate::present::objective::reading;
use crate::present::text::scale::{Scale, extent};
use crate::present::text::sweep::{figures, name, title};
use crate::{Square, SweepAxis, SweepOdds, SweepPoint};

const MOST_HEAT_MAPS: usize = 24;
/// The most columns at which a cell has room for its value.
const MOST_LABELLED: usize = 12;

/// One for each combination of the settings before the last two, all on one scale.
pub fn add(page: &mut Page, swept: &SweepOdds, down: &SweepAxis, across: &SweepAxis) {
    let (points, objective) = (&swept.points, swept.objective.name());
    let (rows, cols, grid) = (down.values.len(), across.values.len(), Grid::new(swept));
    let slices = points.chunks(rows * cols);
    if slices.len() > MOST_HEAT_MAPS {
        page.note(format!(
            "Only the first {MOST_HEAT_MAPS} heat maps are drawn."
        ));
    }
    let heat_map = |slice| grid.heat_map(slice, down, across);
    let mut figures = Vec::from_iter(slices.take(MOST_HEAT_MAPS).map(heat_map));
    if swept.axes.len() == 2 && rows <= COLOURS {
        let (along, colours) = (
            Along {
                swept,
                axis: across,
            },
            Palette::of(rows),
        );
        let curves = points.chunks(cols).enumerate().filter_map(|(at, row)| {
            Some(along.curve(&name(&row[0], 1), colours.class(at)?, row, objective))
        });
        let figure = along.chart("The same, as a chart", objective, curves.collect());
        figures.push(figure.noting("Each band or stroke is a 95% interval."));
    }
    page.figures(figures);
}

/// The objective at each point, as the cells show it.
struct Grid<'a> {
    swept: &'a SweepOdds,
    is_share: bool,
    /// Cells are rounded as if this were their margin.
    margin: f64,
    scale: Scale,
}

impl<'a> Grid<'a> {
    fn new(swept: &'a SweepOdds) -> Self {
        let is_share = reading(&swept.baseline, swept.objective.name()).is_share;
        let factor = if is_share { 100.0 } else { 1.0 };
        let readings = (swept.points.iter()).map(|it| reading(&it.odds, swept.objective.name()));
        let (least, most) = extent(readings.clone().map(|it| factor * it.mean));
        let margins = readings.map(|it| factor * (it.high - it.low) / 2.0);
        let noise = extent(margins.filter(|margin| margin.is_finite())).1;
        let mut grid = Self {
            swept,
            is_share,
            // A cell has room for few digits.
            margin: noise.max((most - least) / 3.0),
            scale: Scale::even(&[]),
        };
        let shown = Vec::from_iter(swept.points.iter().map(|point| grid.shown(point)));
        grid.scale = Scale::no_finer_than(noise, &shown);
        grid
    }

    /// The figure that a cell both shows and is shaded by.
    fn shown(&self, point: &SweepPoint) -> f64 {
        let mean = reading(&point.odds, self.swept.objective.name()).mean;
        maps::rounded(if self.is_share { 100.0 * mean } else { mean }, self.margin)
    }

    fn heat_map(&self, points: &[SweepPoint], down: &SweepAxis, across: &SweepAxis) -> Figure {
        let (rows, cols) = (down.values.len(), across.values.len());
        let mut mosaic = Mosaic::new(rows, cols, 64);
        for (index, point) in points.iter().enumerate() {
            let (cell, value) = (Square::new(index / cols, index % cols), self.shown(point));
            let class = maps::shade(&self.scale, value);
            if cols.max(rows) <= MOST_LABELLED {
                let (class, text) = (format!("value {class}"), value.to_string());
                mosaic.words.push(Tile { cell, class, text });
            }
            let [mean, interval] = figures(self.swept, &point.odds);
            let text = format!("{}: {mean} ({interval})", name(point, usize::MAX));
            mosaic.tiles.push(Tile { cell, class, text });
        }
        let legend = maps::legend(&self.scale, self.shown(&points[0]));
        let (x, y) = (
            Axis::listed(across, cols),
            Axis::listed(down, rows.max(cols)),
        );
        let title = title(self.swept, self.swept.objective.name());
        let mut figure = Figure::new(&title, x, y, Drawing::Mosaic(mosaic), legend);
        figure.unit = if self.is_share {
            "Percent of games"
        } else {
            "Mean"
        }
        .into();
        figure.noting(name(&points[0], self.swept.axes.len() - 2))
    }
}
