//! The section of a plan's report on what one more reinforcement would add.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::axis::Axis;
use super::charts::{self, Curve, Point};
use super::drawing::Tile;
use super::figure::{Figure, Key};
use super::maps::{self, pin};
use super::page::Page;
use super::palette::SOLE;
use crate::present::figures::{change_figures, counted};
use crate::present::text::plan::{figure, gain_title, gain_word, is_share, kind};
use crate::present::text::scale::{Scale, extent};
use crate::present::text::scaled_map::ScaledMap;
use crate::{Difference, Plan, Prospects, Square, capitalised};

pub fn add(page: &mut Page, plan: &Plan, prospects: &Prospects, map: &ScaledMap) {
    let view = ProspectsView {
        plan,
        prospects,
        factor: if is_share(plan) { 100.0 } else { 1.0 },
    };
    page.heading("One more reinforcement");
    page.note(view.base());
    page.figures([view.by_square(map), view.by_turn()]);
}

struct ProspectsView<'a> {
    plan: &'a Plan,
    prospects: &'a Prospects,
    /// What turns a gain into the unit that is shown.
    factor: f64,
}

impl ProspectsView<'_> {
    /// What the gains are measured on top of.
    fn base(&self) -> String {
        let (Prospects { best, runs, .. }, gain) = (self.prospects, gain_word(self.plan));
        let order = format!("{} to {} in turn {}", kind(best), best.square, best.turn);
        let base = match self.prospects.is_plan_full {
            true => format!(
                "The quest allows no more than the plan sends. So these {gain}s are on top of the \
                plan without the order that it misses least, which is: {order}."
            ),
            false => format!(
                "These {gain}s are on top of the whole plan. The best addition found is: {order}."
            ),
        };
        let (figure, runs) = (figure(self.plan), counted(*runs, "run"));
        format!(
            "{base} Each {gain} is in the {figure}, over {runs}, so near ones may differ only by luck."
        )
    }

    fn title(&self, by: &str) -> String {
        capitalised(&format!("{} by {by}", gain_word(self.plan)))
    }

    fn tip(&self, place: impl Display, gain: &Difference) -> String {
        let [gain, interval] = change_figures(gain, is_share(self.plan));
        format!("{place}: {gain} ({interval})")
    }

    fn by_square(&self, map: &ScaledMap) -> Figure {
        let mut best_in: BTreeMap<Square, (Square, Difference)> = BTreeMap::new();
        let sign = if self.plan.objective.is_minimised() {
            -1.0
        } else {
            1.0
        };
        for &(square, gain) in &self.prospects.by_square {
            let best = best_in.entry(map.cell_of(square)).or_insert((square, gain));
            if sign * gain.share > sign * best.1.share {
                *best = (square, gain);
            }
        }
        // All are rounded alike, so that equal figures have one shade and none passes a better one.
        let margins = best_in
            .values()
            .map(|(_, gain)| self.factor * (gain.high - gain.share));
        let margin = extent(margins).1;
        let shown = |gain: &Difference| maps::rounded(self.factor * gain.share, margin);
        let gains = Vec::from_iter(best_in.values().map(|(_, gain)| shown(gain)));
        let scale = Scale::no_finer_than(margin / 2.0, &gains);
        let tiles = best_in.iter().map(|(&cell, (square, gain))| Tile {
            cell,
            class: maps::shade(&scale, shown(gain)),
            text: self.tip(square, gain),
        });
        let (best, mut mosaic) = (&self.prospects.best, maps::over(map, tiles.collect()));
        mosaic.pins.push(pin(map.cell_of(best.square), "+".into()));
        let mut legend = maps::legend(&scale, gains.first().copied().unwrap_or(0.0));
        legend.push(Key::swatch("order".into(), "The order named above".into()));
        let mut figure = maps::framed(&self.title("square"), map, mosaic, legend);
        figure.unit = gain_title(self.plan);
        let blocks = if map.side > 1 {
            " Each cell shows its best square."
        } else {
            ""
        };
        figure.noting(format!("If it is sent in turn {}.{blocks}", best.turn))
    }

    fn by_turn(&self) -> Figure {
        let points = self.prospects.by_turn.iter().map(|(turn, gain)| Point {
            x: f64::from(*turn),
            y: self.factor * gain.share,
            interval: Some((self.factor * gain.low, self.factor * gain.high)),
            tip: Some(self.tip(format_args!("Turn {turn}"), gain)),
        });
        let curve = Curve {
            name: capitalised(gain_word(self.plan)) + ", with its 95% interval as a band",
            class: SOLE,
            points: points.collect(),
        };
        let (first, last) = extent(curve.points.iter().map(|point| point.x));
        let (least, most) = extent(curve.heights().chain([0.0]));
        let x = Axis::whole("Turn", first, last);
        let y = Axis::around(&gain_title(self.plan), least, most, "");
        let note = format!("If it is sent to {}.", self.prospects.best.square);
        charts::curves(&self.title("turn"), x, y, vec![curve]).noting(note)
    }
}
