//! The sections of a page that tell where and when things happen.

use super::axis::Axis;
use super::charts::{self, Curve, Layer, Point};
use super::figure::Figure;
use super::maps;
use super::page::Page;
use super::palette::Palette;
use crate::present::text::scaled_map::ScaledMap;
use crate::present::text::survey::{
    causes, coverage, killer, quantile, where_it_dies, where_it_goes,
};
use crate::{Findings, KindFindings, Quest, capitalised};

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
    page.figures([timeline.lengths()].into_iter().chain(timeline.survival()));

    if !victims.is_empty() {
        page.heading("Causes of death");
        page.table("causes", causes(survey, &victims));
    }

    if survey.kinds.iter().all(|kind| kind.appeared == 0) {
        return;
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
    /// For each kind, as a victim or a killer, and last for no creature.
    colours: Palette,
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
            colours: Palette::new(&parts_in_deaths(survey)),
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
    fn layer(&self, name: &str, class: Option<&'static str>, by_turn: &[u64]) -> Layer {
        let per_hundred =
            |bar: &[u64]| 100.0 * bar.iter().sum::<u64>() as f64 / self.survey.runs as f64;
        let bars = by_turn[..self.spans].chunks(self.spans_per_bar);
        Layer {
            name: name.into(),
            class,
            heights: bars.map(per_hundred).collect(),
        }
    }

    fn bar_width(&self) -> f64 {
        self.spans_per_bar as f64 * f64::from(self.survey.span)
    }

    fn lengths(&self) -> Figure {
        let endings = &self.survey.lengths;
        let games = Vec::from_iter(endings.iter().map(|it| it.by_turn.iter().sum::<u64>()));
        let colours = Palette::new(&games);
        let came = endings.iter().enumerate().filter(|&(at, _)| games[at] > 0);
        let layers = came.map(|(at, it)| self.layer(&it.ending, colours.class(at), &it.by_turn));
        charts::bars(
            "Game length",
            "Share of games",
            "%",
            self.bar_width(),
            layers.collect(),
        )
        .noting("The turn in which a game ends, by its ending.")
    }

    fn survival(&self) -> Option<Figure> {
        let curve = |(index, kind): (usize, &KindFindings)| {
            let survivors = kind.survivors_by_turn[..self.spans].iter().enumerate();
            let points = survivors.map(|(span, &count)| Point {
                x: self.end_of(span),
                y: 100.0 * count as f64 / kind.appeared as f64,
                interval: None,
                tip: None,
            });
            Some(Curve {
                name: kind.name.clone(),
                class: self.colours.class(index)?,
                points: points.collect(),
            })
        };
        let kinds = self.survey.kinds.iter().enumerate();
        let victims = kinds.filter(|(_, kind)| kind.died > 0);
        let curves = Vec::from_iter(victims.clone().filter_map(curve));
        let mut note = String::from("Of all of a kind that ever appear, those that have not died.");
        if curves.len() < victims.count() {
            note += " Only the kinds with most part in the deaths are shown.";
        }
        let x = Axis::whole("Turn", 0.0, self.end_of(self.spans - 1));
        let y = Axis::around("Survivors", 0.0, 100.0, "%");
        (!curves.is_empty()).then(|| charts::curves("Survival by turn", x, y, curves).noting(note))
    }

    fn deaths(&self, kind: &KindFindings) -> Option<Figure> {
        let layers = kind.causes.iter().map(|cause| {
            let class = self.colours.class(place_of(self.survey, &cause.killer));
            self.layer(killer(self.survey, cause), class, &cause.by_turn)
        });
        let (title, width) = (format!("When {} dies", kind.name), self.bar_width());
        (kind.died > 0).then(|| Figure {
            unit: "Killed by".into(),
            ..charts::bars(&title, "Deaths per 100 games", "", width, layers.collect())
        })
    }
}

/// That of a killer among the kinds. No creature comes after them all.
fn place_of(survey: &Findings, killer: &Option<String>) -> usize {
    let is_it = |kind: &KindFindings| killer.as_ref() == Some(&kind.kind);
    (survey.kinds.iter().position(is_it)).unwrap_or(survey.kinds.len())
}

/// For each such place, the deaths that it suffered or caused.
fn parts_in_deaths(survey: &Findings) -> Vec<u64> {
    let mut parts = Vec::from_iter(survey.kinds.iter().map(|kind| kind.died).chain([0]));
    for cause in survey.kinds.iter().flat_map(|kind| &kind.causes) {
        parts[place_of(survey, &cause.killer)] += cause.count;
    }
    parts
}
