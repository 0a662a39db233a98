//! The charts of a sweep along one setting.

use super::axis::Axis;
use super::charts::{self, Curve};
use super::figure::Figure;
use super::page::Page;
use super::palette::{Palette, SOLE};
use crate::present::figures::{percentages, reading_figures};
use crate::present::objective::reading;
use crate::present::text::scale::extent;
use crate::present::text::sweep::{change, decimals, name, names, title};
use crate::{Reading, SweepAxis, SweepOdds, SweepPoint};

pub fn add(page: &mut Page, swept: &SweepOdds, axis: &SweepAxis) {
    page.note(match axis.numbers {
        Some(_) => "Each line joins the measured points, and its band is their 95% interval.",
        None => "Each dot is a measured point, and its stroke is the 95% interval.",
    });
    let (along, objective) = (Along { swept, axis }, swept.objective.name());
    let colours = Palette::new(&Vec::from_iter((0..swept.baseline.outcomes.len()).map(
        |at| {
            (swept
                .points
                .iter()
                .map(|point| point.odds.outcomes[at].estimate.count))
            .sum()
        },
    )));
    // An ending keeps its colour when it is the objective.
    let mut outcomes = swept.baseline.outcomes.iter();
    let place = outcomes.position(|it| Some(&*it.name) == objective.strip_prefix("outcomes."));
    let class = place.and_then(|place| colours.class(place)).unwrap_or(SOLE);
    let mut figures = vec![
        along.mean(objective, class),
        along.change(class),
        along.endings(&colours),
    ];
    // One that is the same in every game has no curve worth the room.
    let varies = |name: &str| {
        let all = swept
            .points
            .iter()
            .filter_map(|point| point.odds.distribution(name));
        let (least, most) = extent(all.flat_map(|values| [values.min, values.max]));
        name == "win" || least < most
    };
    let others = names(swept)
        .into_iter()
        .filter(|&name| name != objective && varies(name));
    figures.extend(others.map(|name| along.mean(name, SOLE)));
    page.figures(figures);
}

/// Draws the points of a sweep along one of its axes.
pub struct Along<'a> {
    pub swept: &'a SweepOdds,
    pub axis: &'a SweepAxis,
}

impl Along<'_> {
    /// The mean of `objective` at `points`, which are those of the axis in order.
    pub fn curve(
        &self,
        label: &str,
        class: &'static str,
        points: &[SweepPoint],
        objective: &str,
    ) -> Curve {
        self.through(label, class, points, "%", |point| {
            reading(&point.odds, objective)
        })
    }

    /// Of `curves` of the means of `objective`, or of others like it.
    pub fn chart(&self, title: &str, objective: &str, curves: Vec<Curve>) -> Figure {
        match reading(&self.swept.baseline, objective).is_share {
            true => self.draw(title, "Share of games", "%", curves),
            false => self.draw(title, "Mean", "", curves),
        }
    }

    fn mean(&self, objective: &str, class: &'static str) -> Figure {
        let title = title(self.swept, objective);
        let curve = self.curve(&title, class, &self.swept.points, objective);
        self.chart(&title, objective, vec![curve])
    }

    fn change(&self, class: &'static str) -> Figure {
        const TITLE: &str = "Change from the quest as written";
        let (points, objective) = (&self.swept.points, self.swept.objective.name());
        let curve = self.through(TITLE, class, points, "", |point| change(point, objective));
        let is_share = reading(&self.swept.baseline, objective).is_share;
        let y_title = if is_share {
            "Percentage points"
        } else {
            "Change in the mean"
        };
        self.draw(TITLE, y_title, "", vec![curve])
    }

    fn endings(&self, colours: &Palette) -> Figure {
        let (points, outcomes) = (&self.swept.points, &self.swept.baseline.outcomes);
        let curves = Vec::from_iter(outcomes.iter().enumerate().filter_map(|(at, outcome)| {
            let objective = format!("outcomes.{}", outcome.name);
            Some(self.curve(&outcome.name, colours.class(at)?, points, &objective))
        }));
        let came = |&at: &usize| {
            points
                .iter()
                .any(|it| it.odds.outcomes[at].estimate.count > 0)
        };
        let note = match (0..outcomes.len()).filter(came).count() > curves.len() {
            true => format!("Only the {} commonest are shown.", curves.len()),
            false => String::new(),
        };
        self.chart("Endings", "win", curves).noting(note)
    }

    /// A share is drawn in percent, and told with this `unit`.
    fn through(
        &self,
        label: &str,
        class: &'static str,
        points: &[SweepPoint],
        unit: &str,
        read: impl Fn(&SweepPoint) -> Reading,
    ) -> Curve {
        let mut points = Vec::from_iter(points.iter().enumerate().map(|(index, point)| {
            let it = read(point);
            let (factor, [figure, interval]) = match it.is_share {
                true => (
                    100.0,
                    percentages([it.mean, it.low, it.high], decimals(self.swept)),
                ),
                false => (1.0, reading_figures(&it)),
            };
            let told = format!("{figure} ({interval})").replace('%', unit);
            charts::Point {
                x: (self.axis.numbers.as_ref()).map_or(index as f64, |numbers| numbers[index]),
                y: factor * it.mean,
                interval: it
                    .low
                    .is_finite()
                    .then_some((factor * it.low, factor * it.high)),
                tip: Some(format!("{}: {told}", name(point, usize::MAX))),
            }
        }));
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let name = label.into();
        Curve {
            name,
            class,
            points,
        }
    }

    fn draw(&self, title: &str, y_title: &str, unit: &str, curves: Vec<Curve>) -> Figure {
        let (least, most) = extent(curves.iter().flat_map(Curve::heights));
        let y = match (least == most, unit) {
            (true, "") => Axis::around(y_title, least - 1.0, most + 1.0, unit),
            _ => Axis::around(y_title, least, most, unit),
        };
        let is_plain = matches!(&curves[..], [only] if only.name == title);
        let mut figure = match &self.axis.numbers {
            Some(numbers) => {
                let (least, most) = extent(numbers.iter().copied());
                let x = match numbers.iter().all(|number| number.fract() == 0.0) {
                    true => Axis::whole(&self.axis.name, least, most),
                    false => Axis::around(&self.axis.name, least, most, ""),
                };
                charts::curves(title, x, y, curves)
            }
            None => charts::dots(
                title,
                Axis::listed(self.axis, self.axis.values.len()),
                y,
                curves,
            ),
        };
        figure.legend.retain(|_| !is_plain);
        figure
    }
}
