//! The sections of a page that tell where and when things happen.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::axis::Axis;
use super::charts::{self, COLOURS, Curve, Layer, Point};
use super::figure::Figure;
use super::maps;
use super::page::Page;
use crate::present::text::scaled_map::ScaledMap;
use crate::present::text::survey::{
    causes, coverage, killer, quantile, where_it_dies, where_it_goes,
};
use crate::{CauseOfDeath, Findings, KindFindings, Quest, capitalised};

const MOST_BARS: usize = 50;
/// The share of games that the charts by turn must cover: a rare long game would crush the rest.
const COVERED: f64 = 0.995;

/// The quest's map at the size that a page shows it. Many kinds get small maps, to keep it light.
pub fn scaled_map(quest: &Quest, survey: &Findings) -> ScaledMap {
    let side = if survey.kinds.len() <= 8 { 80 } else { 40 };
    ScaledMap::new(quest, survey, side, side)
}

pub fn add(page: &mut Page, quest: &Quest, survey: &Findings) {
    page.partial |= survey.partial;
    if survey.runs == 0 {
        return;
    }
    let timeline = Timeline::new(survey);
    let victims = Vec::from_iter(survey.kinds.iter().filter(|kind| kind.died > 0));
    page.heading("When things happen");
    page.note(format!("{} {}", coverage(survey), timeline.caveat()));
    page.figures(
        [timeline.lengths()]
            .into_iter()
            .chain(timeline.survival(&victims)),
    );

    page.heading("Causes of death");
    match victims.is_empty() {
        true => page.note("Nobody died."),
        false => page.table("causes", causes(survey, &victims)),
    }

    let map = scaled_map(quest, survey);
    page.heading("Where things happen");
    let visit = "A visit is an appearance on a square, or a move to it.";
    page.note(format!("{visit} {}", maps::guide(&map)));
    for kind in survey.kinds.iter().filter(|kind| kind.appeared > 0) {
        page.subheading(capitalised(&kind.name));
        let goes = maps::heat_map(&where_it_goes(kind), "Visits", &map, &kind.visits);
        let dies = maps::heat_map(&where_it_dies(kind), "Deaths", &map, &kind.deaths);
        page.figures([goes, dies, timeline.deaths(kind)].into_iter().flatten());
    }
}

/// The turns that the charts show.
struct Timeline<'a> {
    survey: &'a Findings,
    /// How many of the survey's spans are shown.
    spans: usize,
    /// How many make one bar.
    spans_per_bar: usize,
    /// How many games last longer.
    left_out: u64,
}

impl<'a> Timeline<'a> {
    fn new(survey: &'a Findings) -> Self {
        let all = survey.lengths.first().map_or(0, |l| l.by_turn.len());
        let ended = |span| survey.lengths.iter().map(|l| l.by_turn[span]).sum();
        let ended: Vec<u64> = (0..all).map(ended).collect();
        let needed = quantile(&ended, COVERED) + 1;
        let wanted = if all <= MOST_BARS { all } else { needed };
        let spans_per_bar = wanted.div_ceil(MOST_BARS);
        let spans = wanted.next_multiple_of(spans_per_bar).min(all);
        Self {
            survey,
            spans,
            spans_per_bar,
            left_out: ended[spans..].iter().sum(),
        }
    }

    /// The last turn of a span.
    fn end_of(&self, span: usize) -> f64 {
        (span + 1) as f64 * f64::from(self.survey.span) - 1.0
    }

    fn caveat(&self) -> String {
        let last = self.end_of(self.spans - 1);
        match self.left_out {
            0 => String::new(),
            games => format!("The charts stop at turn {last}, which {games} of these outlasted."),
        }
    }

    /// The counts of each bar, in 100 games.
    fn layer(&self, name: &str, by_turn: &[u64]) -> Layer {
        let per_hundred =
            |bar: &[u64]| 100.0 * bar.iter().sum::<u64>() as f64 / self.survey.runs as f64;
        let bars = by_turn[..self.spans].chunks(self.spans_per_bar);
        (name.into(), bars.map(per_hundred).collect())
    }

    fn bar_width(&self) -> f64 {
        self.spans_per_bar as f64 * f64::from(self.survey.span)
    }

    fn lengths(&self) -> Figure {
        let mut endings = Vec::from_iter(&self.survey.lengths);
        endings.retain(|ending| ending.by_turn.iter().any(|&count| count > 0));
        endings.sort_by_key(|ending| Reverse(ending.by_turn.iter().sum::<u64>()));
        let layers = endings.iter().map(|e| self.layer(&e.ending, &e.by_turn));
        charts::bars(
            "Game length",
            "Share of games",
            "%",
            self.bar_width(),
            layers.collect(),
        )
        .noting("The turn in which a game ends, by its ending.")
    }

    fn survival(&self, victims: &[&KindFindings]) -> Option<Figure> {
        let curve = |kind: &&KindFindings| {
            let survivors = kind.survivors_by_turn[..self.spans].iter().enumerate();
            let points = survivors.map(|(span, &count)| Point {
                x: self.end_of(span),
                y: 100.0 * count as f64 / kind.appeared as f64,
                interval: None,
                tip: None,
            });
            Curve {
                name: kind.name.clone(),
                points: points.collect(),
            }
        };
        let mut note = String::from("Of all of a kind that ever appear, those that have not died.");
        match victims.len() {
            0 => return None,
            1..=COLOURS => {}
            _ => note += &format!(" Only the {COLOURS} kinds that die most are shown."),
        }
        let x = Axis::whole("Turn", 0.0, self.end_of(self.spans - 1));
        let y = Axis::around("Survivors", 0.0, 100.0, "%");
        let mut shown = victims.to_vec();
        if shown.len() > COLOURS {
            shown.sort_by_key(|kind| Reverse(kind.died));
        }
        let curves = shown.iter().take(COLOURS).map(curve).collect();
        Some(charts::curves("Survival by turn", x, y, curves).noting(note))
    }

    fn deaths(&self, kind: &KindFindings) -> Option<Figure> {
        let all_causes = self.survey.kinds.iter().flat_map(|kind| &kind.causes);
        let killers = BTreeSet::from_iter(all_causes.map(|cause| &cause.killer));
        let layer = |cause: &CauseOfDeath| self.layer(killer(self.survey, cause), &cause.by_turn);
        // Where there are colours enough, a killer keeps its own from chart to chart.
        let layer_of = |killer: &&Option<String>| {
            let cause = kind.causes.iter().find(|cause| cause.killer == **killer);
            cause.map_or_else(Layer::default, layer)
        };
        let layers = match killers.len() <= COLOURS {
            true => killers.iter().map(layer_of).collect(),
            false => kind.causes.iter().map(layer).collect(),
        };
        let (title, width) = (format!("When {} dies", kind.name), self.bar_width());
        let mut figure = charts::bars(&title, "Deaths per 100 games", "", width, layers);
        figure.unit = "Killed by".into();
        (kind.died > 0).then_some(figure)
    }
}
